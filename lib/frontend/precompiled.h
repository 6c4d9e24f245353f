// Precompiled headers, for libclang and for the host compiler. Reading CUDA's declarations and the standard
// library takes most of the time of a typical file. One holds just what the unit itself starts with, in the
// same order and with the same macros, so the unit means the same with it as without.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    Strings command;       // the compiler and a unit's flags
    Strings action;        // the flags that make it write a precompiled header
    const char *headers;   // the runtime-headers folder
    const char *first;     // the header that every unit starts with
    const char *source;    // the file that is read after it
    const char *extension; // what the compiler expects after the header's name
} PrecompiledRequest;

typedef struct {
    const char *header; // NULL when there is none
    const char *binary;
    Strings files; // all that it was made from
} Precompiled;

// Making one takes seconds, so it waits until the same start is seen a third time. A caller that gets any
// message with it tries again without, since messages name the chain of includes.
Precompiled precompiled_obtain(Arena *arena, const PrecompiledRequest *request);
