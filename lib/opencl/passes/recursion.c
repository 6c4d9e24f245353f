// OpenCL C has no recursion (section 6.9.i), so each level of it becomes a function of its own. A call past
// the last level fails the launch.
// Leaves: a call graph with no cycle.
#include "opencl/passes/passes.h"
#include "opencl/tree/build.h"
#include "opencl/tree/builtins.h"
#include "opencl/tree/walk.h"

#include <string.h>

enum { DEEPEST_RECURSION = 64 };

typedef struct {
    Map reached; // by at least one call
    Function *levels[DEEPEST_RECURSION + 1];
} Recursive;

typedef struct {
    Arena *arena;
    Map recursive;
} Unroller;

typedef struct {
    Unroller *unroller;
    const Function *original;
    unsigned depth;
} Caller;

typedef struct {
    Arena *arena;
    Map *reached;
} Reach;

static void reach_callee(Expr *expr, void *data) {
    Reach *reach = data;
    if (expr->kind != EXPR_CALL || map_get_pointer(reach->reached, expr->function))
        return;
    map_put_pointer(reach->arena, reach->reached, expr->function, expr);
    walk_exprs(expr->function->body, reach_callee, reach);
}

static Stmt *overflow(Arena *arena, const Function *function) {
    const char *text = arena_printf(
        arena, "cu2port: recursion is deeper than %d calls, the limit on OpenCL\n", DEEPEST_RECURSION);
    Expr *message = expr_decay(arena, expr_string(arena, text, strlen(text)));
    Stmt *body = stmt_block(arena);
    block_append(
        arena, body,
        stmt_expr(arena, expr_builtin(arena, BUILTIN_FAIL, type_scalar(TYPE_VOID), EXPRS(arena, message))));
    if (function->result->kind != TYPE_VOID)
        block_append(arena, body, stmt_return(arena, expr_zero(arena, function->result)));
    return body;
}

static void redirect_call(Expr *call, void *data) {
    const Caller *caller = data;
    Arena *arena = caller->unroller->arena;
    Recursive *callee =
        call->kind == EXPR_CALL ? map_get_pointer(&caller->unroller->recursive, call->function) : NULL;
    if (!callee)
        return;
    unsigned depth = map_get_pointer(&callee->reached, caller->original) ? caller->depth + 1 : 0;
    if (!callee->levels[depth]) {
        Function *level = callee->levels[depth] = function_clone(arena, call->function);
        level->never_inline = true;
        if (depth) {
            level->name = arena_printf(arena, "%s depth %u", level->name, depth);
            level->comment = NULL;
        }
        if (depth == DEEPEST_RECURSION)
            level->body = overflow(arena, level);
        walk_exprs(level->body, redirect_call, &(Caller){caller->unroller, call->function, depth});
    }
    call->function = callee->levels[depth];
}

static bool calls_later_function(const Expr *expr, void *finished) {
    return expr->kind == EXPR_CALL && !map_get_pointer(finished, expr->function);
}

static bool has_cycle(Arena *arena, Functions callees_first) {
    Map finished = {0};
    FOR_EACH (function, callees_first) {
        if (stmt_any((*function)->body, calls_later_function, &finished))
            return true;
        map_put_pointer(arena, &finished, *function, *function);
    }
    return false;
}

void unroll_recursion(KernelTree *tree, Diagnostics *diags) {
    Arena *arena = tree->arena;
    Functions functions = tree_functions(tree);
    if (!has_cycle(arena, functions))
        return;
    Unroller unroller = {.arena = arena};
    FOR_EACH (function, functions) {
        Recursive *candidate = ARENA_NEW(arena, Recursive);
        walk_exprs((*function)->body, reach_callee, &(Reach){arena, &candidate->reached});
        if (!map_get_pointer(&candidate->reached, *function))
            continue;
        map_put_pointer(arena, &unroller.recursive, *function, candidate);
        Diagnostic *note = diag_note(diags, RULE_RECURSION, (*function)->location,
                                     "'%s' is recursive: on OpenCL a launch fails past %d calls",
                                     (*function)->name, DEEPEST_RECURSION);
        diag_advise(diags, note, "to go deeper, rewrite it as a loop with an explicit stack");
    }
    FOR_EACH (function, functions)
        if (!map_get_pointer(&unroller.recursive, *function))
            walk_exprs((*function)->body, redirect_call, &(Caller){&unroller, *function, 0});
}
