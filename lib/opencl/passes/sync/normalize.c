// Gives each wait a statement of its own. A store to volatile shared memory is taken for code that relies on
// a warp's lanes running in step, and gets a wait on both sides.
#include "opencl/passes/spaces/spaces.h"
#include "opencl/passes/sync/sync.h"

typedef struct {
    Sync *sync;
    Arena *arena;
    Function *function;
    Location location; // of the current statement
} Normalizer;

static Expr *hoist(Normalizer *normalizer, Stmt *out, Expr *expr);
static void normalize_block(Normalizer *normalizer, Stmt *block);

static bool is_lockstep_store(const Expr *expr) {
    if (!expr_is_store(expr) || !(expr_qualifiers(operand(expr, 0)) & QUALIFIER_VOLATILE))
        return false;
    Space space = lvalue_space(operand(expr, 0));
    return space == SPACE_LOCAL || space == SPACE_GENERIC;
}

static bool is_hoisted(const Expr *expr, void *sync) {
    return expr_waits(expr, sync) || is_lockstep_store(expr);
}

static bool needs_hoisting(Normalizer *normalizer, const Expr *expr) {
    return expr_any(expr, is_hoisted, normalizer->sync);
}

static Variable *keep(Arena *arena, Stmt *out, const char *name, Expr *value) {
    Variable *variable = variable_new(arena, name, value->type);
    block_append(arena, out, stmt_declare(arena, variable, value));
    return variable;
}

static void hoist_operands(Normalizer *normalizer, Stmt *out, Expr *expr) {
    FOR_EACH (child, expr->operands)
        *child = hoist(normalizer, out, *child);
}

static void append_effect(Normalizer *normalizer, Stmt *out, Expr *expr) {
    if (expr_waits(expr, normalizer->sync))
        hoist_operands(normalizer, out, expr);
    else
        expr = hoist(normalizer, out, expr);
    if (expr_has_effects(expr))
        block_append(normalizer->arena, out, stmt_expr(normalizer->arena, expr));
}

static void append_warp_wait(Arena *arena, Stmt *out) {
    Expr *wait =
        expr_builtin(arena, BUILTIN_WARP_SYNC, type_scalar(TYPE_VOID), EXPRS(arena, expr_ulong(arena, 0)));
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
    return expr_dereference(arena, expr_variable(arena, keep(arena, out, "place", address)));
}

static Expr *hoist_lockstep_store(Normalizer *normalizer, Stmt *out, Expr *store) {
    Arena *arena = normalizer->arena;
    hoist_operands(normalizer, out, store);
    Expr *target = stable_lvalue(arena, out, operand(store, 0));
    Variable *value = keep(arena, out, "stored",
                           store->kind == EXPR_ASSIGN ? operand(store, 1) : expr_clone(arena, target));
    Variable *result = value;
    store->operands.items[0] = expr_variable(arena, value);
    if (store->kind == EXPR_UNARY)
        result = keep(arena, out, "result", store);
    else if (store->kind == EXPR_UPDATE)
        block_append(arena, out, stmt_expr(arena, store));
    append_warp_wait(arena, out);
    block_append(arena, out, stmt_expr(arena, expr_assign(arena, target, expr_variable(arena, value))));
    append_warp_wait(arena, out);

    Diagnostics *diags = normalizer->sync->diags;
    Diagnostic *note = diag_note(
        diags, RULE_WARP_SYNCHRONOUS, normalizer->location,
        "a store to volatile shared memory is run with the lanes in step, which costs two barriers");
    diag_advise(diags, note, "drop 'volatile', and call __syncwarp() where lanes exchange values");
    return expr_variable(arena, result);
}

static Stmt *arm_of(Normalizer *normalizer, Variable *result, Expr *value) {
    Stmt *arm = stmt_block(normalizer->arena);
    if (result)
        block_append(
            normalizer->arena, arm,
            stmt_assign(normalizer->arena, result,
                        expr_convert(normalizer->arena, result->type, hoist(normalizer, arm, value))));
    else
        append_effect(normalizer, arm, value);
    return arm;
}

static Expr *hoist_choice(Normalizer *normalizer, Stmt *out, Expr *expr) {
    Arena *arena = normalizer->arena;
    Expr *test = hoist(normalizer, out, operand(expr, 0));
    if (expr->kind == EXPR_BINARY) {
        Variable *result = keep(arena, out, "holds", expr_convert(arena, type_scalar(TYPE_BOOL), test));
        test = expr->op == OP_AND ? expr_variable(arena, result)
                                  : expr_unary(arena, OP_NOT, expr_variable(arena, result));
        block_append(arena, out, stmt_if(arena, test, arm_of(normalizer, result, operand(expr, 1)), NULL));
        return expr_variable(arena, result);
    }
    Variable *result =
        expr->type->kind == TYPE_VOID ? NULL : keep(arena, out, "chosen", expr_zero(arena, expr->type));
    Stmt *then = arm_of(normalizer, result, operand(expr, 1));
    block_append(arena, out, stmt_if(arena, test, then, arm_of(normalizer, result, operand(expr, 2))));
    return result ? expr_variable(arena, result) : expr_int(arena, 0);
}

