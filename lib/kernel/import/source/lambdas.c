// A lambda is a struct of what it captures, and a function that takes it. libclang does not tell what a field
// holds, but each lies where the variable that it captures is named.
#include "kernel/import/source/importer.h"
#include "kernel/import/source/spelling.h"
#include "support/text.h"

bool is_closure(Arena *arena, CXCursor declaration) {
    return text_starts_with(cursor_name(arena, declaration), "(lambda at ");
}

// The class whose member function, or whose member's lambda, holds the closure.
static CXType enclosing_class(Arena *arena, CXCursor closure) {
    CXCursor scope = closure;
    while (is_closure(arena, scope))
        scope = clang_getCursorSemanticParent(clang_getCursorSemanticParent(scope));
    return clang_getCursorType(scope);
}

typedef struct {
    CXCursor field, variable;
} Search;

static bool lies_at(CXCursor a, CXCursor b) {
    return clang_equalLocations(clang_getCursorLocation(a), clang_getCursorLocation(b));
}

static enum CXChildVisitResult find_capture(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    if ((cursor.kind != CXCursor_DeclRefExpr && cursor.kind != CXCursor_VariableRef) ||
        !lies_at(cursor, search->field))
        return CXChildVisit_Recurse;
    search->variable = clang_getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

// Null for `this`.
static CXCursor variable_of(CXCursor field, CXCursor within) {
    Search search = {field, clang_getNullCursor()};
    clang_visitChildren(within, find_capture, &search);
    bool is_variable = search.variable.kind == CXCursor_VarDecl || search.variable.kind == CXCursor_ParmDecl;
    return is_variable ? search.variable : clang_getNullCursor();
}

static CXCursor function_around(CXCursor field) {
    return clang_getCursorSemanticParent(clang_getCursorSemanticParent(field));
}

// clang wraps each reading of a variable in a conversion.
static enum CXChildVisitResult stop_at_change(CXCursor cursor, CXCursor parent, CXClientData variable) {
    bool may_change = cursor.kind == CXCursor_DeclRefExpr && parent.kind != CXCursor_UnexposedExpr &&
                      parent.kind != CXCursor_LambdaExpr &&
                      cursor_identity(clang_getCursorReferenced(cursor)) == variable;
    return may_change ? CXChildVisit_Break : CXChildVisit_Recurse;
}

// A pointer that is reached through its address loses its address space, so one that never changes is copied.
static CXType find_capture_type(CXCursor field) {
    CXType type = clang_getCanonicalType(clang_getCursorType(field));
    if (!is_reference_type(type) || clang_getPointeeType(type).kind != CXType_Pointer)
        return type;
    CXCursor variable = variable_of(field, function_around(field));
    bool is_fixed = !clang_Cursor_isNull(variable) && !is_reference_type(clang_getCursorType(variable)) &&
                    !clang_visitChildren(clang_getCursorSemanticParent(variable), stop_at_change,
                                         (void *)cursor_identity(variable));
    return is_fixed ? clang_getPointeeType(type) : type;
}

CXType capture_type(SourceImporter *importer, CXCursor field) {
    const CXType *known = map_get_pointer(&importer->captures, cursor_identity(field));
    if (known)
        return *known;
    CXType type = find_capture_type(field);
    map_put_pointer(importer->arena, &importer->captures, cursor_identity(field),
                    arena_copy(importer->arena, &type, sizeof type));
    return type;
}

// `this` is captured where it is written, or where a member is first named.
static bool holds_this(Arena *arena, CXCursor field) {
    CXCursor closure = clang_getCursorSemanticParent(field);
    const char *word = spelling_word(arena, field);
    CXType type = clang_getCanonicalType(clang_getCursorType(field));
    if (text_equal(word, "this") || text_equal(word, "*"))
        return true;
    return type.kind == CXType_Pointer &&
           has_same_class(clang_getPointeeType(type), enclosing_class(arena, closure)) &&
           clang_Cursor_isNull(variable_of(field, function_around(field)));
}

const char *capture_name(SourceImporter *importer, CXCursor field) {
    if (holds_this(importer->arena, field))
        return CAPTURED_THIS;
    const char *name = spelling_word(importer->arena, field);
    if (!*name)
        decline(importer, field, "a capture whose name is made by a macro");
    return name;
}

Expr *import_captured(SourceImporter *importer, const char *name) {
    const Frame *frame = importer->frame;
    if (!frame || !frame->self || frame->closure.kind == CXType_Invalid)
        return NULL;
    Expr *closure = expr_dereference(importer->arena, expr_variable(importer->arena, frame->self));
    Cursors fields = class_of(importer, frame->closure)->fields;
    Expr *found = NULL;
    for (size_t i = 0; i < fields.count; i++) {
        Field *field = closure->type->record->fields.items[i];
        if (!text_equal(field->name, name))
            continue;
        if (found)
            decline(importer, fields.items[i], "a lambda that captures a pack");
        found = expr_member(importer->arena, closure, field);
        if (field->type->kind == TYPE_POINTER && is_reference_type(capture_type(importer, fields.items[i])))
            found = expr_dereference(importer->arena, found);
    }
    return found;
}

static Expr *import_capture(SourceImporter *importer, CXCursor lambda, CXCursor field,
                            const Field *imported) {
    CXType type = capture_type(importer, field);
    CXCursor variable = variable_of(field, lambda);
    Expr *value = NULL;
    if (text_equal(imported->name, CAPTURED_THIS)) {
        value = import_this(importer, lambda);
        value = imported->type->kind == TYPE_POINTER ? value : expr_dereference(importer->arena, value);
    } else if (clang_Cursor_isNull(variable) || spelling_follows(field, "...")) {
        decline(importer, lambda, "a capture that libclang does not show");
    } else if (lies_at(variable, field)) { // [name = value]
        return import_bound(importer, type, clang_Cursor_getVarDeclInitializer(variable));
    } else if (!(value = import_local_use(importer, variable))) {
        decline(importer, lambda, "a capture of a structured binding");
    }
    if (is_reference_type(type))
        return expr_convert(importer->arena, imported->type, address_of(importer, value));
    if (imported->type->kind == TYPE_ARRAY)
        decline(importer, lambda, "a lambda that copies an array");
    return copy_of(importer, type, COPY_CONSTRUCT, convert(importer, imported->type, value));
}

Expr *import_lambda(SourceImporter *importer, CXCursor cursor) {
    Expr *closure = expr_zero(importer->arena, import_cursor_type(importer, cursor));
    Cursors fields = class_of(importer, clang_getCursorType(cursor))->fields;
    for (size_t i = 0; i < fields.count; i++)
        VECTOR_PUSH(
            importer->arena, &closure->operands,
            import_capture(importer, cursor, fields.items[i], closure->type->record->fields.items[i]));
    return closure;
}
