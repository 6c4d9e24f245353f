#include "kernel/import/ir/jumps.h"

#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

// The labels that all name one point of the program.
typedef struct Point {
    const Label *label;
    const struct Point *more;
} Point;

typedef struct {
    const Point *next, *after_break, *after_continue;
} Surroundings;

typedef struct {
    Arena *arena;
    const Label *end;
    Map used;
} Tidier;

static const Point *point_with(Tidier *tidier, const Point *point, const Label *label) {
    return arena_copy(tidier->arena, &(Point){label, point}, sizeof(Point));
}

static bool point_is(const Point *point, const Label *label) {
    while (point && point->label != label)
        point = point->more;
    return point != NULL;
}

static bool ends_in_jump(const Stmt *block) {
    return block->children.count && stmt_is_jump(block->children.items[block->children.count - 1]);
}

static Expr *negated(Arena *arena, Expr *condition) {
    static const Operator opposites[] = {
        [OP_EQUAL] = OP_NOT_EQUAL,    [OP_NOT_EQUAL] = OP_EQUAL,    [OP_LESS] = OP_GREATER_EQUAL,
        [OP_LESS_EQUAL] = OP_GREATER, [OP_GREATER] = OP_LESS_EQUAL, [OP_GREATER_EQUAL] = OP_LESS};
    if (condition->kind == EXPR_UNARY && condition->op == OP_NOT)
        return operand(condition, 0);
    if (condition->kind != EXPR_BINARY || condition->op < OP_EQUAL || condition->op > OP_GREATER_EQUAL ||
        type_is_float(operand(condition, 0)->type))
        return expr_unary(arena, OP_NOT, condition);
    condition->op = opposites[condition->op];
    return condition;
}

static void tidy_block(Tidier *tidier, Stmt *block, Surroundings around);

// Returns the statements that can follow the `if` in place of its else.
static Stmts tidy_if(Tidier *tidier, Stmt *stmt, Surroundings around) {
    Stmt *then = stmt->body;
    Stmt *otherwise = stmt->otherwise;
    tidy_block(tidier, then, around);
    tidy_block(tidier, otherwise, around);
    bool leads_with_else =
        ends_in_jump(otherwise) && (!ends_in_jump(then) || otherwise->children.count < then->children.count);
    if (leads_with_else || !then->children.count) {
        stmt->expr = negated(tidier->arena, stmt->expr);
        stmt->body = otherwise;
        stmt->otherwise = then;
    }
    Stmts rest = stmt->otherwise->children;
    if (rest.count && !ends_in_jump(stmt->body))
        return (Stmts){0};
    stmt->otherwise = NULL;
    return rest;
}

static void tidy_loop(Tidier *tidier, Stmt *loop, Surroundings around) {
    Stmts *body = &loop->body->children;
    const Point *again = point_with(tidier, NULL, body->items[body->count - 1]->label);
    tidy_block(tidier, loop->body, (Surroundings){.after_break = around.next, .after_continue = again});
    Stmt *first = body->items[0];
    if (first->kind != STMT_IF || first->otherwise || first->body->children.count != 1 ||
        first->body->children.items[0]->kind != STMT_BREAK)
        return;
    loop->expr = negated(tidier->arena, first->expr);
    *body = (Stmts){body->items + 1, body->count - 1, body->count - 1};
}

// NULL when it goes where control would fall anyway.
static Stmt *tidy_goto(Tidier *tidier, Stmt *jump, Surroundings around) {
    if (point_is(around.next, jump->label))
        return NULL;
    if (point_is(around.after_break, jump->label))
        return stmt_new(tidier->arena, STMT_BREAK);
    if (point_is(around.after_continue, jump->label))
        return stmt_new(tidier->arena, STMT_CONTINUE);
    if (jump->label == tidier->end)
        return stmt_return(tidier->arena, NULL);
    map_put_pointer(tidier->arena, &tidier->used, jump->label, jump);
    return jump;
}

// Works backwards, so that what follows each statement is known.
static void tidy_block(Tidier *tidier, Stmt *block, Surroundings around) {
    Stmts reversed = {0};
    for (size_t i = block->children.count; i-- > 0;) {
        Stmt *stmt = block->children.items[i];
        const Point *before = NULL;
        if (stmt->kind == STMT_LABEL) {
            before = point_with(tidier, around.next, stmt->label);
        } else if (stmt->kind == STMT_CASE) {
            before = around.next;
        } else if (stmt->kind == STMT_GOTO) {
            Stmt *jump = tidy_goto(tidier, stmt, around);
            before = jump ? point_with(tidier, NULL, stmt->label) : around.next;
            stmt = jump;
        } else if (stmt->kind == STMT_IF) {
            Stmts rest = tidy_if(tidier, stmt, around);
            while (rest.count)
                VECTOR_PUSH(tidier->arena, &reversed, rest.items[--rest.count]);
        } else if (stmt->kind == STMT_LOOP) {
            tidy_loop(tidier, stmt, around);
        } else if (stmt->kind == STMT_SWITCH) {
            tidy_block(tidier, stmt->body, (Surroundings){NULL, around.next, around.after_continue});
        }
        if (stmt)
            VECTOR_PUSH(tidier->arena, &reversed, stmt);
        around.next = before;
    }
    block->children.count = 0;
    while (reversed.count)
        block_append(tidier->arena, block, reversed.items[--reversed.count]);
}

static void drop_unused_labels(Stmt *block, void *data) {
    const Tidier *tidier = data;
    size_t kept = 0;
    FOR_EACH (child, block->children)
        if ((*child)->kind != STMT_LABEL || map_get_pointer(&tidier->used, (*child)->label))
            block->children.items[kept++] = *child;
    block->children.count = kept;
}

void jumps_tidy(Arena *arena, Stmt *body, Label *end) {
    Tidier tidier = {.arena = arena, .end = end};
    tidy_block(&tidier, body, (Surroundings){.next = point_with(&tidier, NULL, end)});
    walk_stmts(body, drop_unused_labels, &tidier);
}
