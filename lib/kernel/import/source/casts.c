// Implicit and explicit conversions.
#include "kernel/import/source/importer.h"

static bool is_explicit_cast(CXCursor cursor) {
    return cursor.kind == CXCursor_CStyleCastExpr || cursor.kind == CXCursor_CXXStaticCastExpr ||
           cursor.kind == CXCursor_CXXReinterpretCastExpr || cursor.kind == CXCursor_CXXConstCastExpr ||
           cursor.kind == CXCursor_CXXFunctionalCastExpr;
}

static CXCursor last_operand(SourceImporter *importer, CXCursor cursor) {
    Cursors operands = expression_children(importer, cursor);
    return operands.count ? operands.items[operands.count - 1] : clang_getNullCursor();
}

static bool is_assignment(enum CXBinaryOperatorKind kind) {
    return kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign;
}

// Whether the expression is an object that has not been read yet. clang wraps the read in a node of its own,
// so a cast that has such an operand directly is a cast to a reference, which its type does not show.
static bool is_unread_object(SourceImporter *importer, CXCursor cursor) {
    CXCursor target = clang_getCursorReferenced(cursor);
    enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(cursor);
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
        return is_variable(target) || target.kind == CXCursor_FieldDecl ||
               target.kind == CXCursor_UnexposedDecl;
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundAssignOperator:
        return true;
    case CXCursor_UnaryOperator:
        return unary == CXUnaryOperator_Deref || unary == CXUnaryOperator_PreInc ||
               unary == CXUnaryOperator_PreDec;
    case CXCursor_CallExpr:
        return !call_makes_object(importer, cursor);
    case CXCursor_BinaryOperator:
        if (clang_getCursorBinaryOperatorKind(cursor) != CXBinaryOperator_Comma)
            return is_assignment(clang_getCursorBinaryOperatorKind(cursor)) || is_member_access(cursor);
        return is_unread_object(importer, last_operand(importer, cursor));
    case CXCursor_ParenExpr:
    case CXCursor_ConditionalOperator:
        return is_unread_object(importer, last_operand(importer, cursor));
    default:
        return is_explicit_cast(cursor) && is_unread_object(importer, last_operand(importer, cursor));
    }
}

static Expr *view_object(SourceImporter *importer, CXCursor cast, Expr *object) {
    CXType type = clang_getCursorType(cast);
    const Type *pointer = type_pointer(importer->arena, import_type(importer, type), qualifiers_of(type));
    Expr *address = address_of(importer, object);
    Expr *moved = cast.kind == CXCursor_CXXReinterpretCastExpr
                      ? NULL
                      : convert_class_pointer(importer, pointer, address, false);
    return expr_dereference(importer->arena, moved ? moved : expr_cast(importer->arena, pointer, address));
}

static void check_member_pointers(SourceImporter *importer, CXCursor cast, CXCursor source) {
    if (!has_same_class(clang_getCursorType(cast), clang_getCursorType(source))) {
        check_no_member_pointer(importer, clang_getCursorType(cast));
        check_no_member_pointer(importer, clang_getCursorType(source));
    }
}

Expr *import_explicit_cast(SourceImporter *importer, CXCursor cursor) {
    CXType clang_type = clang_getCursorType(cursor);
    const Type *type = import_type(importer, clang_type);
    CXCursor source = last_operand(importer, cursor);
    if (clang_Cursor_isNull(source))
        decline(importer, cursor, "a cast with no operand");
    check_member_pointers(importer, cursor, source);
    Expr *value = import_expr(importer, source);
    if (type->kind == TYPE_VOID)
        return expr_cast(importer->arena, type, value);
    // A value of scalar type has no qualifiers, so a qualified one is a reference too.
    if (is_unread_object(importer, source) || (type_is_scalar(type) && qualifiers_of(clang_type)) ||
        (!type_is_scalar(type) && !is_wide(importer, type) && !type_equal(type, value->type)))
        return view_object(importer, cursor, value);
    if (cursor.kind == CXCursor_CXXReinterpretCastExpr && type->kind == TYPE_POINTER &&
        value->type->kind == TYPE_POINTER)
        return mark_as_copy(importer, expr_cast(importer->arena, type, value));
    if (value->kind == EXPR_CAST && value->is_implicit && type_equal(type, value->type))
        value->is_implicit = false;
    value = convert_explicitly(importer, type, value);
    return type_is_scalar(type) || is_wide(importer, type) ? mark_as_copy(importer, value) : value;
}

// T() of a scalar, a type trait, noexcept, offsetof and the like.
static Expr *import_leaf(SourceImporter *importer, CXCursor cursor) {
    Expr *constant = import_constant(importer, cursor);
    if (constant)
        return constant;
    if (clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Void &&
        !cursor_children(importer->arena, cursor).count)
        return expr_cast(importer->arena, type_scalar(TYPE_VOID), expr_int(importer->arena, 0));
    decline(importer, cursor, "an expression that libclang does not show");
}

// A conversion covers exactly the text of its operand; any other hidden expression has text of its own.
static bool wraps(SourceImporter *importer, CXCursor cursor, CXCursor inner) {
    return clang_equalRanges(clang_getCursorExtent(cursor), clang_getCursorExtent(inner)) &&
           cursor_children(importer->arena, cursor).count == 1;
}

Expr *import_implicit_cast(SourceImporter *importer, CXCursor cursor) {
    CXCursor source = last_operand(importer, cursor);
    if (clang_Cursor_isNull(source) || !wraps(importer, cursor, source))
        return import_leaf(importer, cursor);
    const Type *type = import_cursor_type(importer, cursor);
    check_member_pointers(importer, cursor, source);
    Expr *value = import_expr(importer, source);
    if (type->kind == TYPE_ARRAY) // qualifiers are added, or libclang shows a parameter's type undecayed
        return value;
    return convert(importer, type, value);
}
