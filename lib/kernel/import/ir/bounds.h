// The first argument of each kernel's __launch_bounds__. libclang shows no attribute's arguments, so clang
// compiles a unit that has any.
#pragma once

#include "frontend/unit.h"

// Start with the first three.
typedef struct {
    Arena *arena;
    const Unit *unit;
    const char *clang;
    bool is_read;
    Map threads; // by the kernel's linker name
} LaunchBounds;

// 0 if the kernel has no bound, or with an error if clang fails.
unsigned launch_bound_of(LaunchBounds *bounds, CXCursor kernel, Diagnostics *diags);
