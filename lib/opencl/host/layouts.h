// Assertions that the host compiler lays out shared types as the kernels expect.
#pragma once

#include "opencl/host/names.h"

typedef struct {
    Names *names;
    Map seen;
    Buffer text; // statements; the owner frees it
} Layouts;

// Covers the type, and the records that its pointers and members reach.
void layouts_assert(Layouts *layouts, CXType type);
