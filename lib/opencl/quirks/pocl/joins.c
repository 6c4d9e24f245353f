// Puts a join wherever branches meet the flow that decides about barriers.
#include "kernel/tree/hoist.h"
#include "opencl/quirks/pocl/pocl.h"

enum { MOST_FORKS = 3 };

static Expr *new_mark(Arena *arena, const char *name) {
    return pocl_mark(arena, name, type_scalar(TYPE_VOID), NO_EXPRS);
}

typedef struct {
    Waits *waits;
    Map crossings;
    bool avoids_forks;
    bool returns_early; // before the kernel's last wait
} Joiner;

// With PoCL's emulated warps, every thread attends.
static bool is_decision(const Expr *test) {
    return expr_is_computed(test) && !expr_is_builtin(test, BUILTIN_WARP_ATTENDS);
}

// A loop's vote ends in a barrier, so it needs no join before its jump.
static bool holds_crossing_jump(const Joiner *joiner, const Stmt *stmt) {
    if (!stmt || (stmt->kind == STMT_IF && expr_any(stmt->expr, expr_waits, joiner->waits)))
        return false;
    FOR_EACH (child, stmt->children)
        if (holds_crossing_jump(joiner, *child))
            return true;
    return map_get_pointer(&joiner->crossings, stmt) ||
           (stmt->kind == STMT_RETURN && joiner->returns_early) || holds_crossing_jump(joiner, stmt->body) ||
           holds_crossing_jump(joiner, stmt->otherwise);
}

static bool is_straight(const Stmt *stmt);

static bool may_branch(const Expr *expr, void *data) {
    (void)data;
    return expr_is_choice(expr) || (expr->kind == EXPR_CALL && !is_straight(expr->function->body));
}

static bool is_straight(const Stmt *stmt) {
    return !stmt_holds(stmt, STMT_IF) && !stmt_holds(stmt, STMT_LOOP) && !stmt_holds(stmt, STMT_SWITCH) &&
           !stmt_any(stmt, may_branch, NULL);
}

static bool is_join(const Stmt *stmt) {
    return stmt->kind == STMT_EXPR && expr_is_pocl_mark(stmt->expr, POCL_JOIN);
}

static void append_join(const Joiner *joiner, Stmt *block) {
    Arena *arena = joiner->waits->arena;
    if (!block->children.count || !is_join(block->children.items[block->children.count - 1]))
        block_append(arena, block, stmt_expr(arena, new_mark(arena, POCL_JOIN)));
}

static bool ends_in_jump(const Stmt *block) {
    return block->children.count && stmt_is_jump(block->children.items[block->children.count - 1]);
}

static bool join_block(const Joiner *joiner, Stmt *block, bool has_branched);

// An arm's own last barrier will not do: the optimizer moves it out when the other arm ends in one too.
static void join_arm(const Joiner *joiner, Stmt *arm) {
    if (!arm || (!stmt_holds_wait(joiner->waits, arm) && !holds_crossing_jump(joiner, arm)))
        return;
    join_block(joiner, arm, false);
    if (!ends_in_jump(arm))
        append_join(joiner, arm);
}

// Whether the optimizer can see that the body runs at least once, and so adds no branch around the loop.
static bool is_always_entered(const Stmt *loop) {
    const Stmt *start = loop->init && loop->init->children.count == 1 ? loop->init->children.items[0] : NULL;
    if (loop->tests_last || !loop->expr)
        return true;
    if (!start || start->kind != STMT_DECLARE || !start->expr || expr_is_computed(start->expr) ||
        loop->expr->kind != EXPR_BINARY)
        return false;
    const Expr *counter = operand(loop->expr, 0);
    counter = counter->kind == EXPR_CAST ? operand(counter, 0) : counter;
    return counter->variable == start->variable && !expr_is_computed(operand(loop->expr, 1));
}

static Expr *after_join(Arena *arena, Expr *test) {
    return expr_binary(arena, OP_COMMA, new_mark(arena, POCL_JOIN), test);
}

// Returns whether the loop has several ways out. A join in the test keeps the optimizer from copying the test
// to before the loop.
static bool join_loop(const Joiner *joiner, Stmt *out, Stmt *loop, bool has_branched) {
    bool jumps = holds_crossing_jump(joiner, loop->body);
    bool is_guarded = !is_always_entered(loop);
    if (jumps || (loop->expr && expr_any(loop->expr, may_branch, NULL) &&
                  !expr_any(loop->expr, expr_waits, joiner->waits)))
        loop->mark = "cu_pocl_nested";
    if (is_guarded && joiner->avoids_forks)
        loop->expr = after_join(joiner->waits->arena, loop->expr);
    else if (is_guarded && has_branched)
        append_join(joiner, out);
    if ((join_block(joiner, loop->body, has_branched && !is_guarded) || jumps) && !ends_in_jump(loop->body))
        append_join(joiner, loop->body);
    return jumps || (is_guarded && !joiner->avoids_forks);
}

// Each arm becomes a loop that runs once or not at all.
static void append_arms_as_loops(const Joiner *joiner, Stmt *out, Stmt *branch) {
    Arena *arena = joiner->waits->arena;
    Expr *test = expr_convert(arena, type_scalar(TYPE_BOOL), branch->expr);
    Variable *taken = hoist_keep(arena, out, "taken", test);
    stmt_move_comment(out->children.items[out->children.count - 1], branch);
    Expr *not_taken = expr_unary(arena, OP_NOT, expr_variable(arena, taken));
    Stmt *arms[] = {stmt_if(arena, expr_variable(arena, taken), branch->body, NULL),
                    branch->otherwise ? stmt_if(arena, not_taken, branch->otherwise, NULL) : NULL};
    for (size_t i = 0; i < COUNT_OF(arms) && arms[i]; i++) {
        arms[i]->mark = stmt_holds_wait(joiner->waits, arms[i]) ? "cu_pocl_if" : NULL;
        if (arms[i]->mark && join_block(joiner, arms[i]->body, false))
            append_join(joiner, arms[i]->body);
        block_append(arena, out, arms[i]);
    }
}

