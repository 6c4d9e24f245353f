// Prints the kernel tree as OpenCL C 1.2.
#pragma once

#include "kernel/tree/tree.h"
#include "opencl/print/text.h"

// Fills `entries` with the name that each kernel got. A tree that has not been through every pass prints
// too, for people to read.
OpenclText opencl_print(const KernelTree *tree, Strings *entries);
