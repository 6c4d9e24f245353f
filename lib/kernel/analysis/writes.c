#include "kernel/analysis/writes.h"

#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

typedef struct {
    Arena *arena;
    const Variable *object;
    Map pointers; // the variables that may point into it
    Map searched; // the functions that are given one
    VECTOR(const Function *) functions;
    bool grew, may_change;
} Search;

static bool points_into(const Search *search, const Expr *pointer);

static bool lies_within(const Search *search, const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return lies_within(search, operand(lvalue, 0));
    if (lvalue->kind == EXPR_DEREFERENCE || lvalue->kind == EXPR_INDEX)
        return points_into(search, operand(lvalue, 0));
    return lvalue->kind == EXPR_VARIABLE && lvalue->variable == search->object;
}

static bool derives_pointer(const Expr *expr) {
    return expr->type->kind == TYPE_POINTER &&
           (expr->kind == EXPR_CAST || (expr->kind == EXPR_BINARY && expr->op != OP_COMMA));
}

static bool points_into(const Search *search, const Expr *pointer) {
    if (pointer->kind == EXPR_ADDRESS || pointer->kind == EXPR_DECAY)
        return lies_within(search, operand(pointer, 0));
    if (derives_pointer(pointer))
        return points_into(search, operand(pointer, 0));
    return pointer->kind == EXPR_VARIABLE && map_get_pointer(&search->pointers, pointer->variable);
}

static void follow(Search *search, const Variable *pointer, const Function *function) {
    search->grew |= !map_get_pointer(&search->pointers, pointer);
    map_put_pointer(search->arena, &search->pointers, pointer, pointer);
    if (function && !map_get_pointer(&search->searched, function)) {
        map_put_pointer(search->arena, &search->searched, function, function);
        VECTOR_PUSH(search->arena, &search->functions, function);
    }
}

static void inspect_expr(Expr *expr, void *data) {
    Search *search = data;
    search->may_change |= expr_is_store(expr) && lies_within(search, operand(expr, 0));
    if (expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_INDEX || derives_pointer(expr))
        return;
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (!points_into(search, operand(expr, i)))
            continue;
        if (expr->kind == EXPR_CALL)
            follow(search, expr->function->parameters.items[i], expr->function);
        else
            search->may_change = true;
    }
}

static void inspect_stmt(Stmt *stmt, void *data) {
    Search *search = data;
    if (!stmt->expr || !points_into(search, stmt->expr))
        return;
    if (stmt->kind == STMT_DECLARE)
        follow(search, stmt->variable, NULL);
    else
        search->may_change = true;
}

bool parameter_may_change(const Function *function, const Variable *parameter) {
    Search search = {.arena = arena_new(), .object = parameter, .grew = true};
    VECTOR_PUSH(search.arena, &search.functions, function);
    while (search.grew && !search.may_change) {
        search.grew = false;
        for (size_t i = 0; i < search.functions.count; i++) {
            walk_stmts(search.functions.items[i]->body, inspect_stmt, &search);
            walk_exprs(search.functions.items[i]->body, inspect_expr, &search);
        }
    }
    arena_free(search.arena);
    return search.may_change;
}
