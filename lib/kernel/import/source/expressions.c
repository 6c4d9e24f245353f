// Operators, names and member access.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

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

// One that may not be evaluated.
static Expr *import_arm(SourceImporter *importer, CXCursor cursor) {
    if (!importer->frame)
        return import_expr(importer, cursor);
    importer->frame->conditions++;
    Expr *value = import_expr(importer, cursor);
    importer->frame->conditions--;
    return value;
}

static size_t count_temporaries(const SourceImporter *importer) {
    return importer->frame ? importer->frame->temporaries.count : 0;
}

// `value` is NULL for an increment.
static Expr *import_update(SourceImporter *importer, Operator op, Expr *target, Expr *value) {
    Expr *call = update_bit_field(importer, target, op, value);
    if (call)
        return call;
    target = as_target(importer, target);
    if (is_wide(importer, target->type) || (value && is_wide(importer, value->type)))
        return wide_update(importer, op, target, value);
    return value ? expr_update(importer->arena, op, target, value) : expr_unary(importer->arena, op, target);
}

static Expr *import_binary(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    if (is_member_access(cursor))
        return import_member_access(importer, cursor);
    Cursors operands = operands_of(importer, cursor, 2);
    size_t first = count_temporaries(importer);
    Expr *left = import_expr(importer, operands.items[0]);
    size_t middle = count_temporaries(importer);
    bool may_skip = kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr;
    Expr *right = (may_skip ? import_arm : import_expr)(importer, operands.items[1]);
    if (kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign && middle > first)
        reorder_temporaries(importer, first, middle);
    if (kind == CXBinaryOperator_Assign) {
        Expr *call = write_bit_field(importer, left, right);
        return call ? call
                    : expr_assign(arena, as_target(importer, left), convert(importer, left->type, right));
    }
    for (size_t i = 0; i < COUNT_OF(binary_operators); i++) {
        Operator op = binary_operators[i].op;
        if (kind == binary_operators[i].plain) {
            if (op != OP_COMMA && (is_wide(importer, left->type) || is_wide(importer, right->type)))
                return wide_binary(importer, op, left, right);
            if (op != OP_COMMA && left->type->kind == TYPE_RECORD)
                decline(importer, cursor, "a comparison of pointers to member functions");
            bool pointer_second = op == OP_ADD && right->type->kind == TYPE_POINTER;
            return expr_binary(arena, op, pointer_second ? right : left, pointer_second ? left : right);
        }
        if (kind == binary_operators[i].assigning)
            return import_update(importer, op, left, right);
    }
    decline(importer, cursor, "a three-way comparison");
}

static Expr *import_unary(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    CXCursor source = operands_of(importer, cursor, 1).items[0];
    if (clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_AddrOf &&
        is_member_pointer(clang_getCursorType(cursor)))
        return import_member_address(importer, import_cursor_type(importer, cursor), source);
    Expr *value = import_expr(importer, source);
    switch (clang_getCursorUnaryOperatorKind(cursor)) {
    case CXUnaryOperator_PostInc:
        return import_update(importer, OP_POST_INCREMENT, value, NULL);
    case CXUnaryOperator_PostDec:
        return import_update(importer, OP_POST_DECREMENT, value, NULL);
    case CXUnaryOperator_PreInc:
        return import_update(importer, OP_PRE_INCREMENT, value, NULL);
    case CXUnaryOperator_PreDec:
        return import_update(importer, OP_PRE_DECREMENT, value, NULL);
    case CXUnaryOperator_AddrOf:
        return clang_getCanonicalType(clang_getCursorType(source)).kind == CXType_FunctionProto
                   ? value
                   : address_of(importer, value);
    case CXUnaryOperator_Deref:
        return is_function_type(clang_getCursorType(source)) ? value : expr_dereference(arena, value);
    case CXUnaryOperator_Minus:
        return is_wide(importer, value->type) ? wide_unary(importer, OP_NEGATE, value)
                                              : expr_unary(arena, OP_NEGATE, value);
    case CXUnaryOperator_Not:
        return is_wide(importer, value->type) ? wide_unary(importer, OP_COMPLEMENT, value)
                                              : expr_unary(arena, OP_COMPLEMENT, value);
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
    Expr *then = import_arm(importer, operands.items[1]);
    Expr *otherwise = import_arm(importer, operands.items[2]);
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
    return expr_index(importer->arena, base,
                      is_wide(importer, index->type) ? convert(importer, type_scalar(TYPE_I64), index)
                                                     : index);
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
        Expr *nested = strcmp(field->name, "unnamed") == 0
                           ? find_member(arena, expr_member(arena, object, field), wanted)
                           : NULL;
        if (nested)
            return nested;
    }
    return NULL;
}

