#include "kernel/tree/gotos.h"

#include "kernel/tree/walk.h"

// Those of one kind that belong to the statement around `stmt`.
static void redirect(Stmt *stmt, StmtKind kind, Label *label) {
    if (!stmt || stmt->kind == STMT_LOOP || (stmt->kind == STMT_SWITCH && kind == STMT_BREAK))
        return;
    if (stmt->kind == kind) {
        stmt->kind = STMT_GOTO;
        stmt->label = label;
    }
    redirect(stmt->body, kind, label);
    redirect(stmt->otherwise, kind, label);
    FOR_EACH (child, stmt->children)
        redirect(*child, kind, label);
}

void continues_to_gotos(Arena *arena, Stmt *loop) {
    Label *next = label_new(arena, "next");
    redirect(loop->body, STMT_CONTINUE, next);
    Stmt *body = stmt_block(arena);
    block_append(arena, body, loop->body);
    block_append(arena, body, stmt_label(arena, next));
    loop->body = body;
}

typedef struct {
    Arena *arena;
    Variable *selector;
    Stmt *tests;
    Label *fallback;
} Dispatch;

static void label_cases(Dispatch *dispatch, Stmt *stmt) {
    Arena *arena = dispatch->arena;
    if (!stmt || stmt->kind == STMT_SWITCH)
        return;
    if (stmt->kind == STMT_CASE) {
        stmt->kind = STMT_LABEL;
        stmt->label = label_new(arena, stmt->expr ? "when" : "otherwise");
        if (stmt->expr) {
            Expr *value = expr_cast(arena, dispatch->selector->type, stmt->expr);
            Expr *matches = expr_binary(arena, OP_EQUAL, expr_variable(arena, dispatch->selector), value);
            block_append(arena, dispatch->tests,
                         stmt_if(arena, matches, stmt_goto(arena, stmt->label), NULL));
        } else {
            dispatch->fallback = stmt->label;
        }
        stmt->expr = NULL;
    }
    label_cases(dispatch, stmt->body);
    label_cases(dispatch, stmt->otherwise);
    FOR_EACH (child, stmt->children)
        label_cases(dispatch, *child);
}

void switch_to_gotos(Arena *arena, Stmt *stmt) {
    Label *end = label_new(arena, "end_of_switch");
    Dispatch dispatch = {arena, variable_new(arena, "selector", stmt->expr->type), stmt_block(arena), end};
    block_append(arena, dispatch.tests, stmt_declare(arena, dispatch.selector, stmt->expr));
    redirect(stmt->body, STMT_BREAK, end);
    label_cases(&dispatch, stmt->body);
    block_append(arena, dispatch.tests, stmt_goto(arena, dispatch.fallback));
    FOR_EACH (child, stmt->body->children)
        block_append(arena, dispatch.tests, *child);
    block_append(arena, dispatch.tests, stmt_label(arena, end));
    dispatch.tests->comment = stmt->comment;
    *stmt = *dispatch.tests;
}

typedef struct {
    Arena *arena;
    Map passed;
    bool found;
} Order;

static void note_jump(Stmt *stmt, void *data) {
    Order *order = data;
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(order->arena, &order->passed, stmt->label, stmt);
    order->found |= stmt->kind == STMT_GOTO && map_get_pointer(&order->passed, stmt->label);
}

bool has_backward_goto(Arena *arena, Stmt *body) {
    Order order = {.arena = arena};
    walk_stmts(body, note_jump, &order);
    return order.found;
}
