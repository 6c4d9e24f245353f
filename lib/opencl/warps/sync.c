// Needs: spaces known, no recursion. Leaves: every thread of a block reaches every barrier.
#include "opencl/warps/sync.h"

#include "opencl/passes.h"
#include "opencl/quirks/pocl/pocl.h"

bool expr_waits(const Expr *expr, void *sync) {
    return expr->kind == EXPR_CALL ? map_get_pointer(&((Sync *)sync)->waiting, expr->function) != NULL
                                   : builtin_synchronizes(expr);
}

bool stmt_holds_wait(Sync *sync, const Stmt *stmt) {
    return stmt_any(stmt, expr_waits, sync);
}

Expr *stmt_wait_call(Sync *sync, const Stmt *stmt) {
    bool is_simple = stmt->kind == STMT_EXPR || stmt->kind == STMT_DECLARE;
    return is_simple && stmt->expr && expr_waits(stmt->expr, sync) ? stmt->expr : NULL;
}

typedef struct {
    Sync *sync;
    ExprPredicate *test;
    Map seen;
} Search;

static bool passes_or_calls_one(const Expr *expr, void *data) {
    Search *search = data;
    if (!expr_waits(expr, search->sync))
        return false;
    if (search->test(expr, NULL))
        return true;
    if (expr->kind != EXPR_CALL || map_get_pointer(&search->seen, expr->function))
        return false;
    map_put_pointer(search->sync->arena, &search->seen, expr->function, expr);
    return stmt_any(expr->function->body, passes_or_calls_one, search);
}

bool stmt_reaches(Sync *sync, const Stmt *stmt, ExprPredicate *test) {
    return stmt_any(stmt, passes_or_calls_one, &(Search){.sync = sync, .test = test});
}

static bool is_plain_barrier(const Stmt *stmt) {
    return stmt->kind == STMT_EXPR && (expr_is_builtin(stmt->expr, BUILTIN_BLOCK_SYNC) ||
                                       expr_is_builtin(stmt->expr, BUILTIN_WARP_SYNC));
}

static void drop_repeated_barriers(Stmt *block, void *data) {
    (void)data;
    size_t kept = 0;
    FOR_EACH (child, block->children)
        if (!kept || (*child)->comment || !is_plain_barrier(*child) ||
            !is_plain_barrier(block->children.items[kept - 1]))
            block->children.items[kept++] = *child;
    block->children.count = kept;
}

void lower_synchronization(KernelTree *tree, Diagnostics *diags) {
    Sync sync = {.tree = tree, .arena = tree->arena, .diags = diags};
    Functions functions = tree_functions(tree);
    Map repeated = functions_called_in_loops(sync.arena, functions);
    FOR_EACH (function, functions) {
        sync_separate_counters(&sync, *function);
        sync_separate_exchanges(&sync, *function, map_get_pointer(&repeated, *function));
        sync_normalize(&sync, *function);
        if (stmt_holds_wait(&sync, (*function)->body))
            map_put_pointer(sync.arena, &sync.waiting, *function, *function);
    }
    KernelTree waiting = {.arena = sync.arena};
    FOR_EACH (kernel, tree->kernels) {
        if (!map_get_pointer(&sync.waiting, *kernel))
            continue;
        sync.avoids_forks = pocl_has_many_forks(&sync, *kernel);
        Variant *variant = sync_analyze(&sync, *kernel, 0, false);
        sync_predicate(&sync, variant);
        *kernel = variant->function;
        VECTOR_PUSH(sync.arena, &waiting.kernels, *kernel);
    }
    functions = tree_functions(&waiting);
    FOR_EACH (function, functions) {
        walk_stmts((*function)->body, drop_repeated_barriers, NULL);
        pocl_hide_dead_ends(sync.arena, *function);
        pocl_keep_nests_rolled(&sync, *function);
    }
}
