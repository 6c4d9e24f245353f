// A unit's OpenCL C.
#pragma once

#include "support/arena.h"

// In this order they make a program. All are NULL for a unit with no kernel.
typedef struct {
    const char *heading, *helpers, *code;
} OpenclText;

static inline const char *opencl_text_whole(Arena *arena, OpenclText text) {
    return text.code ? arena_printf(arena, "%s%s%s", text.heading, text.helpers, text.code) : "";
}
