#include "kernel/tree/build.h"

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"

Variable *variable_new(Arena *arena, const char *name, const Type *type) {
    Variable *variable = ARENA_NEW(arena, Variable);
    *variable = (Variable){.name = name, .type = type};
    return variable;
}

Label *label_new(Arena *arena, const char *name) {
    Label *label = ARENA_NEW(arena, Label);
    label->name = name;
    return label;
}

Function *function_new(Arena *arena, const char *name, const Type *result) {
    Function *function = ARENA_NEW(arena, Function);
    *function = (Function){.name = name, .result = result, .body = stmt_block(arena)};
    return function;
}

Function *function_new_helper(Arena *arena, const char *name, const Type *result) {
    Function *function = function_new(arena, name, result);
    function->is_library = true;
    return function;
}

Variable *function_add_parameter(Arena *arena, Function *function, const char *name, const Type *type) {
    Variable *parameter = variable_new(arena, name, type);
    VECTOR_PUSH(arena, &function->parameters, parameter);
    return parameter;
}

Variable *function_add_local(Arena *arena, Function *function, const char *name, const Type *type) {
    Variable *local = variable_new(arena, name, type);
    block_prepend(arena, function->body, stmt_declare(arena, local, NULL));
    return local;
}

Exprs exprs_from(Arena *arena, Expr *const *items, size_t count) {
    return (Exprs){(Expr **)arena_copy(arena, (const void *)items, count * sizeof(Expr *)), count, count};
}

Expr *expr_new(Arena *arena, ExprKind kind, const Type *type) {
    Expr *expr = ARENA_NEW(arena, Expr);
    expr->kind = kind;
    expr->type = type;
    return expr;
}

static Expr *expr_over(Arena *arena, ExprKind kind, const Type *type, Exprs operands) {
    Expr *expr = expr_new(arena, kind, type);
    expr->operands = operands;
    return expr;
}

Expr *expr_integer(Arena *arena, const Type *type, uint64_t value) {
    Expr *expr = expr_new(arena, EXPR_INTEGER, type);
    uint64_t sign = (uint64_t)1 << (8 * type_size(type) - 1);
    expr->integer = type->kind == TYPE_BOOL ? value != 0 : value & (2 * sign - 1);
    if (type_is_signed(type))
        expr->integer = (expr->integer ^ sign) - sign;
    return expr;
}

Expr *expr_int(Arena *arena, int value) {
    return expr_integer(arena, type_scalar(TYPE_I32), (uint64_t)value);
}

Expr *expr_uint(Arena *arena, uint64_t value) {
    return expr_integer(arena, type_scalar(TYPE_U32), value);
}

Expr *expr_ulong(Arena *arena, uint64_t value) {
    return expr_integer(arena, type_scalar(TYPE_U64), value);
}

Expr *expr_bool(Arena *arena, bool value) {
    return expr_integer(arena, type_scalar(TYPE_BOOL), value);
}

Expr *expr_float(Arena *arena, const Type *type, double value) {
    Expr *expr = expr_new(arena, EXPR_FLOAT, type);
    expr->real = type->kind == TYPE_F32 ? (float)value : value;
    return expr;
}

Expr *expr_string(Arena *arena, const char *bytes, size_t length) {
    Expr *expr = expr_new(arena, EXPR_STRING, type_array(arena, type_scalar(TYPE_I8), length + 1));
    expr->text = arena_strndup(arena, bytes, length);
    expr->length = length;
    return expr;
}

Expr *expr_zero(Arena *arena, const Type *type) {
    if (type_is_float(type))
        return expr_float(arena, type, 0);
    return type_is_scalar(type) ? expr_integer(arena, type, 0) : expr_new(arena, EXPR_AGGREGATE, type);
}

Expr *expr_variable(Arena *arena, Variable *variable) {
    Expr *expr = expr_new(arena, EXPR_VARIABLE, variable->type);
    expr->variable = variable;
    return expr;
}

