// Finds a class's bases. For an instance, libclang shows only its template's, so one that depends on the
// arguments is told from those, or from what the instance's members convert `this` to.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"

static const CXType UNKNOWN = {CXType_Invalid, {0}};

static bool is_complete_class(CXType type) {
    return type.kind == CXType_Record && clang_Type_getSizeOf(type) > 0;
}

static CXCursor primary_template(CXCursor declaration) {
    while (!clang_Cursor_isNull(declaration) && declaration.kind != CXCursor_ClassTemplate)
        declaration = clang_getSpecializedCursorTemplate(declaration);
    return declaration;
}

static bool is_instance_of(CXType type, CXCursor template) {
    return is_complete_class(type) &&
           cursor_identity(primary_template(clang_getTypeDeclaration(type))) == cursor_identity(template);
}

// What a type in the class's template stands for, if it is one of the template's parameters or depends on
// none.
static CXType substitute(const Class *class, CXType written) {
    written = clang_getCanonicalType(written);
    if (clang_getSpecializedCursorTemplate(class->declaration).kind != CXCursor_ClassTemplate)
        return UNKNOWN;
    unsigned index = 0;
    FOR_EACH (member, class->members) {
        if (member->kind < CXCursor_TemplateTypeParameter ||
            member->kind > CXCursor_TemplateTemplateParameter)
            continue;
        if (clang_equalTypes(clang_getCanonicalType(clang_getCursorType(*member)), written) &&
            member->kind == CXCursor_TemplateTypeParameter)
            return clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(class->type, index));
        index++;
    }
    return clang_Type_getSizeOf(written) > 0 ? written : UNKNOWN;
}

static bool has_arguments(const Class *class, CXType candidate, CXType written) {
    int count = clang_Type_getNumTemplateArguments(written);
    for (unsigned i = 0; (int)i < count; i++) {
        CXType wanted = substitute(class, clang_Type_getTemplateArgumentAsType(written, i));
        if (wanted.kind == CXType_Invalid ||
            !clang_equalTypes(wanted,
                              clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(candidate, i))))
            return false;
    }
    return count == clang_Type_getNumTemplateArguments(candidate);
}

typedef struct {
    const Class *class;
    CXCursor template;
    CXType found;
    bool is_ambiguous;
} Evidence;

static CXType class_behind(CXCursor expression) {
    CXType type = clang_getCanonicalType(clang_getCursorType(expression));
    return clang_getUnqualifiedType(type.kind == CXType_Pointer ? clang_getPointeeType(type) : type);
}

static void consider(Evidence *evidence, CXType type) {
    if (!is_instance_of(type, evidence->template) || has_same_class(type, evidence->class->type))
        return;
    evidence->is_ambiguous |=
        evidence->found.kind != CXType_Invalid && !has_same_class(evidence->found, type);
    evidence->found = type;
}

static enum CXChildVisitResult find_conversion(CXCursor cursor, CXCursor parent, CXClientData data) {
    Evidence *evidence = data;
    if (parent.kind == CXCursor_UnexposedExpr && has_same_class(class_behind(cursor), evidence->class->type))
        consider(evidence, class_behind(parent));
    return CXChildVisit_Recurse;
}

static CXType find_instance(SourceImporter *importer, const Class *class, CXType written, CXCursor template) {
    Evidence evidence = {class, template, UNKNOWN, false};
    FOR_EACH (member, importer->entities->instances) {
        CXType owner = clang_getCursorType(clang_getCursorSemanticParent(*member));
        if (is_instance_of(owner, template) && has_arguments(class, owner, written))
            return owner;
    }
    FOR_EACH (method, class->methods) {
        Cursors parts = cursor_children(importer->arena, clang_getCursorDefinition(*method));
        for (size_t i = 0; method->kind == CXCursor_Constructor && i < parts.count; i++)
            if (clang_isExpression(parts.items[i].kind) &&
                (!i || parts.items[i - 1].kind != CXCursor_MemberRef))
                consider(&evidence, class_behind(parts.items[i]));
    }
    // A conversion may skip a base, which matters where a template derives from itself.
    bool is_told = evidence.found.kind != CXType_Invalid || is_instance_of(class->type, template);
    for (size_t i = 0; !is_told && i < class->methods.count; i++)
        clang_visitChildren(clang_getCursorDefinition(class->methods.items[i]), find_conversion, &evidence);
    return evidence.is_ambiguous ? UNKNOWN : evidence.found;
}

