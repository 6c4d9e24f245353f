// Writes the inferred spaces into the types, and converts a pointer where it changes space.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/spaces/spaces.h"

typedef struct {
    Spaces *spaces;
    Arena *arena;
    Map *placed; // variables and records
    Function *function;
} Placer;

static const char *const space_words[] = {"", "global", "local", "private", "constant", "generic"};

// A pointer that is only ever null may be in any space.
static Space settled(Space space) {
    return space == SPACE_UNKNOWN ? SPACE_GLOBAL : space;
}

static bool is_first_visit(Placer *placer, const void *entity) {
    if (map_get_pointer(placer->placed, entity))
        return false;
    map_put_pointer(placer->arena, placer->placed, entity, entity);
    return true;
}

static const Type *place_type(Placer *placer, const Type *type, Space space) {
    if (type->kind == TYPE_RECORD && is_first_visit(placer, type->record))
        FOR_EACH (field, type->record->fields)
            (*field)->type = place_type(placer, (*field)->type, *spaces_slot(placer->spaces, *field));
    if (!type->element)
        return type;
    Type *copy = arena_copy(placer->arena, type, sizeof *type);
    copy->element =
        place_type(placer, type->element, type->kind == TYPE_ARRAY ? space : placer->spaces->common);
    if (type->kind == TYPE_POINTER)
        copy->space = settled(space);
    return copy;
}

static const Type *place_variable(Placer *placer, Variable *variable) {
    bool has_slot = variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_RUNTIME;
    if (is_first_visit(placer, variable))
        variable->type =
            place_type(placer, variable->type, *spaces_slot(placer->spaces, has_slot ? variable : NULL));
    return variable->type;
}

static Expr *number_of(Arena *arena, Expr *pointer) {
    const Type *number = type_scalar(TYPE_U64);
    Space space = pointer->type->space;
    Expr *address = expr_cast(arena, number, pointer);
    if (space == SPACE_GLOBAL || space == SPACE_GENERIC)
        return address;
    uint64_t tag = space - SPACE_GLOBAL;
    if (pointer->kind == EXPR_ADDRESS || pointer->kind == EXPR_DECAY) {
        Expr *bits = expr_ulong(arena, tag << 62);
        bits->text = "0x";
        return expr_binary(arena, OP_BIT_OR, address, bits);
    }
    return expr_builtin(arena, arena_printf(arena, "cu_tag_%s", space_words[space]), number,
                        EXPRS(arena, pointer));
}

static Expr *pointer_from(Arena *arena, const Type *type, Expr *number) {
    number = expr_cast(arena, type_scalar(TYPE_U64), number);
    if (type->space == SPACE_GLOBAL || type->space == SPACE_GENERIC)
        return expr_cast(arena, type, number);
    const Type *any = type_in_space(arena, type_pointer(arena, type_scalar(TYPE_VOID), 0), type->space);
    const char *name = arena_printf(arena, "cu_untag_%s", space_words[type->space]);
    return expr_cast(arena, type, expr_builtin(arena, name, any, EXPRS(arena, number)));
}

static void convert(Placer *placer, Expr *value, const Type *type) {
    Arena *arena = placer->arena;
    if (value->kind == EXPR_AGGREGATE && type->kind == TYPE_ARRAY) {
        value->type = type;
        FOR_EACH (element, value->operands)
            convert(placer, *element, type->element);
    }
    if (type->kind != TYPE_POINTER || value->type->kind != TYPE_POINTER || value->type->space == type->space)
        return;
    if (value->kind == EXPR_INTEGER)
        value->type = type;
    else
        *value = *pointer_from(arena, type, number_of(arena, expr_detach(arena, value)));
}

static void bring_together(Placer *placer, Expr *a, Expr *b) {
    if (a->type->kind != TYPE_POINTER || b->type->kind != TYPE_POINTER)
        return;
    Space space = a->kind == EXPR_INTEGER   ? b->type->space
                  : b->kind == EXPR_INTEGER ? a->type->space
                                            : space_join(a->type->space, b->type->space);
    convert(placer, a, type_in_space(placer->arena, a->type, space));
    convert(placer, b, type_in_space(placer->arena, b->type, space));
}

static void place_cast(Placer *placer, Expr *cast) {
    Arena *arena = placer->arena;
    Expr *value = operand(cast, 0);
    bool from_pointer = value->type->kind == TYPE_POINTER;
    if (cast->type->kind == TYPE_POINTER && from_pointer)
        cast->type = type_in_space(arena, cast->type, value->type->space);
    else if (cast->type->kind == TYPE_POINTER)
        *cast = *pointer_from(arena, cast->type, value);
    else if (from_pointer && cast->type->kind > TYPE_BOOL)
        *cast = *expr_cast(arena, cast->type, number_of(arena, value));
}

static void place_call(Placer *placer, Expr *call) {
    Instance *callee = map_get_pointer(&placer->spaces->callees, call);
    spaces_place(placer->spaces, placer->placed, callee);
    call->function = callee->function;
    call->type = callee->function->result;
    for (size_t i = 0; i < call->operands.count; i++)
        convert(placer, operand(call, i), callee->function->parameters.items[i]->type);
}

