// What a class has. libclang lists no members under an instantiated class, so the answers come from its
// template where they must.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "support/text.h"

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

static bool is_method(CXCursor member) {
    return member.kind == CXCursor_CXXMethod || member.kind == CXCursor_Constructor ||
           member.kind == CXCursor_Destructor || member.kind == CXCursor_ConversionFunction;
}

static bool is_own_member(const Class *class, CXCursor member) {
    return cursor_identity(clang_getCursorSemanticParent(member)) == cursor_identity(class->declaration);
}

static void find_methods(SourceImporter *importer, Class *class) {
    Map seen = {0};
    const Cursors *instances = map_get_pointer(&importer->instances, cursor_identity(class->declaration));
    Cursors lists[] = {class->members, instances ? *instances : (Cursors){0}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (member, lists[i]) {
            if (!is_method(*member) || !is_own_member(class, *member) ||
                map_get_pointer(&seen, cursor_identity(*member)))
                continue;
            map_put_pointer(importer->arena, &seen, cursor_identity(*member), member);
            VECTOR_PUSH(importer->arena, &class->methods, *member);
        }
    }
}

Class *class_of(SourceImporter *importer, CXType type) {
    if (element_type_of(type).kind != CXType_Record)
        return NULL;
    type = clang_getUnqualifiedType(element_type_of(type));
    CXCursor declaration = clang_getTypeDeclaration(type);
    Class *class = map_get_pointer(&importer->classes, cursor_identity(declaration));
    if (class)
        return class;
    class = ARENA_NEW(importer->arena, Class);
    *class = (Class){.type = type, .declaration = declaration};
    map_put_pointer(importer->arena, &importer->classes, cursor_identity(declaration), class);
    if (clang_Type_getSizeOf(type) < 0)
        return class;
    class->members = written_members(importer, declaration);
    class->fields = cursor_fields(importer->arena, type);
    find_methods(importer, class);
    find_bases(importer, class);
    class->is_empty = clang_Type_getSizeOf(type) == 1 && !class->fields.count && !class->has_hidden_base;
    class->is_dynamic = class->virtual_bases.count;
    FOR_EACH (member, class->members)
        class->is_dynamic |= clang_CXXMethod_isVirtual(*member);
    FOR_EACH (base, class->bases) {
        class->is_dynamic |= base->class->is_dynamic;
        class->is_empty &= base->class->is_empty;
    }
    return class;
}

Class *class_of_record(const SourceImporter *importer, const Type *type) {
    return type->kind == TYPE_RECORD ? map_get_pointer(&importer->classes, type->record) : NULL;
}

Class *class_of_member(SourceImporter *importer, CXCursor member) {
    return class_of(importer, clang_getCursorType(clang_getCursorSemanticParent(member)));
}

Parts class_parts(SourceImporter *importer, const Class *class) {
    Parts parts = {0};
    FOR_EACH (base, class->virtual_bases)
        VECTOR_PUSH(importer->arena, &parts, base->part);
    FOR_EACH (base, class->bases)
        VECTOR_PUSH(importer->arena, &parts, base->part);
    FOR_EACH (field, class->fields)
        VECTOR_PUSH(importer->arena, &parts, (Part){*field, clang_getCursorType(*field)});
    return parts;
}

CXCursor instance_of_member(SourceImporter *importer, const Class *class, CXCursor member) {
    FOR_EACH (method, class->methods)
        for (CXCursor from = *method; !clang_Cursor_isNull(from);
             from = clang_getSpecializedCursorTemplate(from))
            if (cursor_identity(from) == cursor_identity(member))
                return *method;
    decline(importer, member, "a member function that libclang does not show");
}

bool class_declares(SourceImporter *importer, const Class *class, const char *name) {
    FOR_EACH (member, class->members)
        if (text_starts_with(cursor_name(importer->arena, *member), name))
            return true;
    Parts parts = class_parts(importer, class);
    FOR_EACH (part, parts)
        if (part->cursor.kind == CXCursor_CXXBaseSpecifier &&
            class_declares(importer, class_of(importer, part->type), name))
            return true;
    return false;
}

bool is_compiler_provided(CXCursor method) {
    return clang_CXXMethod_isDefaulted(method) || clang_CXXMethod_isDeleted(method) ||
           clang_CXXMethod_isDefaulted(clang_getCursorDefinition(method));
}

bool has_constructors(SourceImporter *importer, CXType type) {
    const Class *class = class_of(importer, type);
    FOR_EACH (member, class->members)
        if ((member->kind == CXCursor_Constructor && !is_compiler_provided(*member)) ||
            clang_getTemplateCursorKind(*member) == CXCursor_Constructor ||
            (member->kind == CXCursor_UsingDeclaration && class->bases.count))
            return true;
    return class->is_dynamic;
}

static bool is_own_default_constructor(CXCursor member) {
    return clang_CXXConstructor_isDefaultConstructor(member) && !is_compiler_provided(member);
}

CXCursor find_default_constructor(SourceImporter *importer, CXType record) {
    const Class *class = class_of(importer, record);
    FOR_EACH (method, class->methods)
        if (is_own_default_constructor(*method))
            return *method;
    FOR_EACH (member, class->members)
        if (is_own_default_constructor(*member))
            decline(importer, *member, "a default constructor that libclang does not show");
    return clang_getNullCursor();
}

CXCursor field_initializer(SourceImporter *importer, CXCursor field) {
    Cursors expressions = expression_children(importer, field); // array bounds are among them
    if (field.kind != CXCursor_FieldDecl || !expressions.count ||
        !spelling_has_initializer(importer->arena, field))
        return clang_getNullCursor();
    return expressions.items[expressions.count - 1];
}

bool runs_code_by_default(SourceImporter *importer, const Class *class) {
    FOR_EACH (method, class->methods) // it may come from a template
        if (is_own_default_constructor(*method))
            return true;
    FOR_EACH (member, class->members)
        if (is_own_default_constructor(*member) ||
            (member->kind == CXCursor_FieldDecl &&
             !clang_Cursor_isNull(field_initializer(importer, *member))))
            return true;
    FOR_EACH (base, class->bases)
        if (runs_code_by_default(importer, base->class))
            return true;
    FOR_EACH (field, class->fields)
        if (needs_default_initialization(importer, clang_getCursorType(*field)))
            return true;
    return false;
}

bool needs_default_initialization(SourceImporter *importer, CXType type) {
    const Class *class = class_of(importer, type);
    return class && (class->is_dynamic || runs_code_by_default(importer, class));
}
