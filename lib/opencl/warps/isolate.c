// Gives each wait a statement of its own, so that later passes can stop a thread at it.
// Leaves: waits only in `call(...)` and `T v = call(...)`, outside loops' headers and switches.
#include "kernel/tree/gotos.h"
#include "kernel/tree/hoist.h"
#include "opencl/passes.h"
#include "opencl/warps/warps.h"

void append_placed_initialization(Arena *arena, Stmt *block, Expr *target, Expr *value) {
    if (target->type->kind == TYPE_ARRAY) {
        // Arrays cannot be assigned, but a record that holds one can.
        Record *record = ARENA_NEW(arena, Record);
        *record = (Record){.name = "array values",
                           .size = type_size(target->type),
                           .align = type_align(target->type),
                           .is_frame = true};
        record_add_field(arena, record, "values", target->type, 0);
        Expr *whole = expr_zero(arena, type_record(arena, record));
        VECTOR_PUSH(arena, &whole->operands, value);
        Expr *address = expr_address_in(arena, target, SPACE_PRIVATE);
        target = expr_dereference(
            arena, expr_cast(arena, type_in_space(arena, type_pointer(arena, whole->type, 0), SPACE_PRIVATE),
                             address));
        value = whole;
    }
    block_append(arena, block, stmt_expr(arena, expr_assign(arena, target, value)));
}

void split_declaration(Waits *waits, Stmt *declaration, Stmt *to, Stmt *rest) {
    Arena *arena = waits->arena;
    Variable *variable = declaration->variable;
    Expr *value = declaration->expr;
    size_t first = rest->children.count;
    variable->is_const = false;
    block_append(arena, to,
                 stmt_declare(arena, variable,
                              type_is_scalar(variable->type) ? expr_zero(arena, variable->type) : NULL));
    if (stmt_wait_call(waits, declaration))
        value = expr_variable(arena, hoist_keep(arena, rest, "result", value));
    if (value)
        append_placed_initialization(arena, rest, expr_variable(arena, variable), value);
    if (rest->children.count > first)
        stmt_move_comment(rest->children.items[first], declaration);
}

// A target may evaluate an operand twice, or not at all.
static void settle_operands(Stmt *block, void *data) {
    Waits *waits = data;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        Expr *call = stmt_wait_call(waits, *child);
        if (call && call->kind == EXPR_BUILTIN)
            FOR_EACH (argument, call->operands)
                if (!expr_is_harmless(*argument))
                    *argument =
                        expr_variable(waits->arena, hoist_keep(waits->arena, block, "operand", *argument));
        block_append(waits->arena, block, *child);
    }
}

typedef struct {
    Waits *waits;
    Stmt *top;
} Lifter;

static void lift_declarations(Stmt *block, void *data) {
    Lifter *lifter = data;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children)
        if ((*child)->kind == STMT_DECLARE)
            split_declaration(lifter->waits, *child, lifter->top, block);
        else
            block_append(lifter->waits->arena, block, *child);
}

void isolate_waits_of(Waits *waits, Function *function) {
    Arena *arena = waits->arena;
    if (!hoist_calls(&(Hoister){.arena = arena, .is_call = expr_waits, .data = waits}, function))
        return;
    walk_stmts(function->body, settle_operands, waits);
    if (!has_backward_goto(arena, function->body))
        return;
    // Idle threads will pass the declarations again, and must keep their values.
    Lifter lifter = {waits, stmt_block(arena)};
    walk_stmts(function->body, lift_declarations, &lifter);
    FOR_EACH (child, function->body->children)
        block_append(arena, lifter.top, *child);
    function->body = lifter.top;
}

void isolate_waits(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Waits waits = {.arena = tree->arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        isolate_waits_of(&waits, *function);
}
