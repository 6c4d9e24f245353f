#include "kernel/import/source/wrappers.h"

#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

typedef struct {
    Arena *arena;
    const Function *function;
    Exprs arguments;
} Expansion;

// Each parameter must be read exactly once, in order, and always.
static bool passes_parameters_on(const Expr *expr, const Function *function, size_t *next) {
    switch (expr->kind) {
    case EXPR_VARIABLE:
        if (*next == function->parameters.count)
            return false;
        return function->parameters.items[(*next)++] == expr->variable;
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_CAST:
    case EXPR_CALL:
    case EXPR_BUILTIN:
    case EXPR_AGGREGATE:
    case EXPR_DEREFERENCE:
        FOR_EACH (child, expr->operands)
            if (!passes_parameters_on(*child, function, next))
                return false;
        return true;
    default:
        return false;
    }
}

static Expr *substitute(const Expansion *expansion, const Expr *expr) {
    for (size_t i = 0; expr->kind == EXPR_VARIABLE && i < expansion->arguments.count; i++)
        if (expansion->function->parameters.items[i] == expr->variable)
            return expansion->arguments.items[i];
    Expr *copy = expr_detach(expansion->arena, expr);
    copy->operands = (Exprs){0};
    FOR_EACH (child, expr->operands)
        VECTOR_PUSH(expansion->arena, &copy->operands, substitute(expansion, *child));
    return copy;
}

Expr *wrapper_expand(Arena *arena, const Function *function, Exprs arguments) {
    if (function->body->children.count != 1)
        return NULL;
    const Stmt *only = function->body->children.items[0];
    size_t used = 0;
    if ((only->kind != STMT_RETURN && only->kind != STMT_EXPR) || !only->expr ||
        !type_equal(only->expr->type, function->result) ||
        !passes_parameters_on(only->expr, function, &used) || used != arguments.count)
        return NULL;
    return substitute(&(Expansion){arena, function, arguments}, only->expr);
}
