// Old C declares `int i;` once for all its loops. If `i` differs between threads in one of them, it would be
// taken to differ in all. So where no value passes from one loop to another, each gets a counter of its own.
#include "kernel/analysis/waits.h"
#include "kernel/tree/build.h"
#include "opencl/passes.h"

typedef struct {
    const Variable *counter;
    Variable *replacement;
    size_t uses;
} Uses;

static void visit_use(Expr *expr, void *data) {
    Uses *uses = data;
    if (expr->kind != EXPR_VARIABLE || expr->variable != uses->counter)
        return;
    uses->uses++;
    expr->variable = uses->replacement ? uses->replacement : expr->variable;
}

static size_t count_uses(Stmt *stmt, const Variable *counter) {
    Uses uses = {.counter = counter};
    walk_exprs(stmt, visit_use, &uses);
    return uses.uses;
}

static bool restarts(Stmt *loop, const Variable *counter) {
    if (loop->kind != STMT_LOOP || !loop->init || loop->init->children.count != 1)
        return false;
    const Stmt *start = loop->init->children.items[0];
    return start->kind == STMT_EXPR && start->expr->kind == EXPR_ASSIGN &&
           operand(start->expr, 0)->variable == counter && count_uses(loop->init, counter) == 1 &&
           !stmt_holds(loop, STMT_LABEL) && !stmt_holds(loop, STMT_CASE);
}

// Only the outermost: an inner loop over the same counter changes the outer one's.
static void find_loops(Arena *arena, Stmt *stmt, const Variable *counter, Stmts *loops) {
    if (!stmt)
        return;
    if (restarts(stmt, counter)) {
        VECTOR_PUSH(arena, loops, stmt);
        return;
    }
    FOR_EACH (child, stmt->children)
        find_loops(arena, *child, counter, loops);
    find_loops(arena, stmt->body, counter, loops);
    find_loops(arena, stmt->otherwise, counter, loops);
}

static void note_escape(Expr *lvalue, void *data) {
    Uses *uses = data;
    uses->uses += expr_root_variable(lvalue) == uses->counter;
}

static bool move_into_loops(Arena *arena, Stmt *block, const Stmt *declaration) {
    const Variable *counter = declaration->variable;
    if (declaration->kind != STMT_DECLARE || !type_is_integer(counter->type) ||
        (declaration->expr && expr_has_effects(declaration->expr)))
        return false;
    Stmts loops = {0};
    find_loops(arena, block, counter, &loops);
    if (!loops.count)
        return false;
    size_t inside = 0;
    FOR_EACH (loop, loops)
        inside += count_uses(*loop, counter);
    Uses escapes = {.counter = counter};
    walk_escapes(block, note_escape, &escapes);
    if (escapes.uses || inside != count_uses(block, counter))
        return false;
    FOR_EACH (loop, loops) {
        Variable *own = arena_copy(arena, counter, sizeof *counter);
        Stmt **start = &(*loop)->init->children.items[0];
        *start = stmt_declare(arena, own, operand((*start)->expr, 1));
        walk_exprs(*loop, visit_use, &(Uses){counter, own, 0});
    }
    return true;
}

static void visit_block(Stmt *block, void *arena) {
    Stmts kept = {0};
    for (size_t i = 0; i < block->children.count; i++) {
        Stmt *child = block->children.items[i];
        if (!move_into_loops(arena, block, child)) {
            VECTOR_PUSH(arena, &kept, child);
        } else if (child->comment && i + 1 < block->children.count) {
            Stmt *next = block->children.items[i + 1];
            if (next->comment)
                child->comment = arena_printf(arena, "%s\n%s", child->comment, next->comment);
            stmt_move_comment(next, child);
        }
    }
    block->children = kept;
}

void separate_counters(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Waits waits = {.arena = tree->arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        if (stmt_holds_wait(&waits, (*function)->body))
            walk_stmts((*function)->body, visit_block, tree->arena);
}