Expr *expr_unary(Arena *arena, Operator op, Expr *operand) {
    const Type *type = op == OP_NOT ? type_scalar(TYPE_BOOL) : operand->type;
    Expr *expr = expr_over(arena, EXPR_UNARY, type, EXPRS(arena, operand));
    expr->op = op;
    return expr;
}

static const Type *binary_type(Operator op, const Expr *left, const Expr *right) {
    if (op == OP_COMMA)
        return right->type;
    if (op >= OP_EQUAL && op <= OP_OR)
        return type_scalar(TYPE_BOOL);
    return right->type->kind == TYPE_POINTER ? type_scalar(TYPE_I64) : left->type;
}

Expr *expr_binary(Arena *arena, Operator op, Expr *left, Expr *right) {
    Expr *expr = expr_over(arena, EXPR_BINARY, binary_type(op, left, right), EXPRS(arena, left, right));
    expr->op = op;
    return expr;
}

Expr *expr_assign(Arena *arena, Expr *target, Expr *value) {
    return expr_over(arena, EXPR_ASSIGN, target->type, EXPRS(arena, target, value));
}

Expr *expr_update(Arena *arena, Operator op, Expr *target, Expr *value) {
    Expr *expr = expr_over(arena, EXPR_UPDATE, target->type, EXPRS(arena, target, value));
    expr->op = op;
    return expr;
}

Expr *expr_conditional(Arena *arena, Expr *condition, Expr *then, Expr *otherwise) {
    return expr_over(arena, EXPR_CONDITIONAL, then->type, EXPRS(arena, condition, then, otherwise));
}

static unsigned element_qualifiers(const Type *type) {
    return type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE);
}

Expr *expr_cast(Arena *arena, const Type *type, Expr *operand) {
    if (type_equal(type, operand->type) && element_qualifiers(type) == element_qualifiers(operand->type))
        return operand;
    if (type->kind == TYPE_POINTER && operand->kind == EXPR_INTEGER && operand->integer == 0)
        return expr_integer(arena, type, 0);
    return expr_over(arena, EXPR_CAST, type, EXPRS(arena, operand));
}

static bool converts_by_itself(const Type *to, const Type *from) {
    if (to->kind != TYPE_POINTER)
        return from->kind != TYPE_POINTER || to->kind == TYPE_BOOL;
    return from->kind == TYPE_POINTER && to->space == from->space &&
           !(element_qualifiers(from) & ~element_qualifiers(to)) &&
           (to->element->kind == TYPE_VOID ||
            (type_equal(to->element, from->element) && to->element->kind != TYPE_POINTER));
}

Expr *expr_convert(Arena *arena, const Type *type, Expr *operand) {
    Expr *cast = expr_cast(arena, type, operand);
    if (cast != operand && cast->kind == EXPR_CAST)
        cast->is_implicit = converts_by_itself(type, operand->type);
    return cast;
}

Expr *expr_decay(Arena *arena, Expr *array) {
    const Type *type = type_pointer(arena, array->type->element, expr_qualifiers(array));
    return expr_over(arena, EXPR_DECAY, type, EXPRS(arena, array));
}

Expr *expr_address(Arena *arena, Expr *lvalue) {
    if (lvalue->kind == EXPR_DEREFERENCE)
        return lvalue->operands.items[0];
    const Type *type = type_pointer(arena, lvalue->type, expr_qualifiers(lvalue));
    return expr_over(arena, EXPR_ADDRESS, type, EXPRS(arena, lvalue));
}

Expr *expr_address_in(Arena *arena, Expr *lvalue, Space space) {
    Expr *address = expr_address(arena, lvalue);
    address->type = type_in_space(arena, address->type, space);
    return address;
}

Expr *expr_dereference(Arena *arena, Expr *pointer) {
    if (pointer->kind == EXPR_ADDRESS)
        return pointer->operands.items[0];
    return expr_over(arena, EXPR_DEREFERENCE, pointer->type->element, EXPRS(arena, pointer));
}

