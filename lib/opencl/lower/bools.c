// Programs fill arrays of bool with cudaMemset(p, 0xff, n), and NVIDIA's code takes any byte but 0 for true.
// OpenCL's compilers assume 0 or 1. So a bool in global memory is read as a byte.
// Needs: spaces known.
#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

static void read_as_byte(Arena *arena, Expr *place) {
    if (!place || place->type->kind != TYPE_BOOL || lvalue_space(place) != SPACE_GLOBAL)
        return;
    const Type *bytes =
        type_in_space(arena, type_pointer(arena, type_scalar(TYPE_U8), expr_qualifiers(place)), SPACE_GLOBAL);
    Expr *byte = NULL;
    if (place->kind == EXPR_INDEX) {
        byte = expr_index(arena, expr_cast(arena, bytes, operand(place, 0)), operand(place, 1));
    } else {
        Expr *address = expr_address_in(arena, expr_detach(arena, place), SPACE_GLOBAL);
        byte = expr_dereference(arena, expr_cast(arena, bytes, address));
    }
    *place = *expr_cast(arena, place->type, byte);
}

static void visit_expr(Expr *expr, void *arena) {
    bool only_names = expr_is_store(expr) || expr->kind == EXPR_ADDRESS;
    for (size_t i = only_names; i < expr->operands.count; i++)
        read_as_byte(arena, operand(expr, i));
}

static void visit_stmt(Stmt *stmt, void *arena) {
    read_as_byte(arena, stmt->expr);
}

void read_bools_as_bytes(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        walk_exprs((*function)->body, visit_expr, tree->arena);
        walk_stmts((*function)->body, visit_stmt, tree->arena);
    }
}
