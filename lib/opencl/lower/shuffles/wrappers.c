// Sees through a program's one-line functions around a shuffle, so that the loop which calls one can be a
// region.
#include "opencl/lower/shuffles/region.h"

typedef struct {
    Arena *arena;
    const Expr *call;
} Inliner;

// Whether reading it again, after a barrier too, gives the same value.
static bool is_steady(const Expr *expr) {
    if (expr->kind == EXPR_CAST || expr->kind == EXPR_MEMBER)
        return is_steady(operand(expr, 0));
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT ||
           (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_AUTOMATIC &&
            !expr->variable->is_volatile);
}

static bool may_change_a_variable(const Expr *expr, void *unused) {
    (void)unused;
    return expr_is_store(expr) || expr->type->kind == TYPE_POINTER;
}

static void substitute(Expr *expr, void *data) {
    const Inliner *inliner = data;
    Variables parameters = inliner->call->function->parameters;
    for (size_t i = 0; expr->kind == EXPR_VARIABLE && i < parameters.count; i++)
        if (expr->variable == parameters.items[i])
            *expr = *expr_clone(inliner->arena, operand(inliner->call, i));
}

static void inline_call(Expr *call, void *arena) {
    if (call->kind != EXPR_CALL || !call->function->body || call->function->body->children.count != 1)
        return;
    const Stmt *only = call->function->body->children.items[0];
    if (only->kind != STMT_RETURN || !stmt_any(only, expr_is_exchange, NULL) ||
        stmt_any(only, may_change_a_variable, NULL))
        return;
    FOR_EACH (argument, call->operands)
        if (!is_steady(*argument))
            return;
    Expr *value = expr_clone(arena, only->expr);
    walk_expr(value, substitute, &(Inliner){arena, call});
    *call = *value;
}

void inline_shuffle_wrappers(Arena *arena, Function *function) {
    walk_exprs(function->body, inline_call, arena);
}
