// The order of the passes.
#include "opencl/passes.h"
#include "opencl/print/print.h"
#include "opencl/verify.h"

static const struct {
    const char *name;
    void (*run)(KernelTree *tree, Diagnostics *diags);
    unsigned establishes;
} passes[] = {
    {"import", NULL, 0},
    {"recursion", lower_recursion, HOLDS_NO_RECURSION},
    {"shifts", clamp_shifts, 0},
    {"floats", lower_floats, 0},
    {"tables", move_large_tables, 0},
    {"traps", stop_at_traps, 0},
    {"library", expand_library_calls, 0},
    {"spaces", infer_address_spaces, HOLDS_SPACES_KNOWN},
    {"bools", read_bools_as_bytes, 0},
    {"rows", guard_rows, 0},
    {"lockstep", add_lockstep_waits, 0},
    {"yields", add_yields, 0},
    {"unset", set_shuffled_variables, 0},
    {"counters", separate_counters, 0},
    {"waits", isolate_waits, HOLDS_WAITS_ISOLATED},
    {"stepping", step_kernels, HOLDS_WAITS_ISOLATED | HOLDS_NO_YIELDS},
    {"predication", predicate_waits, HOLDS_WAITS_UNIFORM},
    {"generic", lower_generic_pointers, HOLDS_NO_GENERIC_POINTERS},
    {"arguments", pass_hidden_arguments, HOLDS_ALL_DECLARED},
    {"indices", simplify_indices, 0},
    {"needs", find_device_needs, 0},
    {"pocl", mark_for_pocl, 0},
};

bool kernel_tree_lower(KernelTree *tree, Buffer *dump, const TreeObserver *observer, Diagnostics *diags) {
    size_t earlier_errors = diags->error_count;
    unsigned invariants = 0;
    for (size_t i = 0; i < COUNT_OF(passes) && diags->error_count == earlier_errors; i++) {
        if (passes[i].run)
            passes[i].run(tree, diags);
        if (dump) // before verifying, so that a broken tree can be read
            buffer_printf(dump, "// ---- after %s\n%s\n", passes[i].name,
                          opencl_text_whole(tree->arena, opencl_print(tree, &(Strings){0})));
        invariants = (invariants & ~(unsigned)HOLDS_FOR_ONE_PASS) | passes[i].establishes;
        if (diags->error_count == earlier_errors)
            kernel_tree_verify(tree, invariants, passes[i].name, diags);
        if (observer && (passes[i].establishes & HOLDS_SPACES_KNOWN) &&
            diags->error_count == earlier_errors && !observer->look(observer->context, tree))
            return false;
    }
    return diags->error_count == earlier_errors;
}
