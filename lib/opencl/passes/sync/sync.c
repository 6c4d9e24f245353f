#include "opencl/passes/passes.h"
#include "opencl/tree/builtins.h"
#include "opencl/tree/walk.h"

static bool is_warp_operation(const Expr *expr, void *data) {
    (void)data;
    return builtin_synchronizes(expr) && !expr_is_builtin(expr, BUILTIN_BLOCK_SYNC);
}

void lower_synchronization(KernelTree *tree, Diagnostics *diags) {
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        if (stmt_any((*function)->body, is_warp_operation, NULL))
            diag_error(diags, RULE_UNSUPPORTED_CONSTRUCT, (*function)->location,
                       "warp operations are not lowered");
}
