// Conversions, temporaries and the binding of references.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

// Converting a literal at once keeps doubles out of code that only writes `float x = 0.5`.
static Expr *convert_literal(Arena *arena, const Type *type, const Expr *value) {
    if (value->kind == EXPR_FLOAT && type_is_float(type)) {
        Expr *converted = expr_float(arena, type, value->real);
        converted->name = value->name;
        return converted;
    }
    if (value->kind == EXPR_UNARY && value->op == OP_NEGATE && operand(value, 0)->kind == EXPR_FLOAT &&
        type_is_float(type))
        return expr_unary(arena, OP_NEGATE, convert_literal(arena, type, operand(value, 0)));
    return NULL;
}

static Expr *convert_as(SourceImporter *importer, const Type *type, Expr *value, bool is_explicit) {
    Arena *arena = importer->arena;
    if ((is_wide(importer, type) || is_wide(importer, value->type)) && !type_equal(type, value->type) &&
        type->kind != TYPE_VOID)
        return convert_wide(importer, type, value);
    if (value->type->kind == TYPE_ARRAY && type->kind == TYPE_RECORD)
        return make_initializer_list(importer, type, value);
    if (value->type->kind == TYPE_ARRAY && type->kind != TYPE_ARRAY && type->kind != TYPE_VOID)
        value = expr_decay(arena, as_lvalue(importer, value));
    if (type->kind == TYPE_RECORD && value->type->kind == TYPE_RECORD && !type_equal(type, value->type))
        return select_base(importer, value, type);
    Expr *moved = type->kind == TYPE_POINTER && value->type->kind == TYPE_POINTER
                      ? convert_class_pointer(importer, type, value, true)
                      : NULL;
    if (moved)
        return moved;
    if (!type_equal(type, value->type) && type->kind != TYPE_VOID) {
        if (!type_is_scalar(type) || !type_is_scalar(value->type))
            decline(importer, importer->place, "a conversion between classes or arrays");
        Expr *literal = convert_literal(arena, type, value);
        if (literal)
            return literal;
        if (type_is_float(value->type) && type_is_integer(type))
            return builtin_float_to_integer(arena, type, value);
    }
    return is_explicit ? expr_cast(arena, type, value) : expr_convert(arena, type, value);
}

Expr *convert(SourceImporter *importer, const Type *type, Expr *value) {
    return convert_as(importer, type, value, false);
}

Expr *convert_explicitly(SourceImporter *importer, const Type *type, Expr *value) {
    return convert_as(importer, type, value, true);
}

Expr *mark_as_copy(SourceImporter *importer, Expr *value) {
    map_put_pointer(importer->arena, &importer->copies, value, value);
    return value;
}

bool is_copy(const SourceImporter *importer, const Expr *value) {
    return map_get_pointer(&importer->copies, value) != NULL;
}

Variable *new_temporary(SourceImporter *importer, const Type *type) {
    if (!importer->frame)
        decline(importer, importer->place, "an initializer that is not a plain constant");
    Variable *temporary = variable_new(importer->arena, TEMPORARY, type);
    block_append(importer->arena, importer->frame->block, stmt_declare(importer->arena, temporary, NULL));
    return temporary;
}

Expr *keep_value(SourceImporter *importer, Expr *value, Stmt *block) {
    Variable *kept = new_temporary(importer, value->type);
    block_append(importer->arena, block, stmt_assign(importer->arena, kept, value));
    return expr_variable(importer->arena, kept);
}

// Whether C++ would call it an lvalue. C does not for a conditional, a comma or an assignment.
static bool designates_object(const SourceImporter *importer, const Expr *value) {
    if (is_copy(importer, value))
        return false;
    if (map_get_pointer(&importer->constants, value))
        return true;
    if (value->kind == EXPR_CONDITIONAL)
        return designates_object(importer, operand(value, 1)) &&
               designates_object(importer, operand(value, 2));
    if (value->kind == EXPR_BINARY && value->op == OP_COMMA)
        return designates_object(importer, operand(value, 1));
    if (value->kind == EXPR_MEMBER)
        return designates_object(importer, operand(value, 0));
    if (expr_is_store(value))
        return value->kind != EXPR_UNARY || value->op < OP_POST_INCREMENT;
    return expr_is_lvalue(value);
}