Expr *expr_index(Arena *arena, Expr *pointer, Expr *index) {
    return expr_over(arena, EXPR_INDEX, pointer->type->element, EXPRS(arena, pointer, index));
}

Expr *expr_member(Arena *arena, Expr *record, Field *field) {
    Expr *expr = expr_over(arena, EXPR_MEMBER, field->type, EXPRS(arena, record));
    expr->field = field;
    return expr;
}

Expr *expr_call(Arena *arena, Function *function, Exprs arguments) {
    Expr *expr = expr_over(arena, EXPR_CALL, function->result, arguments);
    expr->function = function;
    return expr;
}

Expr *expr_builtin(Arena *arena, const char *name, const Type *result, Exprs arguments) {
    Expr *expr = expr_over(arena, EXPR_BUILTIN, result, arguments);
    expr->text = name;
    expr->builtin = builtin_named(name);
    return expr;
}

Stmt *stmt_new(Arena *arena, StmtKind kind) {
    Stmt *stmt = ARENA_NEW(arena, Stmt);
    stmt->kind = kind;
    return stmt;
}

static Stmt *stmt_with_expr(Arena *arena, StmtKind kind, Expr *expr) {
    Stmt *stmt = stmt_new(arena, kind);
    stmt->expr = expr;
    return stmt;
}

static Stmt *stmt_with_label(Arena *arena, StmtKind kind, Label *label) {
    Stmt *stmt = stmt_new(arena, kind);
    stmt->label = label;
    return stmt;
}

Stmt *stmt_block(Arena *arena) {
    return stmt_new(arena, STMT_BLOCK);
}

Stmt *stmt_declare(Arena *arena, Variable *variable, Expr *initializer) {
    Stmt *stmt = stmt_with_expr(arena, STMT_DECLARE, initializer);
    stmt->variable = variable;
    return stmt;
}

Stmt *stmt_expr(Arena *arena, Expr *expr) {
    return stmt_with_expr(arena, STMT_EXPR, expr);
}

Stmt *stmt_assign(Arena *arena, Variable *variable, Expr *value) {
    return stmt_expr(arena, expr_assign(arena, expr_variable(arena, variable), value));
}

Stmt *stmt_as_block(Arena *arena, Stmt *stmt) {
    if (!stmt || stmt->kind == STMT_BLOCK)
        return stmt;
    Stmt *block = stmt_block(arena);
    block_append(arena, block, stmt);
    return block;
}

Stmt *stmt_if(Arena *arena, Expr *condition, Stmt *body, Stmt *otherwise) {
    Stmt *stmt = stmt_with_expr(arena, STMT_IF, condition);
    stmt->body = stmt_as_block(arena, body);
    stmt->otherwise = stmt_as_block(arena, otherwise);
    return stmt;
}

Stmt *stmt_loop(Arena *arena, Expr *condition, Stmt *body) {
    Stmt *stmt = stmt_with_expr(arena, STMT_LOOP, condition);
    stmt->body = stmt_as_block(arena, body);
    return stmt;
}

Stmt *stmt_return(Arena *arena, Expr *value) {
    return stmt_with_expr(arena, STMT_RETURN, value);
}

Stmt *stmt_goto(Arena *arena, Label *label) {
    return stmt_with_label(arena, STMT_GOTO, label);
}

Stmt *stmt_label(Arena *arena, Label *label) {
    return stmt_with_label(arena, STMT_LABEL, label);
}

void block_append(Arena *arena, Stmt *block, Stmt *stmt) {
    VECTOR_PUSH(arena, &block->children, stmt);
}

void block_prepend(Arena *arena, Stmt *block, Stmt *stmt) {
    Stmts old = block->children;
    block->children = (Stmts){0};
    block_append(arena, block, stmt);
    FOR_EACH (child, old)
        block_append(arena, block, *child);
}

void stmt_move_comment(Stmt *to, Stmt *from) {
    to->comment = from->comment;
    to->trailing = from->trailing;
    to->follows_blank_line = from->follows_blank_line;
    from->comment = from->trailing = NULL;
    from->follows_blank_line = false;
}
