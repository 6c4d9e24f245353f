// A lane may pass a variable that it never set to a shuffle, if no lane reads it from there. OpenCL's
// compilers take such an argument for a path that cannot happen, and drop the path. Leaves: in a function
// whose lanes exchange values, no small variable without a first value.
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

enum { LARGEST_SET = 64 };

static bool exchanges(const Expr *expr, void *functions) {
    return expr->kind == EXPR_CALL ? map_get_pointer(functions, expr->function) != NULL
                                   : expr_is_builtin(expr, BUILTIN_WARP_SHUFFLE);
}

static void set_to_zero(Stmt *stmt, void *arena) {
    if (stmt->kind == STMT_DECLARE && !stmt->expr && type_size(stmt->variable->type) <= LARGEST_SET)
        stmt->expr = expr_zero(arena, stmt->variable->type);
}

void set_shuffled_variables(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Map exchanging = {0};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        if (!stmt_any((*function)->body, exchanges, &exchanging))
            continue;
        map_put_pointer(tree->arena, &exchanging, *function, *function);
        walk_stmts((*function)->body, set_to_zero, tree->arena);
    }
}
