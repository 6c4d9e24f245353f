// nvcc and g++ take `int a[n] = {0}` with a run-time `n`, and clang does not. Such an array is valid only in
// host code, which clang only has to parse, so the initializer is blanked for it.
#pragma once

#include "support/arena.h"

#include <clang-c/Index.h>
#include <stdbool.h>

// `text` is a copy of what was parsed as the file. Returns whether it changed.
bool arrays_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length);