Expr *select_field(SourceImporter *importer, Expr *object, CXCursor field) {
    CXCursor owner = clang_getCursorSemanticParent(field);
    const Class *class = class_of_record(importer, object->type);
    while (clang_Cursor_isAnonymousRecordDecl(owner) && class &&
           cursor_identity(owner) != cursor_identity(class->declaration))
        owner = clang_getCursorSemanticParent(owner);
    if (class && cursor_identity(owner) != cursor_identity(class->declaration)) // `this` is not written
        object = select_base(importer, object, import_cursor_type(importer, owner));
    Expr *member = find_member(importer->arena, object, storage_of_field(importer, field));
    if (!member)
        decline(importer, importer->place, "a member that is not its object's own");
    return clang_Cursor_isBitField(field) ? read_bit_field(importer, operand(member, 0), field) : member;
}

Expr *select_part(SourceImporter *importer, Expr *object, Part part) {
    if (part.cursor.kind != CXCursor_CXXBaseSpecifier)
        return select_field(importer, object, part.cursor);
    const Class *class = class_of_record(importer, object->type);
    const Base *base = (clang_isVirtualBase(part.cursor) ? class->virtual_bases : class->bases).items;
    while (!has_same_class(base->part.type, part.type))
        base++;
    return select_direct_base(importer, object, base);
}

static Expr *import_last_child(SourceImporter *importer, CXCursor cursor) {
    Cursors operands = expression_children(importer, cursor);
    if (!operands.count)
        decline(importer, cursor, "an expression that libclang does not show");
    return import_expr(importer, operands.items[operands.count - 1]);
}

static Expr *import_name(SourceImporter *importer, CXCursor cursor) {
    CXCursor target = clang_getCursorReferenced(cursor);
    if (is_variable(target))
        return import_variable_use(importer, cursor, target);
    if (target.kind == CXCursor_FunctionDecl || target.kind == CXCursor_CXXMethod)
        return import_function_address(importer, target);
    const Expr *bound =
        importer->frame ? map_get_pointer(&importer->frame->bindings, cursor_identity(target)) : NULL;
    if (bound)
        return expr_clone(importer->arena, bound);
    Expr *constant = import_constant(importer, cursor);
    if (!constant) {
        import_cursor_type(importer, cursor); // which names the construct better, if it is the cause
        if (!clang_Cursor_isNull(target))
            decline(importer, cursor, "a structured binding of another function");
        return import_last_child(importer, cursor); // a template's argument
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
    {CXCursor_CXXNewExpr, import_new},
    {CXCursor_CXXDeleteExpr, import_delete},
    {CXCursor_StmtExpr, import_statement_expression},
    {CXCursor_GCCAsmStmt, import_assembly},
    {CXCursor_CStyleCastExpr, import_explicit_cast},
    {CXCursor_CXXStaticCastExpr, import_explicit_cast},
    {CXCursor_CXXReinterpretCastExpr, import_explicit_cast},
    {CXCursor_CXXConstCastExpr, import_explicit_cast},
    {CXCursor_CXXFunctionalCastExpr, import_explicit_cast},
};

static bool makes_temporary(SourceImporter *importer, CXCursor cursor, const Expr *value) {
    return value->type->kind == TYPE_RECORD && !is_elided(importer, cursor) &&
           (cursor.kind == CXCursor_InitListExpr || cursor.kind == CXCursor_LambdaExpr ||
            (cursor.kind == CXCursor_CallExpr && call_makes_object(importer, cursor)));
}

Expr *import_expr(SourceImporter *importer, CXCursor cursor) {
    cursor = skip_elidable_copy(importer, cursor);
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        if (importers[i].kind != cursor.kind)
            continue;
        Expr *value = importers[i].import(importer, cursor);
        return makes_temporary(importer, cursor, value)
                   ? own_temporary(importer, clang_getCursorType(cursor), value)
                   : value;
    }
    const char *kind = cursor_take_string(importer->arena, clang_getCursorKindSpelling(cursor.kind));
    decline(importer, cursor, arena_printf(importer->arena, "an expression of clang's kind %s", kind));
}
