// Finds the kernels that device code launches, and the key by which it names each to the runtime.
#pragma once

#include "frontend/cursor.h"
#include "frontend/unit.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    CXCursor kernel;
} Child;

typedef VECTOR(Child) Children;

Children children_find(Arena *arena, const Unit *unit);
