// Each NAME_fuzzer.c defines fuzz_one. fuzz.c calls it for libFuzzer, or for the files in inputs/NAME.
#pragma once

#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

void fuzz_one(Arena *arena, FileText input);

#define REQUIRE(condition)                                                                                   \
    ((condition)                                                                                             \
         ? (void)0                                                                                           \
         : ((void)fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))
