// Lets a thread that spins make way for the one that it waits for.
// Needs: spaces known. Leaves: a yield on the way back of every spin.
#include "kernel/analysis/spins.h"
#include "kernel/tree/build.h"
#include "opencl/passes.h"

static void add_yield(Arena *arena, Stmt *spin) {
    Expr *yield = expr_operation(arena, BUILTIN_YIELD, type_scalar(TYPE_VOID), NO_EXPRS);
    yield->location = spin->location;
    if (spin->kind == STMT_LOOP) {
        spin->step = spin->step ? expr_binary(arena, OP_COMMA, spin->step, yield) : yield;
        return;
    }
    Stmt *both = stmt_as_block(arena, stmt_expr(arena, yield));
    block_append(arena, both, stmt_detach(arena, spin));
    *spin = *both;
}

void add_yields(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Polls polls = {.arena = tree->arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        Stmts spins = find_spins(&polls, *function);
        FOR_EACH (spin, spins)
            add_yield(tree->arena, *spin);
    }
}
