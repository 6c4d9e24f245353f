// Works out the spaces, by raising slots until none changes.
// Needs: no recursion. Leaves: no pointer in SPACE_UNKNOWN.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/spaces/spaces.h"
#include "opencl/passes.h"

#include <string.h>

typedef struct {
    Spaces *spaces;
    Instance *instance;
} Visit;

static void visit_instance(Spaces *spaces, Instance *instance);

Space space_join(Space a, Space b) {
    if (a == SPACE_UNKNOWN || a == b)
        return b;
    return b == SPACE_UNKNOWN ? a : SPACE_GENERIC;
}

static void raise_slot(Spaces *spaces, Space *slot, Space space) {
    spaces->changed |= space_join(*slot, space) != *slot;
    *slot = space_join(*slot, space);
}

Space *spaces_slot(Spaces *spaces, const void *variable_or_field) {
    if (!variable_or_field || map_get_pointer(&spaces->escaped, variable_or_field))
        return &spaces->common;
    Space *slot = map_get_pointer(&spaces->slots, variable_or_field);
    if (!slot)
        map_put_pointer(spaces->arena, &spaces->slots, variable_or_field,
                        slot = ARENA_NEW(spaces->arena, Space));
    return slot;
}

// The variable or field that an lvalue is, or is an element of. NULL behind a pointer.
static const void *owner_of(const Expr *lvalue) {
    while ((lvalue->kind == EXPR_INDEX || lvalue->kind == EXPR_DEREFERENCE) &&
           operand(lvalue, 0)->kind == EXPR_DECAY)
        lvalue = operand(operand(lvalue, 0), 0);
    if (lvalue->kind == EXPR_VARIABLE)
        return lvalue->variable->storage == STORAGE_AUTOMATIC || lvalue->variable->storage == STORAGE_RUNTIME
                   ? lvalue->variable
                   : NULL;
    return lvalue->kind == EXPR_MEMBER ? lvalue->field : NULL;
}

const Expr *number_origin(const Expr *number) {
    if (number->kind == EXPR_CAST && type_size(number->type) == 8)
        return operand(number, 0)->type->kind == TYPE_POINTER ? operand(number, 0)
                                                              : number_origin(operand(number, 0));
    if (number->kind != EXPR_BINARY || number->op > OP_BIT_OR)
        return NULL;
    const Expr *left = number_origin(operand(number, 0));
    const Expr *right = number_origin(operand(number, 1));
    return left && right ? NULL : left ? left : right;
}

static void escape(Spaces *spaces, const void *owner) {
    if (!owner || map_get_pointer(&spaces->escaped, owner))
        return;
    raise_slot(spaces, &spaces->common, *spaces_slot(spaces, owner));
    map_put_pointer(spaces->arena, &spaces->escaped, owner, owner);
    spaces->changed = true;
}

static void note_escape(Expr *lvalue, void *spaces) {
    if (type_innermost(lvalue->type)->kind == TYPE_POINTER)
        escape(spaces, owner_of(lvalue));
}

// The type's bytes are also reached as another type, so its pointers must all have the common form.
static void expose(Spaces *spaces, const Type *type) {
    for (; type->element; type = type->element)
        spaces->pointers_come_from_numbers |= type->kind == TYPE_POINTER;
    if (type->kind != TYPE_RECORD || map_get_pointer(&spaces->escaped, type->record))
        return;
    map_put_pointer(spaces->arena, &spaces->escaped, type->record, type);
    FOR_EACH (field, type->record->fields) {
        escape(spaces, *field);
        expose(spaces, (*field)->type);
    }
}

// The host may have written the object.
static void seed_with_global(Spaces *spaces, const void *owner, const Type *type) {
    type = type_innermost(type);
    if (type->kind == TYPE_POINTER)
        raise_slot(spaces, spaces_slot(spaces, owner), SPACE_GLOBAL);
    else if (type->kind == TYPE_RECORD)
        FOR_EACH (field, type->record->fields)
            seed_with_global(spaces, *field, (*field)->type);
}

