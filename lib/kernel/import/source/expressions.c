// Operators, names and member access.
#include "kernel/import/source/importer.h"

static const struct {
    enum CXBinaryOperatorKind plain, assigning;
    Operator op;
} binary_operators[] = {
    {CXBinaryOperator_Add, CXBinaryOperator_AddAssign, OP_ADD},
    {CXBinaryOperator_Sub, CXBinaryOperator_SubAssign, OP_SUBTRACT},
    {CXBinaryOperator_Mul, CXBinaryOperator_MulAssign, OP_MULTIPLY},
    {CXBinaryOperator_Div, CXBinaryOperator_DivAssign, OP_DIVIDE},
    {CXBinaryOperator_Rem, CXBinaryOperator_RemAssign, OP_REMAINDER},
    {CXBinaryOperator_Shl, CXBinaryOperator_ShlAssign, OP_SHIFT_LEFT},
    {CXBinaryOperator_Shr, CXBinaryOperator_ShrAssign, OP_SHIFT_RIGHT},
    {CXBinaryOperator_And, CXBinaryOperator_AndAssign, OP_BIT_AND},
    {CXBinaryOperator_Or, CXBinaryOperator_OrAssign, OP_BIT_OR},
    {CXBinaryOperator_Xor, CXBinaryOperator_XorAssign, OP_BIT_XOR},
    {CXBinaryOperator_EQ, CXBinaryOperator_EQ, OP_EQUAL},
    {CXBinaryOperator_NE, CXBinaryOperator_NE, OP_NOT_EQUAL},
    {CXBinaryOperator_LT, CXBinaryOperator_LT, OP_LESS},
    {CXBinaryOperator_LE, CXBinaryOperator_LE, OP_LESS_EQUAL},
    {CXBinaryOperator_GT, CXBinaryOperator_GT, OP_GREATER},
    {CXBinaryOperator_GE, CXBinaryOperator_GE, OP_GREATER_EQUAL},
    {CXBinaryOperator_LAnd, CXBinaryOperator_LAnd, OP_AND},
    {CXBinaryOperator_LOr, CXBinaryOperator_LOr, OP_OR},
    {CXBinaryOperator_Comma, CXBinaryOperator_Comma, OP_COMMA},
};

static Cursors operands_of(SourceImporter *importer, CXCursor cursor, size_t count) {
    Cursors operands = expression_children(importer, cursor);
    if (operands.count != count)
        decline(importer, cursor, "an operator of an unusual shape");
    return operands;
}

Expr *import_condition(SourceImporter *importer, CXCursor cursor) {
    return convert(importer, type_scalar(TYPE_BOOL), import_expr(importer, cursor));
}

static Expr *import_binary(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    Cursors operands = operands_of(importer, cursor, 2);
    Expr *left = import_expr(importer, operands.items[0]);
    Expr *right = import_expr(importer, operands.items[1]);
    if (kind == CXBinaryOperator_Assign)
        return expr_assign(arena, as_lvalue(importer, left), convert(importer, left->type, right));
    for (size_t i = 0; i < COUNT_OF(binary_operators); i++) {
        Operator op = binary_operators[i].op;
        if (kind == binary_operators[i].plain) {
            bool pointer_second = op == OP_ADD && right->type->kind == TYPE_POINTER;
            return expr_binary(arena, op, pointer_second ? right : left, pointer_second ? left : right);
        }
        if (kind == binary_operators[i].assigning)
            return expr_update(arena, op, as_lvalue(importer, left), right);
    }
    decline(importer, cursor, "a pointer to a member, or a three-way comparison");
}

static Expr *import_unary(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    Expr *value = import_expr(importer, operands_of(importer, cursor, 1).items[0]);
    switch (clang_getCursorUnaryOperatorKind(cursor)) {
    case CXUnaryOperator_PostInc:
        return expr_unary(arena, OP_POST_INCREMENT, as_lvalue(importer, value));
    case CXUnaryOperator_PostDec:
        return expr_unary(arena, OP_POST_DECREMENT, as_lvalue(importer, value));
    case CXUnaryOperator_PreInc:
        return expr_unary(arena, OP_PRE_INCREMENT, as_lvalue(importer, value));
    case CXUnaryOperator_PreDec:
        return expr_unary(arena, OP_PRE_DECREMENT, as_lvalue(importer, value));
    case CXUnaryOperator_AddrOf:
        return address_of(importer, value);
    case CXUnaryOperator_Deref:
        return expr_dereference(arena, value);
    case CXUnaryOperator_Minus:
        return expr_unary(arena, OP_NEGATE, value);
    case CXUnaryOperator_Not:
        return expr_unary(arena, OP_COMPLEMENT, value);
    case CXUnaryOperator_LNot:
        return expr_unary(arena, OP_NOT, value);
    case CXUnaryOperator_Plus:
        return mark_as_copy(importer, value);
    case CXUnaryOperator_Extension:
        return value;
    default:
        decline(importer, cursor, "a complex-number operator");
    }
}

