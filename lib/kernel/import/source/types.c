// Turns clang's types into the kernel tree's.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"

bool is_reference_type(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return (kind == CXType_LValueReference || kind == CXType_RValueReference) && !is_function_type(type);
}

bool is_function_type(CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_FunctionProto ||
           (type.kind != CXType_MemberPointer && clang_getPointeeType(type).kind == CXType_FunctionProto);
}

bool has_same_class(CXType a, CXType b) {
    return a.kind != CXType_Invalid && b.kind != CXType_Invalid &&
           clang_equalTypes(clang_getUnqualifiedType(clang_getCanonicalType(a)),
                            clang_getUnqualifiedType(clang_getCanonicalType(b)));
}

CXType element_type_of(CXType type) {
    type = clang_getCanonicalType(type);
    while (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
        type = clang_getArrayElementType(type);
    return type;
}

unsigned qualifiers_of(CXType type) {
    type = clang_getCanonicalType(type); // which moves an element's qualifiers to its array
    return (clang_isConstQualifiedType(type) ? QUALIFIER_CONST : 0) |
           (clang_isVolatileQualifiedType(type) ? QUALIFIER_VOLATILE : 0);
}

enum { LONGEST_INSTANCE_NAME = 40 };

static const char *without_arguments(Arena *arena, const char *name) {
    char *bare = arena_alloc(arena, strlen(name) + 1), *end = bare;
    for (int depth = 0; *name; name++) {
        depth += *name == '<';
        if (!depth)
            *end++ = *name;
        depth -= *name == '>';
    }
    return bare;
}

const char *type_name(Arena *arena, CXType type) {
    type = clang_getCanonicalType(type);
    if (is_closure(arena, clang_getTypeDeclaration(type)))
        return arena_printf(arena, "%s lambda",
                            spelling_assigned_name(arena, clang_getTypeDeclaration(type)));
    const char *name = cursor_take_string(arena, clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    static const char hidden_scope[] = "(anonymous namespace)::";
    if (strncmp(name, hidden_scope, strlen(hidden_scope)) == 0)
        name += strlen(hidden_scope);
    if (type.kind == CXType_Record && strlen(name) > LONGEST_INSTANCE_NAME) // a number will tell them apart
        name = without_arguments(arena, name);
    if (!strstr(name, " at ")) // clang spells an unnamed type with its path
        return name;
    return strchr(name, '<') < strchr(name, '(') && strchr(name, '<')
               ? arena_strndup(arena, name, strcspn(name, "<"))
               : "unnamed";
}

static void import_field(SourceImporter *importer, Record *record, CXCursor cursor) {
    Arena *arena = importer->arena;
    CXType type = clang_getCursorType(cursor);
    check_no_member_pointer(importer, type);
    if (clang_Type_getSizeOf(type) <= 0)
        decline(importer, cursor, "a member with no size");
    uint64_t offset = (uint64_t)clang_Cursor_getOffsetOfField(cursor) / 8;
    if (!record->is_union && record->fields.count) {
        const Field *previous = record->fields.items[record->fields.count - 1];
        if (offset < previous->offset + type_size(previous->type))
            decline(importer, cursor, "members that overlap");
    }
    const char *name = cursor_name(arena, cursor);
    if (is_closure(arena, clang_getCursorSemanticParent(cursor))) {
        name = capture_name(importer, cursor);
        type = capture_type(importer, cursor);
    } else if (!*name || strchr(name, '(')) {
        name = "unnamed";
    }
    Field *field = record_add_field(arena, record, name, import_type(importer, type), offset);
    field->is_volatile = qualifiers_of(type) & QUALIFIER_VOLATILE;
    map_put_pointer(arena, &importer->fields, cursor_identity(cursor), field);
}

static const Type *import_record(SourceImporter *importer, CXType clang_type) {
    Arena *arena = importer->arena;
    CXCursor declaration = clang_getTypeDeclaration(clang_type);
    const Type *type = map_get_pointer(&importer->records, cursor_identity(declaration));
    if (type)
        return type;

    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.name = type_name(arena, clang_type),
                       .size = 1,
                       .align = 1,
                       .is_union = declaration.kind == CXCursor_UnionDecl,
                       .is_users = !cursor_is_in_system_header(declaration)};
    type = type_record(arena, record);
    remember(importer, &importer->records, cursor_identity(declaration), type);
    if (clang_Type_getSizeOf(clang_type) < 0) // incomplete: only pointed to
        return type;

    Class *class = class_of(importer, clang_type);
    map_put_pointer(arena, &importer->classes, record, class);
    record->size = (uint64_t)clang_Type_getSizeOf(clang_type);
    record->align = (uint64_t)clang_Type_getAlignOf(clang_type);
    if (!is_closure(arena, declaration))
        record->comment = spelling_comment_above(arena, declaration, NULL);
    lay_out_bases(importer, record, class);
    for (size_t i = 0; i < class->fields.count;) {
        if (clang_Cursor_isBitField(class->fields.items[i]))
            i = lay_out_bit_fields(importer, record, class, i);
        else
            import_field(importer, record, class->fields.items[i++]);
    }
    lay_out_virtual_bases(importer, record, class);
    return type;
}

static const Type *import_pointer(SourceImporter *importer, CXType type) {
    CXType element = clang_getPointeeType(type);
    unsigned qualifiers =
        qualifiers_of(element) | (clang_isRestrictQualifiedType(type) ? QUALIFIER_RESTRICT : 0);
    return type_pointer(importer->arena, import_type(importer, element), qualifiers);
}

static const Type *import_array(SourceImporter *importer, CXType type) {
    long long count = clang_getArraySize(type);
    check_no_member_pointer(importer, clang_getArrayElementType(type));
    return type_array(importer->arena, import_type(importer, clang_getArrayElementType(type)),
                      count < 0 ? 0 : (uint64_t)count);
}

const Type *import_type(SourceImporter *importer, CXType type) {
    type = clang_getCanonicalType(type);
    if (is_function_type(type))
        return type_scalar(TYPE_U64); // see symbols_function_number
    switch (type.kind) {
    case CXType_Void:
        return type_scalar(TYPE_VOID);
    case CXType_Bool:
        return type_scalar(TYPE_BOOL);
    case CXType_Char_S:
    case CXType_SChar:
    case CXType_WChar:
    case CXType_Short:
    case CXType_Int:
    case CXType_Long:
    case CXType_LongLong:
        return type_integer((uint64_t)clang_Type_getSizeOf(type), true);
    case CXType_Char_U:
    case CXType_UChar:
    case CXType_Char16:
    case CXType_Char32:
    case CXType_UShort:
    case CXType_UInt:
    case CXType_ULong:
    case CXType_ULongLong:
        return type_integer((uint64_t)clang_Type_getSizeOf(type), false);
    case CXType_Int128:
    case CXType_UInt128:
        return wide_type(importer, type.kind == CXType_Int128);
    case CXType_MemberPointer:
        return import_member_pointer_type(importer, type);
    case CXType_Float:
        return type_scalar(TYPE_F32);
    case CXType_Double:
        return type_scalar(TYPE_F64);
    case CXType_Enum:
        return import_type(importer, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    case CXType_NullPtr:
        return type_pointer(importer->arena, type_scalar(TYPE_VOID), 0);
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        return import_pointer(importer, type);
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        return import_array(importer, type);
    case CXType_Record:
        return import_record(importer, type);
    default:
        decline(importer, importer->place,
                arena_printf(importer->arena, "the type '%s'",
                             cursor_take_string(importer->arena, clang_getTypeSpelling(type))));
    }
}

const Type *import_cursor_type(SourceImporter *importer, CXCursor cursor) {
    return import_type(importer, clang_getCursorType(cursor));
}
