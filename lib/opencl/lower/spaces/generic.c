// Turns each pointer that may be in more than one space into a number, and each access through it into a
// call. Leaves: no pointer in SPACE_GENERIC, and no atomic built-in on private memory.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/spaces/access.h"
#include "opencl/lower/spaces/spaces.h"
#include "opencl/passes.h"

typedef struct {
    Arena *arena;
    Accessors accessors;
    Map records;
    Variables temporaries; // of the current function
} Lowering;

static Expr *lower(Lowering *lowering, Expr *expr);

static bool is_generic(const Type *type) {
    return type->space == SPACE_GENERIC;
}

static const Type *lower_type(Lowering *lowering, const Type *type) {
    if (type->kind == TYPE_RECORD && !map_get_pointer(&lowering->records, type->record)) {
        map_put_pointer(lowering->arena, &lowering->records, type->record, type);
        FOR_EACH (field, type->record->fields)
            (*field)->type = lower_type(lowering, (*field)->type);
    }
    if (is_generic(type))
        return type_scalar(TYPE_U64);
    const Type *element = type->element ? lower_type(lowering, type->element) : NULL;
    if (element == type->element)
        return type;
    Type *copy = arena_copy(lowering->arena, type, sizeof *type);
    copy->element = element;
    return copy;
}

static Expr *scaled(Arena *arena, Expr *index, const Type *element) {
    Expr *count = expr_cast(arena, type_scalar(TYPE_U64), index);
    return type_size(element) == 1
               ? count
               : expr_binary(arena, OP_MULTIPLY, count, expr_ulong(arena, type_size(element)));
}

static Expr *address_of(Lowering *lowering, Expr *lvalue) {
    Arena *arena = lowering->arena;
    if (lvalue->kind == EXPR_MEMBER) {
        Expr *record = address_of(lowering, operand(lvalue, 0));
        return lvalue->field->offset
                   ? expr_binary(arena, OP_ADD, record, expr_ulong(arena, lvalue->field->offset))
                   : record;
    }
    Expr *base = lower(lowering, operand(lvalue, 0));
    if (lvalue->kind == EXPR_DEREFERENCE)
        return base;
    return expr_binary(arena, OP_ADD, base, scaled(arena, lower(lowering, operand(lvalue, 1)), lvalue->type));
}

static Variable *temporary(Lowering *lowering, const char *name, const Type *type) {
    Variable *variable = variable_new(lowering->arena, name, type);
    VECTOR_PUSH(lowering->arena, &lowering->temporaries, variable);
    return variable;
}

static Expr *then(Arena *arena, Variable *variable, Expr *value, Expr *rest) {
    return expr_binary(arena, OP_COMMA, expr_assign(arena, expr_variable(arena, variable), value), rest);
}

static bool is_postfix(const Expr *store) {
    return store->kind == EXPR_UNARY && store->op >= OP_POST_INCREMENT;
}

// The same update of another target, which has the lowered type.
static Expr *update_of(Lowering *lowering, const Expr *store, Expr *target) {
    Arena *arena = lowering->arena;
    if (!is_generic(store->type))
        return store->kind == EXPR_UNARY
                   ? expr_unary(arena, store->op, target)
                   : expr_update(arena, store->op, target, lower(lowering, operand(store, 1)));
    if (store->kind == EXPR_UPDATE)
        return expr_update(arena, store->op, target,
                           scaled(arena, lower(lowering, operand(store, 1)), store->type->element));
    bool rises = store->op == OP_PRE_INCREMENT || store->op == OP_POST_INCREMENT;
    uint64_t size = type_size(store->type->element);
    Expr *update = expr_update(arena, rises ? OP_ADD : OP_SUBTRACT, target, expr_ulong(arena, size));
    return is_postfix(store)
               ? expr_binary(arena, rises ? OP_SUBTRACT : OP_ADD, update, expr_ulong(arena, size))
               : update;
}

