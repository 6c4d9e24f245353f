#include "kernel/import/discover.h"

#include "support/text.h"

typedef struct {
    Arena *arena;
    Map seen;
    DeviceEntities found;
} Discovery;

const void *cursor_identity(CXCursor declaration) {
    return clang_getCanonicalCursor(declaration).data[0];
}

// clang marks their types, and not the variables.
static bool is_texture_reference(CXCursor variable) {
    CXType type = clang_getCanonicalType(clang_getCursorType(variable));
    CXCursor pattern = clang_getSpecializedCursorTemplate(clang_getTypeDeclaration(type));
    if (type.kind != CXType_Record || clang_Cursor_isNull(pattern) || !cursor_is_in_system_header(pattern))
        return false;
    CXString name = clang_getCursorSpelling(pattern);
    bool found =
        text_equal(clang_getCString(name), "texture") || text_equal(clang_getCString(name), "surface");
    clang_disposeString(name);
    return found && clang_getCursorSemanticParent(pattern).kind == CXCursor_TranslationUnit;
}

bool cursor_is_device_symbol(CXCursor variable) {
    if (is_texture_reference(variable))
        return clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
    return !cursor_has_child(variable, CXCursor_CUDASharedAttr) &&
           (cursor_has_child(variable, CXCursor_CUDADeviceAttr) ||
            cursor_has_child(variable, CXCursor_CUDAConstantAttr));
}

static void add_once(Discovery *discovery, Cursors *list, CXCursor cursor) {
    const void *identity = cursor_identity(cursor);
    if (map_get_pointer(&discovery->seen, identity))
        return;
    map_put_pointer(discovery->arena, &discovery->seen, identity, list);
    VECTOR_PUSH(discovery->arena, list, cursor);
}

static enum CXChildVisitResult visit_class(Discovery *discovery, CXCursor class) {
    if (cursor_is_in_system_header(class))
        return CXChildVisit_Continue;
    discovery->found.has_tuples |= text_equal(cursor_name(discovery->arena, class), "tuple_size");
    if (class.kind == CXCursor_ClassTemplatePartialSpecialization || !clang_isCursorDefinition(class))
        return CXChildVisit_Continue;
    add_once(discovery, &discovery->found.classes, class);
    return CXChildVisit_Recurse;
}

static void visit_function(Discovery *discovery, CXCursor function, CXCursor parent) {
    DeviceEntities *found = &discovery->found;
    if (clang_isCursorDefinition(function) && cursor_has_child(function, CXCursor_CUDAGlobalAttr)) {
        add_once(discovery, &found->kernels, function);
    } else if (function.kind != CXCursor_FunctionDecl) {
        if (parent.kind == CXCursor_TranslationUnit)
            add_once(discovery, &found->instances, function);
    } else {
        const char *name = cursor_name(discovery->arena, function);
        if (text_equal(name, "get") && clang_Cursor_getNumTemplateArguments(function) > 0)
            add_once(discovery, &found->getters, function);
        if (text_equal(name, "operator!="))
            add_once(discovery, &found->inequalities, function);
        found->replaces_new |=
            (text_starts_with(name, "operator new") || text_starts_with(name, "operator delete")) &&
            !cursor_is_in_system_header(function);
    }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Discovery *discovery = data;
    switch (cursor.kind) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
        return CXChildVisit_Recurse;
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplatePartialSpecialization:
        return visit_class(discovery, cursor);
    case CXCursor_FriendDecl:
        return cursor_is_in_system_header(cursor) ? CXChildVisit_Continue : CXChildVisit_Recurse;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
        visit_function(discovery, cursor, parent);
        break;
    case CXCursor_UnexposedDecl:
        if (clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1 && !cursor_is_in_system_header(cursor))
            add_once(discovery, &discovery->found.variables, cursor);
        break;
    case CXCursor_VarDecl:
        if (!cursor_is_in_system_header(cursor) && clang_isCursorDefinition(cursor) &&
            cursor_is_device_symbol(cursor))
            add_once(discovery, &discovery->found.symbols, cursor);
        break;
    default:
        break;
    }
    return CXChildVisit_Continue;
}

DeviceEntities discover_device_entities(Arena *arena, CXTranslationUnit unit) {
    Discovery discovery = {.arena = arena};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &discovery);
    return discovery.found;
}

static enum CXChildVisitResult find_address(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent, (void)data;
    if (cursor.kind != CXCursor_DeclRefExpr)
        return cursor.kind == CXCursor_StringLiteral ? CXChildVisit_Break : CXChildVisit_Recurse;
    CXCursor named = clang_getCursorReferenced(cursor);
    bool is_number = named.kind == CXCursor_EnumConstantDecl ||
                     (named.kind == CXCursor_VarDecl && !cursor_is_device_symbol(named));
    return is_number ? CXChildVisit_Continue : CXChildVisit_Break;
}

bool cursor_names_an_address(CXCursor declaration) {
    return clang_visitChildren(declaration, find_address, NULL) != 0;
}

bool type_holds_function_pointer(Arena *arena, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        return type_holds_function_pointer(arena, clang_getArrayElementType(type));
    Cursors fields = type.kind == CXType_Record ? cursor_fields(arena, type) : (Cursors){0};
    FOR_EACH (field, fields)
        if (type_holds_function_pointer(arena, clang_getCursorType(*field)))
            return true;
    // What lies before the first field is a base, whose fields libclang does not list.
    return clang_getPointeeType(type).kind == CXType_FunctionProto ||
           (type.kind == CXType_Record &&
            (!fields.count || clang_Cursor_getOffsetOfField(fields.items[0]) > 0));
}
