#include "kernel/tree/hoist.h"

#include "kernel/tree/gotos.h"
#include "kernel/tree/query.h"

static Expr *hoist(Hoister *hoister, Stmt *out, Expr *expr);
static void hoist_from_block(Hoister *hoister, Stmt *block);

static bool is_call(const Hoister *hoister, const Expr *expr) {
    return hoister->is_call && hoister->is_call(expr, hoister->data);
}

static bool is_rewritten(const Hoister *hoister, const Expr *expr) {
    return hoister->is_rewritten && hoister->is_rewritten(expr, hoister->data);
}

static bool is_hoisted(const Expr *expr, void *hoister) {
    return is_call(hoister, expr) || is_rewritten(hoister, expr);
}

static bool needs_hoisting(Hoister *hoister, const Expr *expr) {
    return expr_any(expr, is_hoisted, hoister);
}

Variable *hoist_keep(Arena *arena, Stmt *out, const char *name, Expr *value) {
    Variable *variable = variable_new(arena, name, value->type);
    block_append(arena, out, stmt_declare(arena, variable, value));
    return variable;
}

static Expr *evaluate_now(Arena *arena, Stmt *out, Expr *value) {
    if (value->kind != EXPR_AGGREGATE)
        return expr_is_computed(value) ? expr_variable(arena, hoist_keep(arena, out, "earlier", value))
                                       : value;
    FOR_EACH (part, value->operands)
        *part = evaluate_now(arena, out, *part);
    return value;
}

// A call must not overtake the values before it in a list, which C++ evaluates in order, or the side effects
// of earlier arguments, which compilers do.
static void hoist_operands(Hoister *hoister, Stmt *out, Expr *expr) {
    size_t last = 0;
    for (size_t i = 0; i < expr->operands.count; i++)
        last = needs_hoisting(hoister, operand(expr, i)) ? i : last;
    for (size_t i = 0; i < expr->operands.count; i++) {
        bool is_result = is_hoisted(operand(expr, i), hoister);
        Expr *rest = hoist(hoister, out, operand(expr, i));
        bool comes_first =
            expr->kind == EXPR_AGGREGATE ? !is_result : expr->kind == EXPR_CALL && expr_has_effects(rest);
        expr->operands.items[i] = i < last && comes_first ? evaluate_now(hoister->arena, out, rest) : rest;
    }
}

static void append_effect(Hoister *hoister, Stmt *out, Expr *expr) {
    if (is_call(hoister, expr))
        hoist_operands(hoister, out, expr);
    else
        expr = hoist(hoister, out, expr);
    if (expr_has_effects(expr))
        block_append(hoister->arena, out, stmt_expr(hoister->arena, expr));
}

static Stmt *arm_of(Hoister *hoister, Variable *result, Expr *value) {
    Stmt *arm = stmt_block(hoister->arena);
    if (result)
        block_append(hoister->arena, arm,
                     stmt_assign(hoister->arena, result,
                                 expr_convert(hoister->arena, result->type, hoist(hoister, arm, value))));
    else
        append_effect(hoister, arm, value);
    return arm;
}

static Expr *hoist_choice(Hoister *hoister, Stmt *out, Expr *expr) {
    Arena *arena = hoister->arena;
    Expr *test = hoist(hoister, out, operand(expr, 0));
    if (expr->kind == EXPR_BINARY) {
        Variable *result = hoist_keep(arena, out, "holds", expr_convert(arena, type_scalar(TYPE_BOOL), test));
        test = expr->op == OP_AND ? expr_variable(arena, result)
                                  : expr_unary(arena, OP_NOT, expr_variable(arena, result));
        block_append(arena, out, stmt_if(arena, test, arm_of(hoister, result, operand(expr, 1)), NULL));
        return expr_variable(arena, result);
    }
    Variable *result =
        expr->type->kind == TYPE_VOID ? NULL : hoist_keep(arena, out, "chosen", expr_zero(arena, expr->type));
    Stmt *then = arm_of(hoister, result, operand(expr, 1));
    block_append(arena, out, stmt_if(arena, test, then, arm_of(hoister, result, operand(expr, 2))));
    return result ? expr_variable(arena, result) : expr_int(arena, 0);
}

