#include "kernel/tree/query.h"

#include "support/text.h"

#include "kernel/tree/builtins.h"
#include "kernel/tree/type.h"

bool expr_is_lvalue(const Expr *expr) {
    if (expr->kind == EXPR_MEMBER)
        return expr_is_lvalue(operand(expr, 0));
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_INDEX ||
           expr->kind == EXPR_STRING;
}

unsigned expr_qualifiers(const Expr *lvalue) {
    switch (lvalue->kind) {
    case EXPR_STRING:
        return QUALIFIER_CONST;
    case EXPR_VARIABLE:
        return (lvalue->variable->is_const ? QUALIFIER_CONST : 0) |
               (lvalue->variable->is_volatile ? QUALIFIER_VOLATILE : 0);
    case EXPR_MEMBER:
        return expr_qualifiers(operand(lvalue, 0)) | (lvalue->field->is_volatile ? QUALIFIER_VOLATILE : 0);
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
        return operand(lvalue, 0)->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE);
    default:
        return 0;
    }
}

bool expr_is_store(const Expr *expr) {
    return expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE ||
           (expr->kind == EXPR_UNARY && expr->op >= OP_PRE_INCREMENT);
}

bool expr_has_effects(const Expr *expr) {
    if (expr_is_store(expr) || expr->kind == EXPR_CALL ||
        (expr->kind == EXPR_BUILTIN && !builtin_is_pure(expr)) ||
        (expr_qualifiers(expr) & QUALIFIER_VOLATILE))
        return true;
    FOR_EACH (child, expr->operands)
        if (expr_has_effects(*child))
            return true;
    return false;
}

static bool address_is_harmless(const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return address_is_harmless(operand(lvalue, 0));
    FOR_EACH (part, lvalue->operands)
        if (!expr_is_harmless(*part))
            return false;
    return expr_is_lvalue(lvalue);
}

static bool only_returns_harmless(const Function *function) {
    const Stmts *body = &function->body->children;
    return body->count == 1 && body->items[0]->kind == STMT_RETURN && body->items[0]->expr &&
           expr_is_harmless(body->items[0]->expr);
}

bool expr_may_divide_by_zero(const Expr *expr) {
    if ((expr->op != OP_DIVIDE && expr->op != OP_REMAINDER) || type_is_float(expr->type))
        return false;
    const Expr *divisor = operand(expr, 1)->kind == EXPR_CAST && operand(expr, 1)->is_implicit
                              ? operand(operand(expr, 1), 0)
                              : operand(expr, 1);
    return divisor->kind != EXPR_INTEGER || (int64_t)divisor->integer <= 0;
}

bool expr_is_harmless(const Expr *expr) {
    if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY)
        return address_is_harmless(operand(expr, 0));
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->storage == STORAGE_AUTOMATIC || expr->variable->storage == STORAGE_RUNTIME;
    if (expr_is_store(expr) || expr->kind == EXPR_INDEX || expr->kind == EXPR_DEREFERENCE ||
        (expr->kind == EXPR_BINARY && expr_may_divide_by_zero(expr)) ||
        (expr->kind == EXPR_BUILTIN && !builtin_is_pure(expr)) ||
        (expr->kind == EXPR_CALL && !only_returns_harmless(expr->function)))
        return false;
    FOR_EACH (child, expr->operands)
        if (!expr_is_harmless(*child))
            return false;
    return true;
}

Space lvalue_space(const Expr *lvalue) {
    static const Space of_storage[] = {
        [STORAGE_AUTOMATIC] = SPACE_PRIVATE,    [STORAGE_SYMBOL] = SPACE_GLOBAL,
        [STORAGE_TABLE] = SPACE_CONSTANT,       [STORAGE_SHARED] = SPACE_LOCAL,
        [STORAGE_DYNAMIC_SHARED] = SPACE_LOCAL, [STORAGE_RUNTIME] = SPACE_PRIVATE};
    switch (lvalue->kind) {
    case EXPR_VARIABLE:
        return of_storage[lvalue->variable->storage];
    case EXPR_STRING:
        return SPACE_CONSTANT;
    case EXPR_MEMBER:
        return lvalue_space(operand(lvalue, 0));
    case EXPR_INDEX:
    case EXPR_DEREFERENCE:
        return operand(lvalue, 0)->type->space;
    default:
        return SPACE_PRIVATE;
    }
}

bool expr_is_choice(const Expr *expr) {
    return expr->kind == EXPR_CONDITIONAL ||
           (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR));
}

bool expr_is_computed(const Expr *expr) {
    FOR_EACH (child, expr->operands)
        if (expr_is_computed(*child))
            return true;
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL || expr->kind == EXPR_BUILTIN;
}

Variable *expr_root_variable(const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return expr_root_variable(operand(lvalue, 0));
    if ((lvalue->kind == EXPR_INDEX || lvalue->kind == EXPR_DEREFERENCE) &&
        operand(lvalue, 0)->kind == EXPR_DECAY)
        return expr_root_variable(operand(operand(lvalue, 0), 0));
    return lvalue->kind == EXPR_VARIABLE ? lvalue->variable : NULL;
}

bool stmt_is_jump(const Stmt *stmt) {
    return stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_RETURN ||
           stmt->kind == STMT_GOTO;
}

bool stmt_holds(const Stmt *stmt, StmtKind kind) {
    if (!stmt)
        return false;
    FOR_EACH (child, stmt->children)
        if (stmt_holds(*child, kind))
            return true;
    return stmt->kind == kind || stmt_holds(stmt->init, kind) || stmt_holds(stmt->body, kind) ||
           stmt_holds(stmt->otherwise, kind);
}

bool expr_reads_alike(const Expr *a, const Expr *b) {
    if (a->kind != b->kind || a->op != b->op || a->integer != b->integer || a->field != b->field ||
        a->function != b->function || a->operands.count != b->operands.count ||
        (a->kind == EXPR_VARIABLE && !text_equal(a->variable->name, b->variable->name)) ||
        (a->kind == EXPR_BUILTIN && !text_equal(a->text, b->text)))
        return false;
    for (size_t i = 0; i < a->operands.count; i++)
        if (!expr_reads_alike(operand(a, i), operand(b, i)))
            return false;
    return true;
}
