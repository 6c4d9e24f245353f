// Checks the kernel tree's invariants, so that a fault in a pass is an error and not a wrong answer.
#pragma once

#include "kernel/tree/tree.h"

enum {
    HOLDS_NO_RECURSION = 1,
    HOLDS_SPACES_KNOWN = 2,
    HOLDS_NO_GENERIC_POINTERS = 4,
    HOLDS_ALL_DECLARED = 8,    // a function uses only tables and what it declares
    HOLDS_WAITS_ISOLATED = 16, // each in a statement of its own
    HOLDS_NO_YIELDS = 32,
    HOLDS_WAITS_UNIFORM = 64, // every thread of a block reaches every wait
    // Predication puts votes into tests, and the later passes hide from the analysis what it relied on.
    HOLDS_FOR_ONE_PASS = HOLDS_WAITS_ISOLATED | HOLDS_WAITS_UNIFORM,
};

// Reports the first fault of each function as an internal error that names the pass.
void kernel_tree_verify(KernelTree *tree, unsigned invariants, const char *pass, Diagnostics *diags);
