// The passes that turn an imported kernel tree into one that OpenCL C 1.2 can express.
#pragma once

#include "kernel/tree/tree.h"
#include "support/buffer.h"

// Is shown the kernels as the user wrote them, once spaces are known. Returns whether to go on.
typedef struct TreeObserver {
    bool (*look)(void *context, const KernelTree *tree);
    void *context;
} TreeObserver;

// Runs them all. With a `dump`, appends the tree's text after each. The observer may be NULL.
bool kernel_tree_lower(KernelTree *tree, Buffer *dump, const TreeObserver *observer, Diagnostics *diags);

// In their order. Each file says what its pass needs and leaves.
void lower_recursion(KernelTree *tree, Diagnostics *diags);
void clamp_shifts(KernelTree *tree, Diagnostics *diags);
void lower_floats(KernelTree *tree, Diagnostics *diags);
void move_large_tables(KernelTree *tree, Diagnostics *diags);
void stop_at_traps(KernelTree *tree, Diagnostics *diags);
void expand_library_calls(KernelTree *tree, Diagnostics *diags);
void infer_address_spaces(KernelTree *tree, Diagnostics *diags);
void read_bools_as_bytes(KernelTree *tree, Diagnostics *diags);
void guard_rows(KernelTree *tree, Diagnostics *diags);
void add_lockstep_waits(KernelTree *tree, Diagnostics *diags);
void add_yields(KernelTree *tree, Diagnostics *diags);
void set_shuffled_variables(KernelTree *tree, Diagnostics *diags);
void separate_counters(KernelTree *tree, Diagnostics *diags);
void isolate_waits(KernelTree *tree, Diagnostics *diags);
void step_kernels(KernelTree *tree, Diagnostics *diags);
void predicate_waits(KernelTree *tree, Diagnostics *diags);
void lower_generic_pointers(KernelTree *tree, Diagnostics *diags);
void pass_hidden_arguments(KernelTree *tree, Diagnostics *diags);
void simplify_indices(KernelTree *tree, Diagnostics *diags);
void find_device_needs(KernelTree *tree, Diagnostics *diags);
void mark_for_pocl(KernelTree *tree, Diagnostics *diags);