static Expr *import_conditional(SourceImporter *importer, CXCursor cursor) {
    Cursors operands = operands_of(importer, cursor, 3);
    Expr *condition = import_condition(importer, operands.items[0]);
    Expr *then = import_expr(importer, operands.items[1]);
    Expr *otherwise = import_expr(importer, operands.items[2]);
    if (then->type->kind == TYPE_ARRAY) { // C would decay each, where C++ keeps the array
        Expr *address = expr_conditional(importer->arena, condition, address_of(importer, then),
                                         address_of(importer, otherwise));
        return expr_dereference(importer->arena, address);
    }
    return expr_conditional(importer->arena, condition, then, convert(importer, then->type, otherwise));
}

static Expr *import_subscript(SourceImporter *importer, CXCursor cursor) {
    Cursors operands = operands_of(importer, cursor, 2);
    Expr *base = import_expr(importer, operands.items[0]);
    Expr *index = import_expr(importer, operands.items[1]);
    if (index->type->kind == TYPE_POINTER) {
        Expr *pointer = index;
        index = base;
        base = pointer;
    }
    if (base->type->kind != TYPE_POINTER)
        decline(importer, cursor, "a subscript of a temporary array");
    return expr_index(importer->arena, base, index);
}

Expr *import_this(SourceImporter *importer, CXCursor cursor) {
    Expr *captured = import_captured(importer, CAPTURED_THIS);
    if (captured)
        return captured->type->kind == TYPE_POINTER ? mark_as_copy(importer, captured)
                                                    : expr_address(importer->arena, captured);
    if (!importer->frame || !importer->frame->self || importer->frame->closure.kind != CXType_Invalid)
        decline(importer, cursor, "a member that has no object");
    return mark_as_copy(importer, expr_variable(importer->arena, importer->frame->self));
}

Expr *import_object(SourceImporter *importer, CXCursor member_reference) {
    Cursors operands = expression_children(importer, member_reference); // template arguments are among them
    Expr *object = operands.count ? import_expr(importer, operands.items[0]) : NULL;
    if (!object || (object->type->kind != TYPE_RECORD && object->type->kind != TYPE_POINTER))
        object = import_this(importer, member_reference);
    return object->type->kind == TYPE_POINTER ? expr_dereference(importer->arena, object) : object;
}

Expr *after_object(SourceImporter *importer, CXCursor member_reference, Expr *value) {
    Cursors operands = expression_children(importer, member_reference);
    if (member_reference.kind != CXCursor_MemberRefExpr || !operands.count)
        return value;
    Expr *object = import_expr(importer, operands.items[0]);
    if (!expr_has_effects(object))
        return value;
    object = expr_is_lvalue(object) ? expr_address(importer->arena, object) : object;
    return expr_binary(importer->arena, OP_COMMA, expr_cast(importer->arena, type_scalar(TYPE_VOID), object),
                       value);
}

// libclang leaves out the steps through unnamed structs and unions.
static Expr *find_member(Arena *arena, Expr *object, Field *wanted) {
    if (object->type->kind != TYPE_RECORD)
        return NULL;
    const Record *record = object->type->record;
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = record->fields.items[i];
        if (field == wanted && object->kind == EXPR_AGGREGATE && i < object->operands.count &&
            !record->is_union && type_is_scalar(field->type) && !expr_has_effects(object) &&
            !expr_is_lvalue(operand(object, i)))
            return operand(object, i); // threadIdx.x
        if (field == wanted)
            return expr_member(arena, object, field);
        Expr *nested = field->is_base || strcmp(field->name, "unnamed") == 0
                           ? find_member(arena, expr_member(arena, object, field), wanted)
                           : NULL;
        if (nested)
            return nested;
    }
    return NULL;
}