// Appends the waits to `out`, and returns what is left of the expression.
static Expr *hoist(Normalizer *normalizer, Stmt *out, Expr *expr) {
    Arena *arena = normalizer->arena;
    if (!needs_hoisting(normalizer, expr))
        return expr;
    if (is_lockstep_store(expr))
        return hoist_lockstep_store(normalizer, out, expr);
    if (expr->kind == EXPR_BINARY && expr->op == OP_COMMA) {
        append_effect(normalizer, out, operand(expr, 0));
        return hoist(normalizer, out, operand(expr, 1));
    }
    bool is_choice = expr->kind == EXPR_CONDITIONAL ||
                     (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR));
    if (is_choice && (needs_hoisting(normalizer, operand(expr, 1)) ||
                      needs_hoisting(normalizer, operand(expr, expr->operands.count - 1))))
        return hoist_choice(normalizer, out, expr);
    hoist_operands(normalizer, out, expr);
    if (!expr_waits(expr, normalizer->sync))
        return expr;
    if (expr->type->kind != TYPE_VOID)
        return expr_variable(arena, keep(arena, out, "result", expr));
    block_append(arena, out, stmt_expr(arena, expr));
    return expr_int(arena, 0);
}

static Stmt *leave_unless(Arena *arena, Expr *test) {
    return stmt_if(arena, expr_unary(arena, OP_NOT, test), stmt_new(arena, STMT_BREAK), NULL);
}

// Waits in a loop's header move to before it and into its body.
static void normalize_header(Normalizer *normalizer, Stmt *out, Stmt *loop) {
    Arena *arena = normalizer->arena;
    if (stmt_any(loop->init, is_hoisted, normalizer->sync)) {
        normalize_block(normalizer, loop->init);
        FOR_EACH (clause, loop->init->children)
            block_append(arena, out, *clause);
        loop->init = NULL;
    }
    bool moves_test = needs_hoisting(normalizer, loop->expr);
    if (needs_hoisting(normalizer, loop->step) || (moves_test && loop->tests_last)) {
        continues_to_gotos(arena, loop);
        if (loop->step)
            block_append(arena, loop->body, stmt_expr(arena, loop->step));
        loop->step = NULL;
    }
    if (!moves_test)
        return;
    (loop->tests_last ? block_append : block_prepend)(arena, loop->body, leave_unless(arena, loop->expr));
    loop->expr = NULL;
    loop->tests_last = false;
}

static void normalize_stmt(Normalizer *normalizer, Stmt *out, Stmt *stmt) {
    if (stmt->location.path)
        normalizer->location = stmt->location;
    if (stmt->kind == STMT_SWITCH &&
        (stmt_any(stmt->body, is_hoisted, normalizer->sync) || stmt_holds(stmt->body, STMT_LABEL)))
        switch_to_gotos(normalizer->arena, stmt);
    if (stmt->kind == STMT_EXPR && needs_hoisting(normalizer, stmt->expr)) {
        append_effect(normalizer, out, stmt->expr);
        return;
    }
    if (stmt->kind == STMT_LOOP)
        normalize_header(normalizer, out, stmt);
    else if (stmt_wait_call(normalizer->sync, stmt))
        hoist_operands(normalizer, out, stmt->expr);
    else if (stmt->expr)
        stmt->expr = hoist(normalizer, out, stmt->expr);
    if (stmt->kind == STMT_RETURN && stmt->expr && normalizer->function->result->kind == TYPE_VOID) {
        append_effect(normalizer, out, stmt->expr);
        stmt->expr = NULL;
    }
    normalize_block(normalizer, stmt->kind == STMT_BLOCK ? stmt : stmt->body);
    normalize_block(normalizer, stmt->otherwise);
    block_append(normalizer->arena, out, stmt);
}

static void normalize_block(Normalizer *normalizer, Stmt *block) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        size_t first = block->children.count;
        normalize_stmt(normalizer, block, *child);
        for (size_t i = first; i < block->children.count; i++)
            if (!block->children.items[i]->location.path)
                block->children.items[i]->location = normalizer->location;
        if (first < block->children.count && block->children.items[first] != *child)
            stmt_move_comment(block->children.items[first], *child);
    }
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
        value = expr_variable(arena, keep(arena, rest, "result", value));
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
    if (!stmt_any(function->body, is_hoisted, sync))
        return;
    normalize_block(&(Normalizer){sync, sync->arena, function, function->location}, function->body);
    if (!has_backward_goto(sync->arena, function->body))
        return;
    // Idle threads will pass the declarations again, and must keep their values.
    Lifter lifter = {sync, stmt_block(sync->arena)};
    walk_stmts(function->body, lift_declarations, &lifter);
    FOR_EACH (child, function->body->children)
        block_append(sync->arena, lifter.top, *child);
    function->body = lifter.top;
}
