// A kernel that is launched with rows of threads, and never asks for its row, does the same work in each.
// A GPU runs the rows side by side, so that `x[i] += v` takes effect once; one after the other, they would
// repeat it. One row alone gives what rows in step give, and is right too for a kernel with no such race.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"
#include "support/text.h"

#include <cu2port/abi.h>

static bool tells_threads_apart(const Expr *expr, void *data) {
    const uint64_t *axis = data;
    if (builtin_is_atomic(expr) || (expr_qualifiers(expr) & QUALIFIER_VOLATILE))
        return true;
    if (expr->kind != EXPR_BUILTIN)
        return false;
    if (text_starts_with(expr->text, "get_local_") || text_starts_with(expr->text, "get_global_"))
        return operand(expr, 0)->kind != EXPR_INTEGER || operand(expr, 0)->integer == *axis;
    return text_starts_with(expr->text, "cu_") && !expr_is_builtin(expr, BUILTIN_BLOCK_SYNC) &&
           !text_starts_with(expr->text, "cu_pocl_");
}

static bool ignores_axis(Functions functions, uint64_t axis) {
    FOR_EACH (function, functions)
        if (stmt_any((*function)->body, tells_threads_apart, &axis))
            return false;
    return true;
}

void find_twin_threads(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    FOR_EACH (kernel, tree->kernels) {
        KernelFacts *facts = (*kernel)->facts;
        if (facts->flags & (CU2PORT_KERNEL_CONTEXT | CU2PORT_KERNEL_SCRATCH))
            continue;
        Functions functions = function_reachable(tree->arena, *kernel);
        facts->flags |= ignores_axis(functions, 1) ? CU2PORT_KERNEL_IGNORES_Y : 0;
        facts->flags |= ignores_axis(functions, 2) ? CU2PORT_KERNEL_IGNORES_Z : 0;
    }
}