static void store(Spaces *spaces, const void *owner, const Expr *value) {
    if (value->type->kind == TYPE_POINTER)
        raise_slot(spaces, spaces_slot(spaces, owner), value->type->space);
    else if (value->kind == EXPR_AGGREGATE && value->type->kind == TYPE_ARRAY)
        FOR_EACH (element, value->operands)
            store(spaces, owner, *element);
}

static Instance *new_instance(Spaces *spaces, Function *function) {
    Instance *instance = ARENA_NEW(spaces->arena, Instance);
    instance->function = function;
    walk_escapes(function->body, note_escape, spaces);
    return instance;
}

static Space visit_call(Spaces *spaces, const Expr *call) {
    Arena *arena = spaces->arena;
    size_t size = sizeof(Function *) + call->operands.count;
    unsigned char *key = arena_alloc(arena, size);
    memcpy(key, (const void *)&call->function, sizeof(Function *));
    for (size_t i = 0; i < call->operands.count; i++)
        key[sizeof(Function *) + i] = (unsigned char)operand(call, i)->type->space;
    Instance *callee = map_get_bytes(&spaces->instances, key, size);
    if (!callee) {
        callee = new_instance(spaces, function_clone(arena, call->function));
        callee->function->is_kernel = false;
        callee->original = call->function;
        map_put_bytes(arena, &spaces->instances, key, size, callee);
        for (size_t i = 0; i < call->operands.count; i++)
            store(spaces, callee->function->parameters.items[i], operand(call, i));
    }
    map_put_pointer(arena, &spaces->callees, call, callee);
    visit_instance(spaces, callee);
    return callee->result;
}

static bool differ_beyond_spaces(const Type *a, const Type *b) {
    a = type_innermost(a);
    b = type_innermost(b);
    if (a->kind == TYPE_POINTER && b->kind == TYPE_POINTER)
        return differ_beyond_spaces(a->element, b->element);
    return a->kind != b->kind || a->record != b->record;
}

static Space visit_cast(Visit *visit, const Expr *cast) {
    Spaces *spaces = visit->spaces;
    const Type *from = operand(cast, 0)->type;
    if (cast->type->kind != TYPE_POINTER) {
        if (from->kind == TYPE_POINTER && type_size(cast->type) == 8 && from->space > SPACE_GLOBAL) {
            spaces->changed |= !spaces->numbers_hold_other_spaces;
            spaces->numbers_hold_other_spaces = true;
        }
        return SPACE_UNKNOWN;
    }
    if (from->kind != TYPE_POINTER || differ_beyond_spaces(from, cast->type)) {
        expose(spaces, cast->type->element);
        expose(spaces, from->kind == TYPE_POINTER ? from->element : from);
    }
    const Expr *origin = from->kind == TYPE_POINTER ? operand(cast, 0) : number_origin(operand(cast, 0));
    if (origin)
        return origin->type->space;
    spaces->pointers_come_from_numbers = true;
    visit->instance->function->finds_addresses = true;
    return spaces->common;
}

static Space visit_lvalue(Visit *visit, const Expr *lvalue) {
    Spaces *spaces = visit->spaces;
    // Code from LLVM IR may reach one field through the address of another.
    if (lvalue->kind == EXPR_MEMBER &&
        (operand(lvalue, 0)->type->record->is_union || visit->instance->function->ignores_aliasing))
        expose(spaces, operand(lvalue, 0)->type);
    Space home = lvalue_space(lvalue);
    if ((home == SPACE_GLOBAL || home == SPACE_GENERIC) && type_holds(lvalue->type, TYPE_POINTER)) {
        seed_with_global(spaces, owner_of(lvalue), lvalue->type);
        visit->instance->function->finds_addresses = true;
    }
    return lvalue->type->kind == TYPE_POINTER ? *spaces_slot(spaces, owner_of(lvalue)) : SPACE_UNKNOWN;
}

static Space visit_aggregate(Spaces *spaces, const Expr *aggregate) {
    const Record *record = aggregate->type->record;
    for (size_t i = 0; record && i < aggregate->operands.count; i++)
        store(spaces, record->fields.items[i], operand(aggregate, i));
    return SPACE_UNKNOWN;
}

