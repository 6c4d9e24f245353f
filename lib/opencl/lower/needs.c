// Finds what each kernel needs that not every device has, so that the runtime can name it.
#include "kernel/tree/builtins.h"
#include "kernel/tree/type.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

#include <cu2port/abi.h>

static bool needs_doubles(const Expr *expr, void *data) {
    (void)data;
    return type_mentions_doubles(expr->type) || (expr->kind == EXPR_CALL && expr->function->needs_doubles);
}

static void note_declaration(Stmt *stmt, void *data) {
    Function *function = data;
    function->needs_doubles |= stmt->kind == STMT_DECLARE && type_mentions_doubles(stmt->variable->type);
}

static bool is_wide_atomic(const Expr *expr, void *data) {
    (void)data;
    return builtin_is_atomic(expr) && type_size(expr->type) == 8;
}

static bool waits_for_warp(const Expr *expr, void *data) {
    (void)data;
    return expr->kind == EXPR_BUILTIN && builtin_operation(expr->builtin)->waiters == WAITS_WARP;
}

void find_device_needs(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Functions functions = tree_functions(tree);
    FOR_EACH (entry, functions) {
        Function *function = *entry;
        function->needs_doubles =
            type_mentions_doubles(function->result) || stmt_any(function->body, needs_doubles, NULL);
        FOR_EACH (parameter, function->parameters)
            function->needs_doubles |= type_mentions_doubles((*parameter)->type);
        walk_stmts(function->body, note_declaration, function);
    }
    FOR_EACH (kernel, tree->kernels) {
        unsigned *flags = &(*kernel)->facts->flags;
        *flags |= (*kernel)->needs_doubles ? CU2PORT_KERNEL_DOUBLES : 0;
        Functions reached = function_reachable(tree->arena, *kernel);
        FOR_EACH (function, reached) {
            *flags |= (*function)->finds_addresses ? CU2PORT_KERNEL_STORED_POINTERS : 0;
            *flags |= stmt_any((*function)->body, is_wide_atomic, NULL) ? CU2PORT_KERNEL_ATOMICS_64 : 0;
            *flags |= stmt_any((*function)->body, waits_for_warp, NULL) ? CU2PORT_KERNEL_WARPS : 0;
        }
        (*kernel)->attribute = *flags & CU2PORT_KERNEL_WARPS ? "CU_WARPS" : NULL;
    }
}
