// What a unit says of the blocks that its kernels are launched with.
#pragma once

#include "frontend/unit.h"
#include "kernel/tree/tree.h"

typedef struct Launches Launches;

const Launches *launches_find(Arena *arena, const Unit *unit);
// The EXTENT_* that blockDim.y or .z has in the launches of the kernel, and of others of its name.
unsigned launches_extents(const Launches *launches, CXCursor kernel, unsigned axis);