static Expr *lower_store(Lowering *lowering, Expr *store) {
    Arena *arena = lowering->arena;
    Expr *target = operand(store, 0);
    unsigned qualifiers = expr_qualifiers(target);
    const Type *type = lower_type(lowering, target->type);
    if (store->kind == EXPR_ASSIGN)
        return access_store(&lowering->accessors, qualifiers, address_of(lowering, target),
                            lower(lowering, operand(store, 1)));
    Variable *address = temporary(lowering, "address", type_scalar(TYPE_U64));
    Variable *value = temporary(lowering, "value", type);
    Variable *result = temporary(lowering, "result", type);
    Expr *steps = access_store(&lowering->accessors, qualifiers, expr_variable(arena, address),
                               expr_variable(arena, value));
    steps = expr_binary(arena, OP_COMMA, steps, expr_variable(arena, result));
    steps = then(arena, result, update_of(lowering, store, expr_variable(arena, value)), steps);
    steps = then(arena, value,
                 access_load(&lowering->accessors, type, qualifiers, expr_variable(arena, address)), steps);
    return then(arena, address, address_of(lowering, target), steps);
}

static Expr *lower_arithmetic(Lowering *lowering, Expr *expr) {
    Arena *arena = lowering->arena;
    const Type *element = operand(expr, 0)->type->element;
    bool is_difference = operand(expr, 1)->type->kind == TYPE_POINTER;
    Expr *left = lower(lowering, operand(expr, 0));
    Expr *right = lower(lowering, operand(expr, 1));
    if (!is_difference)
        return expr_binary(arena, expr->op, left, scaled(arena, right, element));
    Expr *bytes = expr_cast(arena, expr->type, expr_binary(arena, OP_SUBTRACT, left, right));
    return expr_binary(arena, OP_DIVIDE, bytes, expr_integer(arena, expr->type, type_size(element)));
}

static Expr *lower_operands(Lowering *lowering, Expr *expr) {
    const Type *pointer = NULL;
    size_t pointer_index = 0;
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (operand(expr, i)->type->kind == TYPE_POINTER) {
            pointer = operand(expr, i)->type;
            pointer_index = i;
        }
        expr->operands.items[i] = lower(lowering, operand(expr, i));
    }
    expr->type = lower_type(lowering, expr->type);
    if (expr->kind == EXPR_VARIABLE)
        expr->variable->type = lower_type(lowering, expr->variable->type);
    if (expr->kind == EXPR_BUILTIN && pointer && is_generic(pointer))
        return access_builtin(&lowering->accessors, expr, pointer_index, pointer->element);
    if (builtin_is_atomic(expr) && pointer && pointer->space == SPACE_PRIVATE)
        return access_private_atomic(&lowering->accessors, expr);
    bool does_nothing =
        expr->kind == EXPR_CAST && expr->type->kind == TYPE_U64 && operand(expr, 0)->type->kind == TYPE_U64;
    return does_nothing ? operand(expr, 0) : expr;
}

static Expr *lower(Lowering *lowering, Expr *expr) {
    if (!expr)
        return NULL;
    if (lvalue_space(expr) == SPACE_GENERIC)
        return access_load(&lowering->accessors, lower_type(lowering, expr->type), expr_qualifiers(expr),
                           address_of(lowering, expr));
    if ((expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY) && is_generic(expr->type))
        return address_of(lowering, operand(expr, 0));
    if (expr_is_store(expr) && lvalue_space(operand(expr, 0)) == SPACE_GENERIC)
        return lower_store(lowering, expr);
    if (expr_is_store(expr) && expr->kind != EXPR_ASSIGN && is_generic(expr->type))
        return update_of(lowering, expr, lower(lowering, operand(expr, 0)));
    if (expr->kind == EXPR_BINARY && expr->op <= OP_SUBTRACT && is_generic(operand(expr, 0)->type))
        return lower_arithmetic(lowering, expr);
    return lower_operands(lowering, expr);
}

static void lower_stmt(Stmt *stmt, void *data) {
    Lowering *lowering = data;
    stmt->expr = lower(lowering, stmt->expr);
    stmt->step = lower(lowering, stmt->step);
    if (stmt->kind == STMT_DECLARE)
        stmt->variable->type = lower_type(lowering, stmt->variable->type);
}

void lower_generic_pointers(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Arena *arena = tree->arena;
    Lowering lowering = {.arena = arena, .accessors = {.arena = arena}};
    Functions functions = tree_functions(tree);
    FOR_EACH (entry, functions) {
        Function *function = *entry;
        function->result = lower_type(&lowering, function->result);
        FOR_EACH (parameter, function->parameters)
            (*parameter)->type = lower_type(&lowering, (*parameter)->type);
        lowering.temporaries.count = 0;
        walk_stmts(function->body, lower_stmt, &lowering);
        FOR_EACH (variable, lowering.temporaries)
            block_prepend(arena, function->body, stmt_declare(arena, *variable, NULL));
    }
}