static CXCursor template_named(CXCursor specifier) {
    CXCursor named = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(specifier)));
    return named.kind == CXCursor_ClassTemplate ? named : clang_getNullCursor();
}

static CXType find_base_type(SourceImporter *importer, const Class *class, CXCursor specifier) {
    CXType written = clang_getCanonicalType(clang_getCursorType(specifier));
    if (is_complete_class(written))
        return written;
    if (spelling_precedes(specifier, "..."))
        return UNKNOWN;
    CXCursor template = template_named(specifier);
    return clang_Cursor_isNull(template) ? substitute(class, written)
                                         : find_instance(importer, class, written, template);
}

static enum CXChildVisitResult stop_at_specialization(CXCursor cursor, CXCursor parent,
                                                      CXClientData identity) {
    (void)parent;
    bool is_one = cursor.kind != CXCursor_ClassTemplate && clang_isDeclaration(cursor.kind) &&
                  cursor_identity(primary_template(cursor)) == identity;
    return is_one ? CXChildVisit_Break : CXChildVisit_Continue;
}

// Whether it holds no data and runs no code, whatever its arguments are.
static bool is_void(SourceImporter *importer, CXCursor specifier) {
    CXCursor template = template_named(specifier);
    if (clang_Cursor_isNull(template) || clang_Cursor_isNull(clang_getCursorDefinition(template)) ||
        clang_visitChildren(clang_getCursorLexicalParent(clang_getCursorDefinition(template)),
                            stop_at_specialization, (void *)cursor_identity(template)))
        return false;
    Cursors members = written_members(importer, template);
    FOR_EACH (member, members) {
        bool is_special = member->kind == CXCursor_Constructor || member->kind == CXCursor_Destructor ||
                          copy_kind_of(*member) != COPY_KINDS ||
                          clang_getTemplateCursorKind(*member) == CXCursor_Constructor;
        if (member->kind == CXCursor_FieldDecl || member->kind == CXCursor_CXXBaseSpecifier ||
            clang_Cursor_isAnonymousRecordDecl(*member) || clang_CXXMethod_isVirtual(*member) ||
            (is_special && !is_compiler_provided(*member)))
            return false;
    }
    return true;
}

static void add_virtual_base(SourceImporter *importer, Class *class, Base base) {
    FOR_EACH (known, class->virtual_bases)
        if (known->class == base.class)
            return;
    VECTOR_PUSH(importer->arena, &class->virtual_bases, base);
}

void find_bases(SourceImporter *importer, Class *class) {
    FOR_EACH (member, class->members) {
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        CXType type = find_base_type(importer, class, *member);
        FOR_EACH (earlier, class->bases)
            type = has_same_class(earlier->part.type, type) ? UNKNOWN : type;
        if (is_complete_class(type) && clang_isVirtualBase(*member))
            add_virtual_base(importer, class,
                             (Base){.part = {*member, type}, .class = class_of(importer, type)});
        else if (is_complete_class(type))
            VECTOR_PUSH(importer->arena, &class->bases,
                        (Base){.part = {*member, type}, .class = class_of(importer, type)});
        else if (!clang_isVirtualBase(*member) && is_void(importer, *member))
            class->has_void_base = true;
        else
            class->has_hidden_base = true;
        const Class *found = is_complete_class(type) ? class_of(importer, type) : NULL;
        for (size_t i = 0; found && i < found->virtual_bases.count; i++)
            add_virtual_base(importer, class, found->virtual_bases.items[i]);
    }
}