// Appends a statement that holds a wait or a jump past one.
static bool append_steering(const Joiner *joiner, Stmt *out, Stmt *stmt, bool has_branched) {
    Waits *waits = joiner->waits;
    bool joins_after = false;
    if (stmt->kind == STMT_BLOCK) {
        has_branched = join_block(joiner, stmt, has_branched);
    } else if (stmt->kind == STMT_LOOP) {
        joins_after = join_loop(joiner, out, stmt, has_branched);
        has_branched = false;
    } else if (stmt->expr && expr_any(stmt->expr, expr_waits, waits)) {
        has_branched = stmt->expr->kind == EXPR_CALL;
    } else if (stmt->kind == STMT_IF && !is_decision(stmt->expr)) {
        bool ends_branched = join_block(joiner, stmt->body, has_branched);
        has_branched = join_block(joiner, stmt->otherwise, has_branched) || ends_branched;
    } else if (stmt->kind == STMT_IF && joiner->avoids_forks && !holds_crossing_jump(joiner, stmt)) {
        append_arms_as_loops(joiner, out, stmt);
        return true;
    } else {
        if (has_branched || (stmt_is_jump(stmt) && stmt_holds_wait(waits, out)))
            append_join(joiner, out);
        joins_after = stmt_holds_wait(waits, stmt);
        join_arm(joiner, stmt->body);
        join_arm(joiner, stmt->otherwise);
        has_branched = !stmt_is_jump(stmt);
    }
    block_append(waits->arena, out, stmt);
    if (joins_after)
        append_join(joiner, out);
    return has_branched && !joins_after;
}

// `has_branched` says that a branch may have been passed since the last barrier. So does the result.
static bool join_block(const Joiner *joiner, Stmt *block, bool has_branched) {
    if (!block)
        return has_branched;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        if (stmt_holds_wait(joiner->waits, *child) || holds_crossing_jump(joiner, *child)) {
            has_branched = append_steering(joiner, block, *child, has_branched);
        } else {
            has_branched |= !is_straight(*child);
            block_append(joiner->waits->arena, block, *child);
        }
    }
    return has_branched;
}

typedef struct {
    Waits *waits;
    unsigned count;
} Forks;

static void count_forks(Stmt *stmt, void *data) {
    Forks *forks = data;
    const Expr *wait = stmt_wait_call(forks->waits, stmt);
    if (wait && wait->kind == EXPR_CALL && forks->count <= MOST_FORKS)
        walk_stmts(wait->function->body, count_forks, forks);
    else if ((stmt->kind == STMT_IF && is_decision(stmt->expr)) ||
             (stmt->kind == STMT_LOOP && !is_always_entered(stmt)))
        forks->count += stmt_holds_wait(forks->waits, stmt);
}

bool pocl_has_many_forks(Waits *waits, const Function *kernel) {
    Forks forks = {waits, 0};
    walk_stmts(kernel->body, count_forks, &forks);
    return forks.count > MOST_FORKS;
}

// Whether the statements after it run only if the block does not jump in it.
static bool may_leave(const Joiner *joiner, const Stmt *stmt) {
    return stmt->kind == STMT_IF &&
           (holds_crossing_jump(joiner, stmt) || expr_any(stmt->expr, expr_waits, joiner->waits));
}

// Code that a decision about barriers leads to must not open with a branch.
static void pad_block(const Joiner *joiner, Stmt *block, bool follows_decision) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (entry, children) {
        Stmt *child = *entry;
        bool holds_wait = stmt_holds_wait(joiner->waits, child);
        if (follows_decision && !is_straight(child))
            append_join(joiner, block);
        block_append(joiner->waits->arena, block, child);
        if (holds_wait && child->kind == STMT_LOOP) { // a counter's update opens the body of a plain `for`
            pad_block(joiner, child->body, !child->step || child->mark || joiner->avoids_forks);
        } else if (holds_wait) {
            pad_block(joiner, child->kind == STMT_BLOCK ? child : NULL, false);
            Stmt *arms[] = {child->body, child->otherwise};
            for (size_t i = 0; i < COUNT_OF(arms); i++)
                if (stmt_holds_wait(joiner->waits, arms[i]))
                    pad_block(joiner, arms[i], is_decision(child->expr));
        }
        follows_decision = may_leave(joiner, child) ||
                           (follows_decision && !holds_wait && is_straight(child) && !is_join(child));
    }
}

static void note_early_return(Stmt *stmt, void *data) {
    Joiner *joiner = data;
    joiner->returns_early |= stmt->kind == STMT_RETURN && map_get_pointer(&joiner->crossings, stmt);
}

void pocl_add_joins(Waits *waits, Function *function, bool avoids_forks) {
    Joiner joiner = {waits, find_crossings(waits, function), avoids_forks, false};
    walk_stmts(function->body, note_early_return, &joiner);
    join_block(&joiner, function->body, !function->is_kernel);
    pad_block(&joiner, function->body, false);
    if (joiner.returns_early)
        append_join(&joiner, function->body);
    if (function->is_kernel)
        block_prepend(waits->arena, function->body,
                      stmt_expr(waits->arena, new_mark(waits->arena, POCL_START)));
}
