// A thread does nothing after a trap or a failed assertion. It returns, and so does each of its callers.
// Needs: no recursion. Leaves: a return after each built-in that stops a thread.
#include "kernel/tree/builtins.h"
#include "kernel/tree/hoist.h"
#include "kernel/tree/query.h"
#include "opencl/passes.h"

typedef struct {
    Arena *arena;
    Map always, sometimes; // the functions that stop their thread
    Function *function;
    Variable *stopped; // a pointer to the thread's flag; in a kernel, the flag. Made when first needed
} Unwinder;

static bool always_stops(const Unwinder *unwinder, const Expr *expr) {
    return expr->kind == EXPR_CALL
               ? map_get_pointer(&unwinder->always, expr->function) != NULL
               : expr->kind == EXPR_BUILTIN && builtin_operation(expr->builtin)->effect == EFFECT_STOPS;
}

static bool may_stop(const Expr *expr, void *data) {
    const Unwinder *unwinder = data;
    return always_stops(unwinder, expr) ||
           (expr->kind == EXPR_CALL && map_get_pointer(&unwinder->sometimes, expr->function));
}

static bool never_returns(const Unwinder *unwinder, const Function *function) {
    FOR_EACH (child, function->body->children) {
        if ((*child)->kind == STMT_EXPR && always_stops(unwinder, (*child)->expr))
            return true;
        if (stmt_holds(*child, STMT_RETURN) || stmt_holds(*child, STMT_GOTO))
            break;
    }
    return false;
}

static Expr *flag(Unwinder *unwinder) {
    Arena *arena = unwinder->arena;
    const Type *truth = type_scalar(TYPE_BOOL);
    bool is_own = unwinder->function->is_kernel || map_get_pointer(&unwinder->always, unwinder->function);
    if (!unwinder->stopped)
        unwinder->stopped = is_own ? variable_new(arena, "stopped", truth)
                                   : function_add_parameter(arena, unwinder->function, "stopped",
                                                            type_pointer(arena, truth, 0));
    Expr *use = expr_variable(arena, unwinder->stopped);
    return is_own ? use : expr_dereference(arena, use);
}

static void unwind_block(Stmt *block, void *data) {
    Unwinder *unwinder = data;
    Arena *arena = unwinder->arena;
    const Type *result = unwinder->function->result;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        block_append(arena, block, *child);
        Expr *call = (*child)->expr;
        if (!call || !may_stop(call, unwinder))
            continue;
        Stmt *leave = stmt_return(arena, result->kind == TYPE_VOID ? NULL : expr_zero(arena, result));
        if (!always_stops(unwinder, call)) {
            VECTOR_PUSH(arena, &call->operands, expr_address(arena, flag(unwinder)));
            leave = stmt_if(arena, flag(unwinder), leave, NULL);
        } else if (map_get_pointer(&unwinder->sometimes, unwinder->function)) {
            block_append(arena, block,
                         stmt_expr(arena, expr_assign(arena, flag(unwinder), expr_bool(arena, true))));
        }
        block_append(arena, block, leave);
    }
}

void stop_at_traps(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Arena *arena = tree->arena;
    Unwinder unwinder = {.arena = arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (entry, functions) {
        Function *function = unwinder.function = *entry;
        if (!hoist_calls(&(Hoister){.arena = arena, .is_call = may_stop, .data = &unwinder}, function))
            continue;
        if (!function->is_kernel)
            map_put_pointer(arena,
                            never_returns(&unwinder, function) ? &unwinder.always : &unwinder.sometimes,
                            function, function);
        unwinder.stopped = NULL;
        walk_stmts(function->body, unwind_block, &unwinder);
        if (unwinder.stopped && unwinder.stopped->type->kind == TYPE_BOOL)
            block_prepend(arena, function->body,
                          stmt_declare(arena, unwinder.stopped, expr_bool(arena, false)));
    }
}
