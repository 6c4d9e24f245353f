#include "kernel/tree/walk.h"

void walk_expr(Expr *expr, ExprVisitor *visit, void *data) {
    if (!expr)
        return;
    FOR_EACH (child, expr->operands)
        walk_expr(*child, visit, data);
    visit(expr, data);
}

void walk_exprs(Stmt *stmt, ExprVisitor *visit, void *data) {
    if (!stmt)
        return;
    walk_exprs(stmt->init, visit, data);
    walk_expr(stmt->expr, visit, data);
    walk_expr(stmt->step, visit, data);
    walk_exprs(stmt->body, visit, data);
    walk_exprs(stmt->otherwise, visit, data);
    FOR_EACH (child, stmt->children)
        walk_exprs(*child, visit, data);
}

void walk_stmts(Stmt *stmt, StmtVisitor *visit, void *data) {
    if (!stmt)
        return;
    walk_stmts(stmt->init, visit, data);
    walk_stmts(stmt->body, visit, data);
    walk_stmts(stmt->otherwise, visit, data);
    FOR_EACH (child, stmt->children)
        walk_stmts(*child, visit, data);
    visit(stmt, data);
}

typedef struct {
    ExprVisitor *visit;
    void *data;
} Visit;

static void find_escapes(const Visit *visit, Expr *expr, bool is_indexed) {
    if (!expr)
        return;
    if (expr->kind == EXPR_ADDRESS || (expr->kind == EXPR_DECAY && !is_indexed))
        visit->visit(expr->operands.items[0], visit->data);
    FOR_EACH (child, expr->operands)
        find_escapes(visit, *child, expr->kind == EXPR_INDEX || expr->kind == EXPR_DEREFERENCE);
}

static void find_escapes_of_stmt(Stmt *stmt, void *visit) {
    find_escapes(visit, stmt->expr, false);
    find_escapes(visit, stmt->step, false);
}

void walk_escapes(Stmt *stmt, ExprVisitor *visit, void *data) {
    walk_stmts(stmt, find_escapes_of_stmt, &(Visit){visit, data});
}

bool expr_any(const Expr *expr, ExprPredicate *test, void *data) {
    if (!expr)
        return false;
    FOR_EACH (child, expr->operands)
        if (expr_any(*child, test, data))
            return true;
    return test(expr, data);
}

bool stmt_any(const Stmt *stmt, ExprPredicate *test, void *data) {
    if (!stmt)
        return false;
    FOR_EACH (child, stmt->children)
        if (stmt_any(*child, test, data))
            return true;
    return stmt_any(stmt->init, test, data) || expr_any(stmt->expr, test, data) ||
           expr_any(stmt->step, test, data) || stmt_any(stmt->body, test, data) ||
           stmt_any(stmt->otherwise, test, data);
}

typedef struct {
    Arena *arena;
    Map seen;
    Functions order;
} Reach;

static void reach_function(Reach *reach, Function *function);

static void reach_callee(Expr *expr, void *reach) {
    if (expr->kind == EXPR_CALL)
        reach_function(reach, expr->function);
}

static void reach_function(Reach *reach, Function *function) {
    if (map_get_pointer(&reach->seen, function))
        return;
    map_put_pointer(reach->arena, &reach->seen, function, function);
    walk_exprs(function->body, reach_callee, reach);
    VECTOR_PUSH(reach->arena, &reach->order, function);
}

Functions function_reachable(Arena *arena, Function *root) {
    Reach reach = {.arena = arena};
    reach_function(&reach, root);
    return reach.order;
}

Functions tree_functions(const KernelTree *tree) {
    Reach reach = {.arena = tree->arena};
    FOR_EACH (kernel, tree->kernels)
        reach_function(&reach, *kernel);
    return reach.order;
}

Expr *expr_detach(Arena *arena, const Expr *expr) {
    return arena_copy(arena, expr, sizeof *expr);
}

Stmt *stmt_detach(Arena *arena, Stmt *stmt) {
    return arena_copy(arena, stmt, sizeof *stmt);
}

typedef struct {
    Arena *arena;
    Map *copies; // of variables and labels; NULL to share them
} Cloner;

static void *clone_once(Cloner *cloner, void *original, size_t size) {
    if (!original || !cloner->copies)
        return original;
    void *copy = map_get_pointer(cloner->copies, original);
    if (!copy) {
        copy = arena_copy(cloner->arena, original, size);
        map_put_pointer(cloner->arena, cloner->copies, original, copy);
    }
    return copy;
}

static Variable *clone_variable(Cloner *cloner, Variable *variable) {
    if (variable && variable->storage != STORAGE_AUTOMATIC)
        return variable;
    return clone_once(cloner, variable, sizeof *variable);
}

static Expr *clone_expr(Cloner *cloner, const Expr *expr) {
    if (!expr)
        return NULL;
    Expr *copy = expr_detach(cloner->arena, expr);
    copy->variable = clone_variable(cloner, expr->variable);
    copy->operands = (Exprs){0};
    FOR_EACH (child, expr->operands)
        VECTOR_PUSH(cloner->arena, &copy->operands, clone_expr(cloner, *child));
    return copy;
}

static Stmt *clone_stmt(Cloner *cloner, Stmt *stmt) {
    if (!stmt)
        return NULL;
    Stmt *copy = stmt_detach(cloner->arena, stmt);
    copy->variable = clone_variable(cloner, stmt->variable);
    copy->label = clone_once(cloner, stmt->label, sizeof(Label));
    copy->init = clone_stmt(cloner, stmt->init);
    copy->expr = clone_expr(cloner, stmt->expr);
    copy->step = clone_expr(cloner, stmt->step);
    copy->body = clone_stmt(cloner, stmt->body);
    copy->otherwise = clone_stmt(cloner, stmt->otherwise);
    copy->children = (Stmts){0};
    FOR_EACH (child, stmt->children)
        VECTOR_PUSH(cloner->arena, &copy->children, clone_stmt(cloner, *child));
    return copy;
}

Expr *expr_clone(Arena *arena, const Expr *expr) {
    return clone_expr(&(Cloner){arena, NULL}, expr);
}

Function *function_clone(Arena *arena, const Function *function) {
    Map copies = {0};
    Cloner cloner = {arena, &copies};
    Function *copy = arena_copy(arena, function, sizeof *function);
    copy->parameters = (Variables){0};
    FOR_EACH (parameter, function->parameters)
        VECTOR_PUSH(arena, &copy->parameters, clone_variable(&cloner, *parameter));
    copy->body = clone_stmt(&cloner, function->body);
    return copy;
}