static Space space_of_value(Visit *visit, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE:
    case EXPR_MEMBER:
    case EXPR_INDEX:
    case EXPR_DEREFERENCE:
        return visit_lvalue(visit, expr);
    case EXPR_ADDRESS:
    case EXPR_DECAY:
        return lvalue_space(operand(expr, 0));
    case EXPR_ASSIGN:
        store(visit->spaces, owner_of(operand(expr, 0)), operand(expr, 1));
        return operand(expr, 0)->type->space;
    case EXPR_UNARY:
    case EXPR_UPDATE:
    case EXPR_BINARY:
        return operand(expr, expr->kind == EXPR_BINARY && expr->op == OP_COMMA)->type->space;
    case EXPR_CONDITIONAL:
        return space_join(operand(expr, 1)->type->space, operand(expr, 2)->type->space);
    case EXPR_CAST:
        return visit_cast(visit, expr);
    case EXPR_CALL:
        return visit_call(visit->spaces, expr);
    case EXPR_BUILTIN: // one that returns a pointer derives it from its first argument
        return expr->operands.count ? operand(expr, 0)->type->space : SPACE_UNKNOWN;
    case EXPR_AGGREGATE:
        return visit_aggregate(visit->spaces, expr);
    default:
        return expr->integer ? SPACE_GLOBAL : SPACE_UNKNOWN;
    }
}

static void visit_expr(Expr *expr, void *data) {
    Visit *visit = data;
    Space space = space_of_value(visit, expr);
    if (expr->type->kind == TYPE_POINTER)
        expr->type = type_in_space(visit->spaces->arena, expr->type, space);
}

static void visit_stmt(Stmt *stmt, void *data) {
    Visit *visit = data;
    if (stmt->kind == STMT_DECLARE && stmt->expr)
        store(visit->spaces, stmt->variable, stmt->expr);
    if (stmt->kind == STMT_RETURN && stmt->expr)
        raise_slot(visit->spaces, &visit->instance->result, stmt->expr->type->space);
}

static void visit_instance(Spaces *spaces, Instance *instance) {
    if (instance->round == spaces->round)
        return;
    instance->round = spaces->round;
    Visit visit = {spaces, instance};
    walk_exprs(instance->function->body, visit_expr, &visit);
    walk_stmts(instance->function->body, visit_stmt, &visit);
}

static Instance *kernel_instance(Spaces *spaces, const Function *kernel) {
    Instance *instance = new_instance(spaces, function_clone(spaces->arena, kernel));
    FOR_EACH (parameter, instance->function->parameters) {
        const Type *type = (*parameter)->type;
        seed_with_global(spaces, *parameter, type);
        instance->function->finds_addresses |= type->kind == TYPE_RECORD && type_holds(type, TYPE_POINTER);
    }
    return instance;
}

void infer_address_spaces(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Spaces spaces = {.tree = tree, .arena = tree->arena};
    *spaces_slot(&spaces, tree->context) = SPACE_GLOBAL;
    *spaces_slot(&spaces, tree->scratch) = SPACE_LOCAL;
    tree->context->type = type_in_space(tree->arena, tree->context->type, SPACE_GLOBAL);
    tree->scratch->type = type_in_space(tree->arena, tree->scratch->type, SPACE_LOCAL);
    Functions originals = tree_functions(tree);
    Instances kernels = {0};
    FOR_EACH (kernel, tree->kernels)
        VECTOR_PUSH(tree->arena, &kernels, kernel_instance(&spaces, *kernel));
    do {
        spaces.round++;
        spaces.changed = false;
        FOR_EACH (kernel, kernels)
            visit_instance(&spaces, *kernel);
        if (spaces.pointers_come_from_numbers)
            raise_slot(&spaces, &spaces.common,
                       spaces.numbers_hold_other_spaces ? SPACE_GENERIC : SPACE_GLOBAL);
    } while (spaces.changed);

    Map placed = {0};
    for (size_t i = 0; i < kernels.count; i++) {
        spaces_place(&spaces, &placed, kernels.items[i]);
        tree->kernels.items[i] = kernels.items[i]->function;
    }
    spaces_name_versions(&spaces, originals);
}
