// Gives each wait a statement of its own. A store to volatile shared memory is taken for code that relies on
// a warp's lanes running in step, and gets a wait on both sides.
#include "kernel/tree/gotos.h"
#include "kernel/tree/hoist.h"
#include "opencl/lower/spaces/spaces.h"
#include "opencl/warps/sync.h"

bool is_lockstep_store(const Expr *expr) {
    if (!expr_is_store(expr) || !(expr_qualifiers(operand(expr, 0)) & QUALIFIER_VOLATILE))
        return false;
    Space space = lvalue_space(operand(expr, 0));
    return space == SPACE_LOCAL || space == SPACE_GENERIC;
}

void append_warp_wait(Arena *arena, Stmt *out) {
    Expr *wait =
        expr_operation(arena, BUILTIN_WARP_SYNC, type_scalar(TYPE_VOID), EXPRS(arena, expr_ulong(arena, 0)));
    block_append(arena, out, stmt_expr(arena, wait));
}

// The same object, by an expression that can be evaluated twice.
static Expr *stable_lvalue(Arena *arena, Stmt *out, Expr *lvalue) {
    bool is_stable = true;
    FOR_EACH (part, lvalue->operands)
        is_stable &=
            (*part)->kind == EXPR_DECAY ? operand(*part, 0)->kind == EXPR_VARIABLE : !expr_has_effects(*part);
    if (is_stable)
        return lvalue;
    Space space = lvalue_space(lvalue);
    Expr *address = expr_address(arena, lvalue);
    address->type = type_in_space(arena, address->type, space);
    return expr_dereference(arena, expr_variable(arena, hoist_keep(arena, out, "place", address)));
}

static Expr *store_in_lockstep(Hoister *hoister, Stmt *out, Expr *store) {
    Arena *arena = hoister->arena;
    Expr *target = stable_lvalue(arena, out, operand(store, 0));
    Variable *value = hoist_keep(arena, out, "stored",
                                 store->kind == EXPR_ASSIGN ? operand(store, 1) : expr_clone(arena, target));
    Variable *result = value;
    store->operands.items[0] = expr_variable(arena, value);
    if (store->kind == EXPR_UNARY)
        result = hoist_keep(arena, out, "result", store);
    else if (store->kind == EXPR_UPDATE)
        block_append(arena, out, stmt_expr(arena, store));
    append_warp_wait(arena, out);
    block_append(arena, out, stmt_expr(arena, expr_assign(arena, target, expr_variable(arena, value))));
    append_warp_wait(arena, out);

    Diagnostics *diags = ((Sync *)hoister->data)->diags;
    Diagnostic *note = diag_note(
        diags, RULE_WARP_SYNCHRONOUS, hoister->location,
        "a store to volatile shared memory is run with the lanes in step, which costs two barriers");
    diag_advise(diags, note, "drop 'volatile', and call __syncwarp() where lanes exchange values");
    return expr_variable(arena, result);
}

void split_declaration(Sync *sync, Stmt *declaration, Stmt *to, Stmt *rest) {
    Arena *arena = sync->arena;
    Variable *variable = declaration->variable;
    Expr *value = declaration->expr;
    size_t first = rest->children.count;
    variable->is_const = false;
    block_append(arena, to,
                 stmt_declare(arena, variable,
                              type_is_scalar(variable->type) ? expr_zero(arena, variable->type) : NULL));
    if (stmt_wait_call(sync, declaration))
        value = expr_variable(arena, hoist_keep(arena, rest, "result", value));
    if (value && value->type->kind == TYPE_ARRAY) {
        // Arrays cannot be assigned, but a record that holds one can.
        Record *record = ARENA_NEW(arena, Record);
        *record = (Record){.name = arena_printf(arena, "%s values", variable->name),
                           .size = type_size(variable->type),
                           .align = type_align(variable->type)};
        record_add_field(arena, record, "values", variable->type, 0);
        Expr *whole = expr_zero(arena, type_record(arena, record));
        VECTOR_PUSH(arena, &whole->operands, value);
        Expr *address = expr_address(arena, expr_variable(arena, variable));
        address->type = type_in_space(arena, address->type, SPACE_PRIVATE);
        address = expr_cast(arena, type_in_space(arena, type_pointer(arena, whole->type, 0), SPACE_PRIVATE),
                            address);
        block_append(arena, rest,
                     stmt_expr(arena, expr_assign(arena, expr_dereference(arena, address), whole)));
    } else if (value) {
        block_append(arena, rest, stmt_assign(arena, variable, value));
    }
    if (rest->children.count > first)
        stmt_move_comment(rest->children.items[first], declaration);
}

typedef struct {
    Sync *sync;
    Stmt *top;
} Lifter;

static void lift_declarations(Stmt *block, void *data) {
    Lifter *lifter = data;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children)
        if ((*child)->kind == STMT_DECLARE)
            split_declaration(lifter->sync, *child, lifter->top, block);
        else
            block_append(lifter->sync->arena, block, *child);
}

void sync_normalize(Sync *sync, Function *function) {
    Hoister hoister = {.arena = sync->arena,
                       .is_call = expr_waits,
                       .data = sync,
                       .is_rewritten = is_lockstep_store,
                       .rewrite = store_in_lockstep};
    if (!hoist_calls(&hoister, function) || !has_backward_goto(sync->arena, function->body))
        return;
    // Idle threads will pass the declarations again, and must keep their values.
    Lifter lifter = {sync, stmt_block(sync->arena)};
    walk_stmts(function->body, lift_declarations, &lifter);
    FOR_EACH (child, function->body->children)
        block_append(sync->arena, lifter.top, *child);
    function->body = lifter.top;
}
