// Finds what each kernel needs that not every device has, so that the runtime can name it.
#include "kernel/tree/builtins.h"
#include "kernel/tree/type.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"
#include "support/map.h"

#include <cu2port/abi.h>

enum { MOST_THREADS = 1024 };

static void note_expr(Expr *expr, void *data) {
    Function *function = data;
    function->needs |= type_needs(expr->type) | (expr->kind == EXPR_CALL ? expr->function->needs : 0);
    function->needs |= builtin_is_atomic(expr) && type_size(expr->type) == 8 ? NEEDS_WIDE_ATOMICS : 0;
}

static void note_declaration(Stmt *stmt, void *data) {
    Function *function = data;
    function->needs |= stmt->kind == STMT_DECLARE ? type_needs(stmt->variable->type) : 0;
}

static bool waits_for_block(const Expr *expr, void *data) {
    (void)data;
    return expr->kind == EXPR_BUILTIN && builtin_operation(expr->builtin)->waiters == WAITS_BLOCK;
}

static bool waits_for_warp(const Expr *expr, void *data) {
    (void)data;
    return expr->kind == EXPR_BUILTIN && builtin_operation(expr->builtin)->waiters == WAITS_WARP;
}

static bool involves_warp(const Expr *expr, void *functions) {
    return waits_for_warp(expr, NULL) ||
           (expr->kind == EXPR_CALL && map_get_pointer(functions, expr->function));
}

void find_device_needs(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Functions functions = tree_functions(tree);
    Map of_warps = {0};
    FOR_EACH (entry, functions) {
        Function *function = *entry;
        function->needs = type_needs(function->result);
        FOR_EACH (parameter, function->parameters)
            function->needs |= type_needs((*parameter)->type);
        walk_exprs(function->body, note_expr, function);
        walk_stmts(function->body, note_declaration, function);
        if (stmt_any(function->body, involves_warp, &of_warps)) {
            map_put_pointer(tree->arena, &of_warps, function, function);
            function->attribute =
                function->attribute || function->never_inline ? function->attribute : "CU_WARP_CALL";
        }
    }
    FOR_EACH (kernel, tree->kernels) {
        unsigned *flags = &(*kernel)->facts->flags;
        *flags |= (*kernel)->needs & NEEDS_DOUBLES ? CU2PORT_KERNEL_DOUBLES : 0;
        *flags |= (*kernel)->needs & NEEDS_WIDE_ATOMICS ? CU2PORT_KERNEL_ATOMICS_64 : 0;
        Functions reached = function_reachable(tree->arena, *kernel);
        FOR_EACH (function, reached) {
            *flags |= (*function)->finds_addresses ? CU2PORT_KERNEL_STORED_POINTERS : 0;
            *flags |= stmt_any((*function)->body, waits_for_block, NULL) ? CU2PORT_KERNEL_BARRIERS : 0;
        }
        *flags |= map_get_pointer(&of_warps, *kernel) ? CU2PORT_KERNEL_WARPS : 0;
        unsigned bound = (*kernel)->facts->launch_bound;
        (*kernel)->attribute = arena_printf(tree->arena, "CU_MOST_THREADS(%u)%s",
                                            bound && bound < MOST_THREADS ? bound : MOST_THREADS,
                                            *flags & CU2PORT_KERNEL_WARPS ? " CU_WARPS" : "");
    }
}
