#include "kernel/import/ir/scopes.h"

#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

// Statements are numbered in the order of the text.
typedef struct {
    size_t first, last;
} Extent;

typedef struct {
    Extent mentions;
    size_t stores;
    bool is_pinned, has_moved;
} Life;

typedef struct {
    Arena *arena;
    Map lives, extents;
    size_t position;
} Scopes;

static Life *life_of(const Scopes *scopes, const Variable *variable) {
    return variable ? map_get_pointer(&scopes->lives, variable) : NULL;
}

static void note_mention(Expr *expr, void *data) {
    const Scopes *scopes = data;
    Life *life = life_of(scopes, expr->variable);
    if (life)
        life->mentions =
            (Extent){life->mentions.first ? life->mentions.first : scopes->position, scopes->position};
    bool is_addressed = expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY;
    if ((is_addressed || expr_is_store(expr)) &&
        (life = life_of(scopes, expr_root_variable(operand(expr, 0))))) {
        life->is_pinned |= is_addressed;
        life->stores++;
    }
}

static void number(Scopes *scopes, Stmt *stmt) {
    if (!stmt)
        return;
    Extent *extent = ARENA_NEW(scopes->arena, Extent);
    extent->first = ++scopes->position;
    if (stmt->expr)
        walk_expr(stmt->expr, note_mention, scopes);
    FOR_EACH (child, stmt->children)
        number(scopes, *child);
    number(scopes, stmt->body);
    number(scopes, stmt->otherwise);
    extent->last = scopes->position;
    map_put_pointer(scopes->arena, &scopes->extents, stmt, extent);
}

static Extent extent_of(const Scopes *scopes, const Stmt *stmt) {
    return *(const Extent *)map_get_pointer(&scopes->extents, stmt);
}

static Variable *assigned_variable(const Stmt *stmt) {
    return stmt->kind == STMT_EXPR && stmt->expr->kind == EXPR_ASSIGN ? operand(stmt->expr, 0)->variable
                                                                      : NULL;
}

static bool is_use_of(const Expr *expr, void *variable) {
    return expr->variable == variable;
}

static void declare_in_place(const Scopes *scopes, const Stmt *block, Stmt *stmt) {
    Variable *variable = assigned_variable(stmt);
    Life *life = life_of(scopes, variable);
    if (!life || life->is_pinned || life->mentions.first != extent_of(scopes, stmt).first ||
        life->mentions.last > extent_of(scopes, block).last ||
        expr_any(operand(stmt->expr, 1), is_use_of, variable))
        return;
    life->has_moved = true;
    stmt->kind = STMT_DECLARE;
    stmt->variable = variable;
    stmt->expr = operand(stmt->expr, 1);
}

// Whether the statement at `index`, which sets the variable to the value, can go after those up to `end`.
static bool can_sink(Stmts children, size_t index, size_t end, Variable *variable, const Expr *value) {
    for (size_t i = index + 1; i < end; i++) {
        const Stmt *later = children.items[i];
        Variable *set = later->kind == STMT_DECLARE ? later->variable : assigned_variable(later);
        const Expr *given = later->kind == STMT_DECLARE || !set ? later->expr : operand(later->expr, 1);
        if (!set || expr_has_effects(given) || expr_any(given, is_use_of, variable) ||
            expr_any(value, is_use_of, set))
            return false;
    }
    return !expr_has_effects(value);
}

static Stmt *take(Stmts *children, size_t index) {
    Stmt *taken = children->items[index];
    for (children->count--; index < children->count; index++)
        children->items[index] = children->items[index + 1];
    return taken;
}

static bool is_made_in(const Expr *expr, void *body) {
    FOR_EACH (child, ((const Stmt *)body)->children)
        if (expr->variable && (*child)->variable == expr->variable)
            return true;
    return false;
}

// A counter has two stores: one before the loop, and one on the only way back to its top.
static bool adopt_counter(const Scopes *scopes, Stmt *block, size_t declaration, size_t loop_index) {
    Stmt *loop = block->children.items[loop_index];
    Stmts *body = &loop->body->children;
    Variable *counter = block->children.items[declaration]->variable;
    const Life *life = life_of(scopes, counter);
    if (life->stores != 2 || life->mentions.last > extent_of(scopes, loop).last ||
        !expr_any(loop->expr, is_use_of, counter) ||
        !can_sink(block->children, declaration, loop_index, counter,
                  block->children.items[declaration]->expr))
        return false;
    for (size_t i = body->count; i-- > 0;) {
        if (assigned_variable(body->items[i]) != counter)
            continue;
        const Expr *next = operand(body->items[i]->expr, 1);
        if (!can_sink(*body, i, body->count, counter, next) || expr_any(next, is_made_in, loop->body))
            return false;
        loop->step = take(body, i)->expr;
        loop->init = stmt_as_block(scopes->arena, take(&block->children, declaration));
        return true;
    }
    return false;
}

static bool continues(const Stmt *stmt) {
    if (!stmt || stmt->kind == STMT_LOOP)
        return false;
    FOR_EACH (child, stmt->children)
        if (continues(*child))
            return true;
    return stmt->kind == STMT_CONTINUE || continues(stmt->body) || continues(stmt->otherwise);
}

// No jump may pass a declaration, so only what follows a block's last label moves.
static void narrow_block(Stmt *block, void *data) {
    const Scopes *scopes = data;
    Stmts *children = &block->children;
    size_t start = children->count;
    while (start && children->items[start - 1]->kind != STMT_LABEL &&
           children->items[start - 1]->kind != STMT_CASE)
        start--;
    for (size_t i = start; i < children->count; i++) {
        Stmt *child = children->items[i];
        declare_in_place(scopes, block, child);
        if (child->kind != STMT_LOOP || !child->expr || continues(child->body))
            continue;
        for (size_t after = i; after > start && children->items[after - 1]->kind <= STMT_EXPR; after--) {
            if (children->items[after - 1]->kind == STMT_DECLARE &&
                adopt_counter(scopes, block, after - 1, i)) {
                i--;
                break;
            }
        }
    }
}

void scopes_narrow(Arena *arena, Stmt *declarations, Stmt *body) {
    Scopes scopes = {.arena = arena};
    FOR_EACH (declaration, declarations->children) {
        Life *life = ARENA_NEW(arena, Life);
        life->is_pinned = (*declaration)->expr != NULL;
        map_put_pointer(arena, &scopes.lives, (*declaration)->variable, life);
    }
    number(&scopes, body);
    walk_stmts(body, narrow_block, &scopes);
    size_t kept = 0;
    FOR_EACH (declaration, declarations->children) {
        const Life *life = life_of(&scopes, (*declaration)->variable);
        if (life->mentions.first && !life->has_moved)
            declarations->children.items[kept++] = *declaration;
    }
    declarations->children.count = kept;
}