static void place_space_query(Arena *arena, Expr *call) {
    Expr *pointer = operand(call, 0);
    Expr *tag = pointer->type->space == SPACE_GENERIC
                    ? expr_binary(arena, OP_SHIFT_RIGHT, number_of(arena, pointer), expr_int(arena, 62))
                    : expr_binary(arena, OP_COMMA, pointer,
                                  expr_int(arena, (int)pointer->type->space - SPACE_GLOBAL));
    *call = *expr_cast(arena, call->type, tag);
}

static const Type *pointer_to(Placer *placer, const Expr *expr, const Type *element) {
    const Type *pointer = type_pointer(placer->arena, element, expr->type->qualifiers);
    return type_in_space(placer->arena, pointer, lvalue_space(operand(expr, 0)));
}

static void place_expr(Expr *expr, void *data) {
    Placer *placer = data;
    expr->type = place_type(placer, expr->type, expr->type->space);
    switch (expr->kind) {
    case EXPR_VARIABLE:
        expr->type = place_variable(placer, expr->variable);
        break;
    case EXPR_MEMBER:
        expr->type = expr->field->type;
        break;
    case EXPR_INDEX:
    case EXPR_DEREFERENCE:
        expr->type = operand(expr, 0)->type->element;
        break;
    case EXPR_ADDRESS:
        expr->type = pointer_to(placer, expr, operand(expr, 0)->type);
        break;
    case EXPR_DECAY:
        expr->type = pointer_to(placer, expr, operand(expr, 0)->type->element);
        break;
    case EXPR_ASSIGN:
        convert(placer, operand(expr, 1), operand(expr, 0)->type);
        break;
    case EXPR_BINARY:
        if (expr->op < OP_AND)
            bring_together(placer, operand(expr, 0), operand(expr, 1));
        break;
    case EXPR_CONDITIONAL:
        convert(placer, operand(expr, 1), expr->type);
        convert(placer, operand(expr, 2), expr->type);
        break;
    case EXPR_CAST:
        place_cast(placer, expr);
        break;
    case EXPR_CALL:
        place_call(placer, expr);
        break;
    case EXPR_AGGREGATE:
        for (size_t i = 0; expr->type->record && i < expr->operands.count; i++)
            convert(placer, operand(expr, i), expr->type->record->fields.items[i]->type);
        break;
    default:
        if (expr_is_builtin(expr, BUILTIN_SPACE_OF))
            place_space_query(placer->arena, expr);
        break;
    }
}

static void place_stmt(Stmt *stmt, void *data) {
    Placer *placer = data;
    if (stmt->kind != STMT_DECLARE && stmt->kind != STMT_RETURN)
        return;
    const Type *type =
        stmt->kind == STMT_DECLARE ? place_variable(placer, stmt->variable) : placer->function->result;
    if (stmt->expr)
        convert(placer, stmt->expr, type);
}

// The host passes a global pointer, whatever else the kernel goes on to keep in the variable.
static void receive_as_global(Placer *placer, Variable **parameter) {
    Arena *arena = placer->arena;
    Variable *local = *parameter;
    *parameter = variable_new(arena, arena_printf(arena, "%s_argument", local->name),
                              type_in_space(arena, local->type, SPACE_GLOBAL));
    Expr *value = expr_variable(arena, *parameter);
    convert(placer, value, local->type);
    block_prepend(arena, placer->function->body, stmt_declare(arena, local, value));
}

void spaces_place(Spaces *spaces, Map *placed, Instance *instance) {
    if (instance->is_placed)
        return;
    instance->is_placed = true;
    Instances *versions = map_get_pointer(&spaces->versions, instance->original);
    if (!versions)
        map_put_pointer(spaces->arena, &spaces->versions, instance->original,
                        versions = ARENA_NEW(spaces->arena, Instances));
    VECTOR_PUSH(spaces->arena, versions, instance);
    Function *function = instance->function;
    Placer placer = {spaces, spaces->arena, placed, function};
    function->result = place_type(&placer, function->result, instance->result);
    FOR_EACH (parameter, function->parameters)
        place_variable(&placer, *parameter);
    walk_exprs(function->body, place_expr, &placer);
    walk_stmts(function->body, place_stmt, &placer);
    FOR_EACH (parameter, function->parameters)
        if (function->is_kernel && (*parameter)->type->space > SPACE_GLOBAL)
            receive_as_global(&placer, parameter);
}

static bool differ_in_parameter(const Instances *versions, size_t index) {
    FOR_EACH (version, *versions)
        if ((*version)->function->parameters.items[index]->type->space !=
            versions->items[0]->function->parameters.items[index]->type->space)
            return true;
    return false;
}

void spaces_name_versions(Spaces *spaces, Functions originals) {
    FOR_EACH (original, originals) {
        const Instances *versions = map_get_pointer(&spaces->versions, *original);
        for (size_t i = 0; versions && i < (*original)->parameters.count; i++) {
            if (!differ_in_parameter(versions, i))
                continue;
            FOR_EACH (version, *versions) {
                Function *function = (*version)->function;
                function->name = arena_printf(spaces->arena, "%s %s", function->name,
                                              space_words[function->parameters.items[i]->type->space]);
            }
        }
    }
}