static Expr *sequence(Arena *arena, Expr *first, Expr *second) {
    return expr_binary(arena, OP_COMMA, first, second);
}

static Expr *address_after_store(SourceImporter *importer, Expr *store) {
    Arena *arena = importer->arena;
    Expr *target = operand(store, 0);
    if (target->kind == EXPR_VARIABLE)
        return sequence(arena, store, expr_address(arena, expr_clone(arena, target)));
    Expr *address = expr_address(arena, target);
    Variable *saved = new_temporary(importer, address->type);
    store->operands.items[0] = expr_dereference(arena, expr_variable(arena, saved));
    Expr *save = expr_assign(arena, expr_variable(arena, saved), address);
    if (store->operands.count > 1 && (expr_has_effects(address) || expr_has_effects(operand(store, 1)))) {
        Variable *value = new_temporary(importer, operand(store, 1)->type); // the right side comes first
        save = sequence(arena, expr_assign(arena, expr_variable(arena, value), operand(store, 1)), save);
        store->operands.items[1] = expr_variable(arena, value);
    }
    return sequence(arena, sequence(arena, save, store), expr_variable(arena, saved));
}

static Expr *address_of_either(SourceImporter *importer, Expr *conditional) {
    Arena *arena = importer->arena;
    Expr *then = address_of(importer, operand(conditional, 1));
    Expr *otherwise = address_of(importer, operand(conditional, 2));
    const Type *type =
        type_pointer(arena, conditional->type, then->type->qualifiers | otherwise->type->qualifiers);
    return expr_conditional(arena, operand(conditional, 0), expr_convert(arena, type, then),
                            expr_convert(arena, type, otherwise));
}

Expr *address_of(SourceImporter *importer, Expr *value) {
    Arena *arena = importer->arena;
    if (!designates_object(importer, value)) {
        // A base is not copied out of its object, which its methods may convert it to.
        if (value->kind == EXPR_MEMBER && !is_copy(importer, value) &&
            (value->type->kind == TYPE_ARRAY || value->field->is_base))
            return expr_address(arena,
                                expr_member(arena, as_lvalue(importer, operand(value, 0)), value->field));
        if (value->type->kind == TYPE_ARRAY)
            decline(importer, importer->place, "a temporary array");
        Variable *temporary = new_temporary(importer, value->type);
        return address_after_store(importer, expr_assign(arena, expr_variable(arena, temporary), value));
    }
    if (map_get_pointer(&importer->constants, value))
        return expr_address(arena, constant_object(importer, value));
    if (expr_is_lvalue(value))
        return expr_address(arena, value);
    if (value->kind == EXPR_MEMBER)
        return expr_address(arena, expr_member(arena, as_lvalue(importer, operand(value, 0)), value->field));
    if (value->kind == EXPR_CONDITIONAL)
        return address_of_either(importer, value);
    if (expr_is_store(value))
        return address_after_store(importer, value);
    return sequence(arena, operand(value, 0), address_of(importer, operand(value, 1)));
}

Expr *as_lvalue(SourceImporter *importer, Expr *value) {
    if (expr_is_lvalue(value) && designates_object(importer, value))
        return value;
    return expr_dereference(importer->arena, address_of(importer, value));
}

Expr *as_target(SourceImporter *importer, Expr *value) {
    if (!designates_object(importer, value))
        decline(importer, importer->place, "a store to a bit-field that an operator gives");
    return as_lvalue(importer, value);
}

Expr *import_bound(SourceImporter *importer, CXType type, CXCursor value) {
    if (!is_reference_type(type))
        return import_initializer(importer, type, value);
    const Type *pointer = import_type(importer, type);
    Expr *referent = import_expr(importer, value);
    if ((type_is_scalar(pointer->element) || is_wide(importer, pointer->element) ||
         holds_as_base(importer, referent->type, pointer->element)) &&
        !type_equal(pointer->element, referent->type))
        referent = convert(importer, pointer->element, referent);
    if (referent->kind == EXPR_CAST && type_equal(referent->type, operand(referent, 0)->type))
        referent = operand(referent, 0); // only a pointer's qualifiers differ: it is the same object
    return expr_convert(importer->arena, pointer, address_of(importer, referent));
}