Expr *select_field(SourceImporter *importer, Expr *object, CXCursor field) {
    if (field.kind == CXCursor_CXXBaseSpecifier)
        return select_base(importer, object, import_cursor_type(importer, field));
    Expr *member =
        find_member(importer->arena, object, map_get_pointer(&importer->fields, cursor_identity(field)));
    if (!member)
        decline(importer, importer->place, "a member that is not its object's own");
    return member;
}

static Expr *import_name(SourceImporter *importer, CXCursor cursor) {
    CXCursor target = clang_getCursorReferenced(cursor);
    if (target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl)
        return import_variable_use(importer, cursor, target);
    Expr *constant = import_constant(importer, cursor);
    if (!constant) {
        import_cursor_type(importer, cursor); // which names the construct better, if it is the cause
        decline(importer, cursor, "a structured binding, variable template or address as template argument");
    }
    if (target.kind == CXCursor_EnumConstantDecl)
        constant->name = cursor_name(importer->arena, target);
    return constant;
}

static Expr *import_member(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    CXCursor field = clang_getCursorReferenced(cursor);
    if (field.kind != CXCursor_FieldDecl)
        return after_object(importer, cursor, import_name(importer, cursor));
    Expr *object = import_object(importer, cursor);
    if (clang_CXXField_isMutable(field))
        object = expr_dereference(
            arena, expr_cast(arena, type_pointer(arena, object->type, 0), address_of(importer, object)));
    Expr *member = select_field(importer, object, field);
    return is_reference_type(clang_getCursorType(field)) ? expr_dereference(arena, member) : member;
}

static Expr *import_last_child(SourceImporter *importer, CXCursor cursor) {
    Cursors operands = expression_children(importer, cursor);
    if (!operands.count)
        decline(importer, cursor, "an expression that libclang does not show");
    return import_expr(importer, operands.items[operands.count - 1]);
}

static Expr *import_null(SourceImporter *importer, CXCursor cursor) {
    return expr_zero(importer->arena, import_cursor_type(importer, cursor));
}

static const struct {
    enum CXCursorKind kind;
    ExprImporter *import;
} importers[] = {
    {CXCursor_UnexposedExpr, import_implicit_cast},
    {CXCursor_DeclRefExpr, import_name},
    {CXCursor_MemberRefExpr, import_member},
    {CXCursor_BinaryOperator, import_binary},
    {CXCursor_CompoundAssignOperator, import_binary},
    {CXCursor_UnaryOperator, import_unary},
    {CXCursor_ConditionalOperator, import_conditional},
    {CXCursor_ArraySubscriptExpr, import_subscript},
    {CXCursor_CallExpr, import_call},
    {CXCursor_ParenExpr, import_last_child},
    {CXCursor_CompoundLiteralExpr, import_last_child},
    {CXCursor_InitListExpr, import_initializer_list},
    {CXCursor_IntegerLiteral, import_literal},
    {CXCursor_FloatingLiteral, import_literal},
    {CXCursor_CharacterLiteral, import_literal},
    {CXCursor_CXXBoolLiteralExpr, import_literal},
    {CXCursor_UnaryExpr, import_literal}, // sizeof and alignof
    {CXCursor_SizeOfPackExpr, import_literal},
    {CXCursor_StringLiteral, import_string},
    {CXCursor_CXXNullPtrLiteralExpr, import_null},
    {CXCursor_GNUNullExpr, import_null},
    {CXCursor_LambdaExpr, import_lambda},
    {CXCursor_CXXThisExpr, import_this},
    {CXCursor_CStyleCastExpr, import_explicit_cast},
    {CXCursor_CXXStaticCastExpr, import_explicit_cast},
    {CXCursor_CXXReinterpretCastExpr, import_explicit_cast},
    {CXCursor_CXXConstCastExpr, import_explicit_cast},
    {CXCursor_CXXFunctionalCastExpr, import_explicit_cast},
};

Expr *import_expr(SourceImporter *importer, CXCursor cursor) {
    for (size_t i = 0; i < COUNT_OF(importers); i++)
        if (importers[i].kind == cursor.kind)
            return importers[i].import(importer, cursor);
    const char *kind = cursor_take_string(importer->arena, clang_getCursorKindSpelling(cursor.kind));
    decline(importer, cursor, arena_printf(importer->arena, "an expression of clang's kind %s", kind));
}
