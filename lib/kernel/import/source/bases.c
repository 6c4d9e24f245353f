// A base class is its derived class's first member, `base`, or nothing if it is empty. libclang tells neither
// a base's offset nor what one that depends on a template's arguments is, so only one may hold data.
#include "kernel/import/source/importer.h"

static bool is_known(CXCursor base) {
    CXType type = clang_getCanonicalType(clang_getCursorType(base));
    return type.kind == CXType_Record && clang_Type_getSizeOf(type) > 0;
}

Cursors class_bases(SourceImporter *importer, CXType type) {
    Cursors members = written_members(importer, clang_getTypeDeclaration(element_type_of(type)));
    Cursors bases = {0};
    FOR_EACH (member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier && is_known(*member))
            VECTOR_PUSH(importer->arena, &bases, *member);
    return bases;
}

static bool has_unknown_base(SourceImporter *importer, CXType type) {
    Cursors members = written_members(importer, clang_getTypeDeclaration(element_type_of(type)));
    FOR_EACH (member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier && !is_known(*member))
            return true;
    return false;
}

bool is_empty_class(SourceImporter *importer, CXType type) {
    if (clang_Type_getSizeOf(type) != 1 || has_unknown_base(importer, type))
        return false;
    Cursors parts = record_fields(importer, type);
    FOR_EACH (part, parts)
        if (part->kind != CXCursor_CXXBaseSpecifier || !is_empty_class(importer, clang_getCursorType(*part)))
            return false;
    return true;
}

void import_bases(SourceImporter *importer, Record *record, CXType type) {
    // A tag such as std::is_integral<T> runs no code, and copying its one byte is always right.
    if (has_unknown_base(importer, type) && (record->size > 1 || !clang_isPODType(type)))
        decline(importer, clang_getTypeDeclaration(type),
                "a base class that depends on a template's arguments");
    Cursors bases = class_bases(importer, type);
    FOR_EACH (base, bases) {
        CXType inherited = clang_getCursorType(*base);
        const Type *imported = import_type(importer, inherited);
        if (clang_isVirtualBase(*base) || has_unknown_base(importer, inherited))
            decline(importer, *base, "a virtual base class, or one whose bases libclang does not show");
        if (is_empty_class(importer, inherited))
            continue;
        if (record->fields.count)
            decline(importer, *base, "several base classes that hold data");
        record_add_field(importer->arena, record, "base", imported, 0)->is_base = true;
    }
    // Two empty objects of one type have different addresses, which may move a base from the start.
    if (bases.count > 1 && record->fields.count && record->fields.items[0]->type->record->fields.count &&
        !type_is_scalar(type_innermost(record->fields.items[0]->type->record->fields.items[0]->type)))
        decline(importer, clang_getTypeDeclaration(type), "several base classes");
}

static Field *base_field(const Type *type) {
    Field *first =
        type->kind == TYPE_RECORD && type->record->fields.count ? type->record->fields.items[0] : NULL;
    return first && first->is_base ? first : NULL;
}

bool holds_as_base(const Type *derived, const Type *base) {
    const Field *field = base_field(derived);
    return field && (type_equal(field->type, base) || holds_as_base(field->type, base));
}

Expr *select_base(SourceImporter *importer, Expr *object, const Type *base) {
    Arena *arena = importer->arena;
    if (!holds_as_base(object->type, base)) {
        if (type_size(base) != 1 || base->record->fields.count)
            decline(importer, importer->place, "a base class that libclang does not show");
        Expr *address = address_of(importer, object);
        return expr_dereference(
            arena, expr_cast(arena, type_pointer(arena, base, address->type->qualifiers), address));
    }
    while (!type_equal(object->type, base))
        object = expr_member(arena, object, base_field(object->type));
    return object;
}
