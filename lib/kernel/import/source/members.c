// Pointers to members, as variables and arguments. They hold what the host's do: a member's offset, or a
// function's number and an adjustment of `this`.
#include "kernel/import/source/importer.h"

bool is_member_pointer(CXType type) {
    return clang_getCanonicalType(type).kind == CXType_MemberPointer;
}

void check_no_member_pointer(SourceImporter *importer, CXType type) {
    if (is_member_pointer(type))
        decline(importer, importer->place, "a pointer to a member that is stored, converted or null");
}

const Type *import_member_pointer_type(SourceImporter *importer, CXType type) {
    Arena *arena = importer->arena;
    if (clang_getPointeeType(type).kind != CXType_FunctionProto)
        return type_scalar(TYPE_I64);
    if (!importer->method_pointer) {
        Record *record = ARENA_NEW(arena, Record);
        *record = (Record){.name = "$method_pointer", .size = 16, .align = 8};
        record_add_field(arena, record, "address", type_scalar(TYPE_U64), 0);
        record_add_field(arena, record, "adjustment", type_scalar(TYPE_I64), 8);
        importer->method_pointer = type_record(arena, record);
    }
    return importer->method_pointer;
}

Expr *import_member_address(SourceImporter *importer, const Type *type, CXCursor name) {
    Arena *arena = importer->arena;
    CXCursor member = clang_getCursorReferenced(name);
    if (member.kind == CXCursor_FieldDecl &&
        !clang_Cursor_isAnonymousRecordDecl(clang_getCursorSemanticParent(member)))
        return expr_integer(arena, type, (uint64_t)clang_Cursor_getOffsetOfField(member) / 8);
    if (member.kind != CXCursor_CXXMethod || clang_CXXMethod_isVirtual(member))
        decline(importer, name, "a pointer to a virtual function, or to a member of an unnamed union");
    Expr *address = import_function_address(importer, member);
    Expr *pointer = expr_zero(arena, type);
    pointer->operands = EXPRS(arena, address);
    return pointer;
}

bool is_member_access(CXCursor access) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(access);
    return kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI;
}

static Expr *import_owner(SourceImporter *importer, CXCursor owner) {
    Expr *object = import_expr(importer, owner);
    return object->type->kind == TYPE_POINTER ? object : address_of(importer, object);
}

Expr *import_member_access(SourceImporter *importer, CXCursor access) {
    Arena *arena = importer->arena;
    Cursors operands = expression_children(importer, access);
    CXType type = clang_getCursorType(access);
    Expr *owner = import_owner(importer, operands.items[0]);
    Expr *offset = import_expr(importer, operands.items[1]);
    if (expr_has_effects(owner) && expr_has_effects(offset))
        decline(importer, access, "a pointer to a member with side effects on both sides");
    Expr *bytes = expr_cast(arena, type_pointer(arena, type_scalar(TYPE_I8), qualifiers_of(type)), owner);
    return expr_dereference(
        arena, expr_cast(arena, type_pointer(arena, import_type(importer, type), qualifiers_of(type)),
                         expr_binary(arena, OP_ADD, bytes, offset)));
}

Expr *import_member_call(SourceImporter *importer, CXCursor call, CXCursor access) {
    Arena *arena = importer->arena;
    Cursors operands = expression_children(importer, access);
    CXType type = clang_getCanonicalType(clang_getCursorType(operands.items[1]));
    Expr *owner = import_owner(importer, operands.items[0]);
    Expr *pointer = import_expr(importer, operands.items[1]);
    if (expr_has_effects(owner) && expr_has_effects(pointer))
        decline(importer, access, "a pointer to a member with side effects on both sides");
    Exprs arguments =
        EXPRS(arena, expr_member(arena, pointer, pointer->type->record->fields.items[0]), owner);
    import_arguments(importer, call, clang_getNullCursor(), clang_getPointeeType(type), 0, &arguments);
    return call_dispatcher(importer, pointer_dispatcher(importer, type),
                           clang_getResultType(clang_getPointeeType(type)), arguments);
}