// Appends the calls to `out`, and returns what is left of the expression.
static Expr *hoist(Hoister *hoister, Stmt *out, Expr *expr) {
    Arena *arena = hoister->arena;
    if (!needs_hoisting(hoister, expr))
        return expr;
    if (is_rewritten(hoister, expr)) {
        hoist_operands(hoister, out, expr);
        return hoister->rewrite(hoister, out, expr);
    }
    if (expr->kind == EXPR_BINARY && expr->op == OP_COMMA) {
        append_effect(hoister, out, operand(expr, 0));
        return hoist(hoister, out, operand(expr, 1));
    }
    if (expr_is_choice(expr) && (needs_hoisting(hoister, operand(expr, 1)) ||
                                 needs_hoisting(hoister, operand(expr, expr->operands.count - 1))))
        return hoist_choice(hoister, out, expr);
    hoist_operands(hoister, out, expr);
    if (!is_call(hoister, expr))
        return expr;
    if (expr->type->kind != TYPE_VOID)
        return expr_variable(arena, hoist_keep(arena, out, "result", expr));
    block_append(arena, out, stmt_expr(arena, expr));
    return expr_int(arena, 0);
}

static Stmt *leave_unless(Arena *arena, Expr *test) {
    return stmt_if(arena, expr_unary(arena, OP_NOT, test), stmt_new(arena, STMT_BREAK), NULL);
}

// Calls in a loop's header move to before it and into its body.
static void hoist_from_header(Hoister *hoister, Stmt *out, Stmt *loop) {
    Arena *arena = hoister->arena;
    if (stmt_any(loop->init, is_hoisted, hoister)) {
        hoist_from_block(hoister, loop->init);
        FOR_EACH (clause, loop->init->children)
            block_append(arena, out, *clause);
        loop->init = NULL;
    }
    bool moves_test = needs_hoisting(hoister, loop->expr);
    if (needs_hoisting(hoister, loop->step) || (moves_test && loop->tests_last)) {
        if (stmt_holds(loop->body, STMT_CONTINUE))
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

static void hoist_from_stmt(Hoister *hoister, Stmt *out, Stmt *stmt) {
    if (stmt->location.path)
        hoister->location = stmt->location;
    if (stmt->kind == STMT_SWITCH &&
        (stmt_any(stmt->body, is_hoisted, hoister) || stmt_holds(stmt->body, STMT_LABEL)))
        switch_to_gotos(hoister->arena, stmt);
    if (stmt->kind == STMT_EXPR && needs_hoisting(hoister, stmt->expr)) {
        append_effect(hoister, out, stmt->expr);
        return;
    }
    if (stmt->kind == STMT_LOOP)
        hoist_from_header(hoister, out, stmt);
    else if (stmt->kind == STMT_DECLARE && stmt->expr && is_call(hoister, stmt->expr))
        hoist_operands(hoister, out, stmt->expr);
    else if (stmt->expr)
        stmt->expr = hoist(hoister, out, stmt->expr);
    if (stmt->kind == STMT_RETURN && stmt->expr && hoister->function->result->kind == TYPE_VOID) {
        append_effect(hoister, out, stmt->expr);
        stmt->expr = NULL;
    }
    hoist_from_block(hoister, stmt->kind == STMT_BLOCK ? stmt : stmt->body);
    hoist_from_block(hoister, stmt->otherwise);
    block_append(hoister->arena, out, stmt);
}

static void hoist_from_block(Hoister *hoister, Stmt *block) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        size_t first = block->children.count;
        hoist_from_stmt(hoister, block, *child);
        for (size_t i = first; i < block->children.count; i++)
            if (!block->children.items[i]->location.path)
                block->children.items[i]->location = hoister->location;
        if (first < block->children.count && block->children.items[first] != *child)
            stmt_move_comment(block->children.items[first], *child);
    }
}

bool hoist_calls(Hoister *hoister, Function *function) {
    if (!stmt_any(function->body, is_hoisted, hoister))
        return false;
    hoister->function = function;
    hoister->location = function->location;
    hoist_from_block(hoister, function->body);
    return true;
}
