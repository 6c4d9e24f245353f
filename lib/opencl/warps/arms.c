// On a GPU, threads that wait in the two arms of a branch meet. Run one after the other, the arms would not.
// So `if (c) { A; wait(x); B } else { C; wait(y); D }` becomes
// `if (c) A else C; wait(c ? x : y); if (c) B else D`.
#include "opencl/warps/sync.h"
#include "support/text.h"

typedef struct {
    Sync *sync;
    Variant *variant;
    bool changed;
} Merger;

static Stmt *first_wait(Sync *sync, const Stmt *arm) {
    FOR_EACH (child, arm->children)
        if (stmt_holds_wait(sync, *child))
            return stmt_wait_call(sync, *child) ? *child : NULL;
    return NULL;
}

// A mask of 0 stands for the lanes that took the same path.
static bool involves_present_lanes(const Expr *wait, void *data) {
    (void)data;
    const Expr *mask =
        wait->operands.count && !expr_is_builtin(wait, BUILTIN_BLOCK_COUNT) ? operand(wait, 0) : NULL;
    while (mask && mask->kind == EXPR_CAST)
        mask = operand(mask, 0);
    return mask && mask->kind == EXPR_INTEGER && mask->integer == 0 && !type_is_signed(mask->type);
}

static bool can_meet(Sync *sync, const Stmt *a, const Stmt *b) {
    if (!a || !b || a->expr->function != b->expr->function ||
        (!a->expr->function && !text_equal(a->expr->text, b->expr->text)))
        return false;
    return !stmt_reaches(sync, a, involves_present_lanes) && !stmt_reaches(sync, b, involves_present_lanes);
}

// Leaves in the arm what comes before the wait, and returns what comes after.
static Stmt *cut_arm(Sync *sync, Stmt *arm, Stmt *wait, Variable *result, Stmt *declarations) {
    Arena *arena = sync->arena;
    Stmts children = arm->children;
    Stmt *rest = stmt_block(arena);
    Stmt *into = arm;
    arm->children = (Stmts){0};
    FOR_EACH (child, children) {
        if (*child == wait) {
            into = rest;
            if (wait->kind == STMT_DECLARE)
                block_append(arena, rest, stmt_declare(arena, wait->variable, expr_variable(arena, result)));
        } else if (into == arm && (*child)->kind == STMT_DECLARE) {
            split_declaration(sync, *child, declarations, arm);
        } else {
            block_append(arena, into, *child);
        }
    }
    return rest;
}

static void merge(Stmt *stmt, void *data) {
    Merger *merger = data;
    Sync *sync = merger->sync;
    Arena *arena = sync->arena;
    if (stmt->kind != STMT_IF || !stmt->otherwise ||
        !variant_facts(sync, merger->variant, stmt)->is_flattened)
        return;
    Stmt *a = first_wait(sync, stmt->body);
    Stmt *b = first_wait(sync, stmt->otherwise);
    if (!can_meet(sync, a, b) || stmt_holds(stmt, STMT_LABEL))
        return;
    Stmt *merged = stmt_block(arena);
    Variable *taken = variable_new(arena, "taken", type_scalar(TYPE_BOOL));
    Variable *result = variable_new(arena, "result", a->expr->type);
    block_append(arena, merged, stmt_declare(arena, taken, expr_convert(arena, taken->type, stmt->expr)));
    Stmt *after_then = cut_arm(sync, stmt->body, a, result, merged);
    Stmt *after_else = cut_arm(sync, stmt->otherwise, b, result, merged);
    Expr *call = a->expr;
    for (size_t i = 0; i < call->operands.count; i++)
        call->operands.items[i] =
            expr_conditional(arena, expr_variable(arena, taken), operand(call, i), operand(b->expr, i));
    Stmt *wait = result->type->kind == TYPE_VOID ? stmt_expr(arena, call) : stmt_declare(arena, result, call);
    wait->location = a->location;
    block_append(arena, merged, stmt_if(arena, expr_variable(arena, taken), stmt->body, stmt->otherwise));
    block_append(arena, merged, wait);
    Stmt *after = stmt_if(arena, expr_variable(arena, taken), after_then, after_else);
    after->location = stmt->location;
    block_append(arena, merged, after);
    stmt_move_comment(merged, stmt);
    *stmt = *merged;
    merger->changed = true;
}

// What follows an arm that ends in a jump is the other arm.
static void adopt_rest(Stmt *block, void *data) {
    Merger *merger = data;
    Sync *sync = merger->sync;
    for (size_t i = 0; i < block->children.count; i++) {
        Stmt *branch = block->children.items[i];
        if (branch->kind != STMT_IF || branch->otherwise ||
            !variant_facts(sync, merger->variant, branch)->is_flattened)
            continue;
        Stmts arm = branch->body->children;
        Stmt rest = {.kind = STMT_BLOCK,
                     .children = {block->children.items + i + 1, block->children.count - i - 1, 0}};
        if (!arm.count || !stmt_is_jump(arm.items[arm.count - 1]) || !first_wait(sync, branch->body) ||
            stmt_holds(block, STMT_LABEL) ||
            !can_meet(sync, first_wait(sync, branch->body), first_wait(sync, &rest)))
            continue;
        branch->otherwise = stmt_block(sync->arena);
        FOR_EACH (stmt, rest.children)
            block_append(sync->arena, branch->otherwise, *stmt);
        block->children.count = i + 1;
    }
}

bool sync_merge_arms(Sync *sync, Variant *variant) {
    Merger merger = {sync, variant, false};
    walk_stmts(variant->function->body, adopt_rest, &merger);
    walk_stmts(variant->function->body, merge, &merger);
    return merger.changed;
}
