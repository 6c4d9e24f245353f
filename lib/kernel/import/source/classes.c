// What a class does when it is constructed, copied and destroyed. libclang lists no members under an
// instantiated class, so the answers come from its template where they must.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"

static CXCursor class_of(CXType type) {
    return clang_getTypeDeclaration(element_type_of(type));
}

Cursors written_members(SourceImporter *importer, CXCursor declaration) {
    while (!clang_Cursor_isNull(declaration)) {
        Cursors members = cursor_children(importer->arena, clang_getCursorDefinition(declaration));
        FOR_EACH (member, members)
            if (member->kind == CXCursor_CXXBaseSpecifier ||
                (clang_isDeclaration(member->kind) && (member->kind < CXCursor_TemplateTypeParameter ||
                                                       member->kind > CXCursor_TemplateTemplateParameter)))
                return members;
        declaration = clang_getSpecializedCursorTemplate(declaration);
    }
    return (Cursors){0};
}

bool is_compiler_provided(CXCursor method) {
    return clang_CXXMethod_isDefaulted(method) || clang_CXXMethod_isDeleted(method) ||
           clang_CXXMethod_isDefaulted(clang_getCursorDefinition(method));
}

static bool does_nothing(SourceImporter *importer, CXCursor destructor) {
    if (is_compiler_provided(destructor) || !cursor_has_child(destructor, CXCursor_CUDADeviceAttr))
        return true; // one that only the host has cannot run in valid device code
    Cursors parts = cursor_children(importer->arena, clang_getCursorDefinition(destructor));
    if (!parts.count)
        return false;
    CXCursor body = parts.items[parts.count - 1];
    return body.kind == CXCursor_CompoundStmt && !cursor_children(importer->arena, body).count;
}

void check_class_is_plain(SourceImporter *importer, CXType record) {
    CXCursor declaration = class_of(record);
    Cursors members = written_members(importer, declaration);
    FOR_EACH (member, members) {
        if (clang_CXXMethod_isVirtual(*member))
            decline(importer, *member, "a virtual function");
        if (member->kind == CXCursor_Destructor && !does_nothing(importer, *member))
            decline(importer, *member, "a destructor");
    }
}

static bool is_copy_operation(CXCursor member) {
    return clang_CXXConstructor_isCopyConstructor(member) || clang_CXXConstructor_isMoveConstructor(member) ||
           clang_CXXMethod_isCopyAssignmentOperator(member) ||
           clang_CXXMethod_isMoveAssignmentOperator(member);
}

bool has_own_copy(SourceImporter *importer, CXType type) {
    if (element_type_of(type).kind != CXType_Record)
        return false;
    Cursors members = written_members(importer, class_of(type));
    FOR_EACH (member, members)
        if (is_copy_operation(*member) && !is_compiler_provided(*member))
            return true;
    return !is_copied_bytewise(importer, type);
}

bool is_copied_bytewise(SourceImporter *importer, CXType type) {
    Cursors fields = record_fields(importer, element_type_of(type));
    FOR_EACH (field, fields)
        if (has_own_copy(importer, clang_getCursorType(*field)))
            return false;
    return true;
}

bool has_constructors(SourceImporter *importer, CXType type) {
    Cursors members = written_members(importer, class_of(type));
    FOR_EACH (member, members)
        if ((member->kind == CXCursor_Constructor && !is_compiler_provided(*member)) ||
            clang_getTemplateCursorKind(*member) == CXCursor_Constructor)
            return true;
    return false;
}

static bool is_own_default_constructor(CXCursor member) {
    return clang_CXXConstructor_isDefaultConstructor(member) && !is_compiler_provided(member);
}

CXCursor find_default_constructor(SourceImporter *importer, CXType record) {
    CXCursor declaration = class_of(record);
    const void *identity = cursor_identity(declaration);
    FOR_EACH (instance, importer->entities->constructors)
        if (is_own_default_constructor(*instance) &&
            cursor_identity(clang_getCursorSemanticParent(*instance)) == identity)
            return *instance;
    Cursors members = written_members(importer, declaration);
    FOR_EACH (member, members) {
        if (!is_own_default_constructor(*member))
            continue;
        if (cursor_identity(clang_getCursorSemanticParent(*member)) != identity)
            decline(importer, *member, "a default constructor that libclang does not show");
        return *member;
    }
    return clang_getNullCursor();
}

CXCursor field_initializer(SourceImporter *importer, CXCursor field) {
    Cursors expressions = expression_children(importer, field); // array bounds are among them
    if (field.kind != CXCursor_FieldDecl || !expressions.count ||
        !spelling_has_initializer(importer->arena, field))
        return clang_getNullCursor();
    return expressions.items[expressions.count - 1];
}

bool needs_default_initialization(SourceImporter *importer, CXType type) {
    CXType record = element_type_of(type);
    if (record.kind != CXType_Record)
        return false;
    Cursors members = written_members(importer, class_of(record));
    FOR_EACH (member, members)
        if (is_own_default_constructor(*member) ||
            (member->kind == CXCursor_FieldDecl &&
             !clang_Cursor_isNull(field_initializer(importer, *member))))
            return true;
    Cursors fields = record_fields(importer, record);
    FOR_EACH (field, fields)
        if (needs_default_initialization(importer, clang_getCursorType(*field)))
            return true;
    return false;
}
