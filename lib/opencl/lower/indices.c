// Writes `blockIdx.x * blockDim.x + threadIdx.x` as cu_global_id(0), and `gridDim.x * blockDim.x` as
// get_global_size(0). Both agree in their low 32 bits, since launches have no offset.
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

static bool is_word(const Expr *expr) {
    return expr->type->kind == TYPE_U32 || expr->type->kind == TYPE_I32;
}

static const Expr *without_word_casts(const Expr *expr) {
    while (expr->kind == EXPR_CAST && is_word(expr))
        expr = operand(expr, 0);
    return expr;
}

static bool is_query(const Expr *expr, Builtin query, unsigned axis) {
    return expr_is_axis_query(without_word_casts(expr), query, axis);
}

static bool is_word_operation(const Expr *expr, Operator op) {
    return expr->kind == EXPR_BINARY && expr->op == op && is_word(expr);
}

static bool counts_threads_of(const Expr *expr, Builtin blocks, unsigned axis) {
    expr = without_word_casts(expr);
    for (size_t side = 0; side < 2 && is_word_operation(expr, OP_MULTIPLY); side++)
        if (is_query(operand(expr, side), blocks, axis) &&
            is_query(operand(expr, !side), BUILTIN_BLOCK_SIZE, axis))
            return true;
    return false;
}

static bool is_global_index(const Expr *expr, unsigned axis) {
    for (size_t side = 0; side < 2 && is_word_operation(expr, OP_ADD); side++)
        if (is_query(operand(expr, side), BUILTIN_THREAD_INDEX, axis) &&
            counts_threads_of(operand(expr, !side), BUILTIN_BLOCK_INDEX, axis))
            return true;
    return false;
}

static void simplify(Expr *expr, void *arena) {
    for (unsigned axis = 0; axis < 3 && expr->kind == EXPR_BINARY; axis++) {
        bool is_index = is_global_index(expr, axis);
        if (is_index || counts_threads_of(expr, BUILTIN_GRID_SIZE, axis))
            *expr = *expr_cast(arena, expr->type,
                               expr_operation(arena, is_index ? BUILTIN_GLOBAL_INDEX : BUILTIN_GLOBAL_SIZE,
                                              type_scalar(is_index ? TYPE_U32 : TYPE_U64),
                                              EXPRS(arena, expr_int(arena, (int)axis))));
    }
}

void simplify_indices(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        walk_exprs((*function)->body, simplify, tree->arena);
}
