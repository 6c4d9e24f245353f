// Gives code that relies on a warp's lanes running in step the waits that say so. A wait never changes a
// program that has no race.
// Needs: spaces known. Leaves: a warp's wait wherever kernel/analysis/exchanges.h finds a dependence.
#include "kernel/analysis/exchanges.h"
#include "kernel/tree/hoist.h"
#include "opencl/passes.h"
#include "opencl/warps/warps.h"

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    Exchanges exchanges;
    bool has_reported; // for the function at hand
} Separator;

Stmt *stmt_lockstep_wait(Arena *arena) {
    return stmt_expr(arena, expr_operation(arena, BUILTIN_WARP_SYNC, type_scalar(TYPE_VOID),
                                           EXPRS(arena, expr_ulong(arena, 0))));
}

static void append_wait(Separator *separator, Stmt *out, Location location) {
    Stmt *wait = stmt_lockstep_wait(separator->arena);
    wait->trailing = "// lanes exchange values here";
    wait->location = location;
    block_append(separator->arena, out, wait);
    if (separator->has_reported || !location.path)
        return;
    separator->has_reported = true;
    Diagnostic *note =
        diag_note(separator->diags, RULE_WARP_SYNCHRONOUS, location,
                  "lanes may exchange values here with nothing to order them, so the warp waits");
    diag_advise(separator->diags, note, "call __syncwarp() where lanes exchange values");
}

static void wait_before_statements(Stmt *block, void *data) {
    Separator *separator = data;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        if (map_get_pointer(&separator->exchanges.before_statements, *child))
            append_wait(separator, block, (*child)->location);
        block_append(separator->arena, block, *child);
    }
}

static bool is_separated_store(const Expr *expr, void *data) {
    const Exchanges *exchanges = &((Separator *)data)->exchanges;
    return expr_is_store(expr) && (map_get_pointer(&exchanges->before_stores, expr) ||
                                   map_get_pointer(&exchanges->after_stores, expr));
}

// The same object, by an expression that reads only the thread's own variables.
static Expr *stable_lvalue(Arena *arena, Stmt *out, Expr *lvalue) {
    Expr *address = expr_address_in(arena, lvalue, lvalue_space(lvalue));
    bool is_stable = lvalue->kind == EXPR_VARIABLE || expr_is_harmless(address);
    if (lvalue->kind == EXPR_INDEX && operand(lvalue, 0)->kind == EXPR_DECAY)
        is_stable |=
            operand(operand(lvalue, 0), 0)->kind == EXPR_VARIABLE && expr_is_harmless(operand(lvalue, 1));
    return is_stable
               ? lvalue
               : expr_dereference(arena, expr_variable(arena, hoist_keep(arena, out, "place", address)));
}

// Every lane computes what it will store before any lane stores.
static Expr *store_in_step(Hoister *hoister, Stmt *out, Expr *store) {
    Separator *separator = hoister->data;
    Arena *arena = hoister->arena;
    Expr *target = stable_lvalue(arena, out, operand(store, 0));
    Variable *value = hoist_keep(arena, out, "stored",
                                 store->kind == EXPR_ASSIGN ? operand(store, 1) : expr_clone(arena, target));
    Variable *result = value;
    Expr *update = expr_detach(arena, store);
    update->operands.items[0] = expr_variable(arena, value);
    if (store->kind == EXPR_UNARY)
        result = hoist_keep(arena, out, "result", update);
    else if (store->kind == EXPR_UPDATE)
        block_append(arena, out, stmt_expr(arena, update));
    if (map_get_pointer(&separator->exchanges.before_stores, store))
        append_wait(separator, out, hoister->location);
    block_append(arena, out, stmt_expr(arena, expr_assign(arena, target, expr_variable(arena, value))));
    if (map_get_pointer(&separator->exchanges.after_stores, store))
        append_wait(separator, out, hoister->location);
    return expr_variable(arena, result);
}

void add_lockstep_waits(KernelTree *tree, Diagnostics *diags) {
    Separator separator = {tree->arena, diags, {.arena = tree->arena, .warp_size = tree->warp_size}, false};
    FOR_EACH (kernel, tree->kernels)
        exchanges_find(&separator.exchanges, *kernel);
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        separator.has_reported = false;
        walk_stmts((*function)->body, wait_before_statements, &separator);
        hoist_calls(&(Hoister){.arena = tree->arena,
                               .data = &separator,
                               .is_rewritten = is_separated_store,
                               .rewrite = store_in_step},
                    *function);
    }
}
