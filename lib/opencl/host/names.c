// Starts from clang's printing of canonical types, and replaces what C++ cannot write in it: unnamed
// namespaces and closure types.
#include "opencl/host/names.h"

#include "opencl/host/lambdas.h"
#include "opencl/host/spelling.h"
#include "support/strings.h"
#include "support/text.h"

static bool collect_closures(Names *names, CXType type, Cursors *closures);

static bool obstruct(Names *names, CXType type, const char *why) {
    Arena *arena = names->sources->arena;
    names->obstacle = arena_printf(arena, "the type '%s' is %s", spelling_of_type(arena, type), why);
    return false;
}

static void note_if_hidden(Names *names, CXCursor declaration) {
    Arena *arena = names->sources->arena;
    const char *name = cursor_name(arena, declaration);
    if (!map_get(names->global_objects, name) || !text_equal(spelling_scope(arena, declaration), "::"))
        return;
    const char *keyword = declaration.kind == CXCursor_UnionDecl  ? "union"
                          : declaration.kind == CXCursor_EnumDecl ? "enum"
                                                                  : "struct";
    strings_add_once(arena, &names->hidden_structs, arena_printf(arena, "%s ::%s %s", keyword, name, name));
}

static bool collect_from_tag(Names *names, CXType type, Cursors *closures) {
    Arena *arena = names->sources->arena;
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (spelling_is_closure(arena, declaration)) {
        VECTOR_PUSH(arena, closures, declaration);
        return true;
    }
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
    if (spelling_is_function(parent))
        return obstruct(names, type, "local to a function");
    if (access == CX_CXXPrivate || access == CX_CXXProtected)
        return obstruct(names, type, "not public");
    if (clang_Cursor_isAnonymous(declaration))
        return obstruct(names, type, "unnamed");
    note_if_hidden(names, declaration);
    bool ok = collect_closures(names, clang_getCursorType(parent), closures);
    for (int i = 0; ok && i < clang_Type_getNumTemplateArguments(type); i++)
        ok = collect_closures(names, clang_Type_getTemplateArgumentAsType(type, (unsigned)i), closures);
    return ok;
}

// Lists the closure types that the type mentions, in the order of its printing.
static bool collect_closures(Names *names, CXType type, Cursors *closures) {
    type = clang_getCanonicalType(type);
    switch (type.kind) {
    case CXType_Record:
    case CXType_Enum:
        return collect_from_tag(names, type, closures);
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
    case CXType_MemberPointer:
        return collect_closures(names, clang_getPointeeType(type), closures);
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        return collect_closures(names, clang_getArrayElementType(type), closures);
    case CXType_FunctionProto: {
        bool ok = collect_closures(names, clang_getResultType(type), closures);
        for (int i = 0; ok && i < clang_getNumArgTypes(type); i++)
            ok = collect_closures(names, clang_getArgType(type, (unsigned)i), closures);
        return ok;
    }
    default:
        return true;
    }
}

// Each closure in turn replaces the next mention of its lambda.
static const char *substitute_closures(Names *names, const char *text, Cursors closures, size_t *used) {
    Arena *arena = names->sources->arena;
    for (; *used < closures.count && strstr(text, "(lambda at "); ++*used) {
        CXCursor closure = closures.items[*used];
        const char *printed = spelling_of_type(arena, clang_getCursorType(closure));
        const char *at = strstr(text, printed);
        if (!at)
            continue;
        const char *name = lambdas_name(names, closure);
        if (!name)
            return NULL;
        text = arena_printf(arena, "%.*s%s%s", (int)(at - text), text, name, at + strlen(printed));
    }
    text = spelling_without_anonymous(arena, text);
    if (!strstr(text, "(lambda at ") && !strstr(text, "(unnamed ") && !strstr(text, "(anonymous "))
        return text;
    names->obstacle = arena_printf(arena, "'%s' has no name", text);
    return NULL;
}

const char *names_type(Names *names, CXType type) {
    Cursors closures = {0};
    size_t used = 0;
    if (!collect_closures(names, type, &closures))
        return NULL;
    return substitute_closures(names, spelling_of_type(names->sources->arena, clang_getCanonicalType(type)),
                               closures, &used);
}

// An explicit specialization's arguments are printed as written, which may hold names of its own scope.
static const char *value_argument(Names *names, CXCursor function, unsigned index, CXCursor parameter) {
    Arena *arena = names->sources->arena;
    CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
    long long value = clang_Cursor_getTemplateArgumentValue(function, index);
    if (type.kind == CXType_Bool)
        return value ? "true" : "false";
    if (type.kind == CXType_Enum) {
        const char *name = names_type(names, type);
        return name ? arena_printf(arena, "(%s)%lld", name, value) : NULL;
    }
    if (type.kind >= CXType_Char_U && type.kind <= CXType_ULongLong)
        return arena_printf(arena, "%lluU", clang_Cursor_getTemplateArgumentUnsignedValue(function, index));
    if (type.kind >= CXType_Char_S && type.kind <= CXType_LongLong && value > INT64_MIN)
        return arena_printf(arena, "%lld", value);
    return NULL;
}

typedef struct {
    Names *names;
    const char *parameter, *printed;
    CXCursor found;
    bool is_ambiguous;
} Substitution;

static enum CXChildVisitResult find_substituted(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Substitution *search = data;
    Sources *sources = search->names->sources;
    CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr && spelling_is_function(named) &&
        text_ends_with(search->printed, cursor_name(sources->arena, named)) &&
        place_is(place_spelled(sources, clang_getCursorLocation(cursor)), search->parameter)) {
        search->is_ambiguous |=
            !clang_Cursor_isNull(search->found) && !clang_equalCursors(search->found, named);
        search->found = named;
    }
    return CXChildVisit_Recurse;
}

static const char *argument_list(Names *names, CXCursor function);

// clang prints &f for &f<int>. The instance is found where the body uses the parameter.
static const char *function_argument(Names *names, CXCursor function, CXCursor parameter,
                                     const char *printed) {
    Arena *arena = names->sources->arena;
    const char *scope_end = strrchr(printed, ':');
    const char *own = scope_end ? scope_end + 1 : printed + (*printed == '&');
    const char *usr = cursor_take_string(arena, clang_getCursorUSR(function));
    if (!strstr(usr, arena_printf(arena, "@F@%s<", own)))
        return printed;
    Substitution search = {names, cursor_name(arena, parameter), printed, clang_getNullCursor(), false};
    clang_visitChildren(clang_getCursorDefinition(function), find_substituted, &search);
    if (clang_Cursor_isNull(search.found) || search.is_ambiguous) {
        names->obstacle = arena_printf(arena, "its body does not show which instance of '%s' it takes", own);
        return NULL;
    }
    const char *arguments = argument_list(names, search.found);
    return arguments ? arena_printf(arena, "%s%s", printed, arguments) : NULL;
}

static size_t count_packs(Names *names, Cursors parameters) {
    size_t count = 0;
    FOR_EACH (parameter, parameters)
        count += strstr(spelling_of_declaration(names->sources->arena, *parameter), "...") != NULL;
    return count;
}

const Strings *names_template_arguments(Names *names, CXCursor function) {
    Arena *arena = names->sources->arena;
    Cursors parameters = spelling_template_parameters(arena, spelling_pattern(function));
    Strings printed = spelling_template_arguments(arena, function);
    Strings *arguments = ARENA_ARRAY(arena, Strings, parameters.count + 1);
    // libclang cannot open a pack, so the closures in one are looked for in the function's parameters.
    Cursors closures = {0};
    (void)collect_closures(names, clang_getCursorType(function), &closures);
    CXCursor whole = function;
    function.kind = CXCursor_FunctionDecl; // libclang answers for methods too, but only under this kind
    size_t next = 0;
    size_t used = 0;
    for (unsigned i = 0; i < parameters.count; i++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(function, i);
        size_t later = parameters.count - i - 1;
        if (kind == CXTemplateArgumentKind_Pack && count_packs(names, parameters) > 1)
            later = 0;
        size_t end = kind != CXTemplateArgumentKind_Pack ? next + 1
                     : printed.count >= later            ? printed.count - later
                                                         : 0;
        for (; next < end; next++) {
            const char *text = NULL;
            if (kind == CXTemplateArgumentKind_Integral)
                text = value_argument(names, function, i, parameters.items[i]);
            if (kind == CXTemplateArgumentKind_Type)
                text = names_type(names, clang_Cursor_getTemplateArgumentType(function, i));
            else if (!text && next < printed.count)
                text = substitute_closures(names, printed.items[next], closures, &used);
            if (text && (kind == CXTemplateArgumentKind_Declaration || kind == CXTemplateArgumentKind_Pack))
                text = function_argument(names, whole, parameters.items[i], text);
            if (!text)
                return NULL;
            VECTOR_PUSH(arena, &arguments[i], text);
        }
    }
    return arguments;
}

// As in the stub, what follows a pack is left to deduction.
static const char *argument_list(Names *names, CXCursor function) {
    Arena *arena = names->sources->arena;
    CXCursor pattern = spelling_pattern(function);
    if (pattern.kind != CXCursor_FunctionTemplate)
        return "";
    const Strings *arguments = names_template_arguments(names, function);
    function.kind = CXCursor_FunctionDecl;
    if (!arguments)
        return NULL;
    Cursors parameters = spelling_template_parameters(arena, pattern);
    bool deduce_packs = count_packs(names, parameters) > 1;
    Buffer text = {0};
    for (unsigned i = 0; i < parameters.count; i++) {
        bool is_pack = clang_Cursor_getTemplateArgumentKind(function, i) == CXTemplateArgumentKind_Pack;
        if (is_pack && deduce_packs)
            break;
        FOR_EACH (argument, arguments[i])
            buffer_printf(&text, "%s%s", text.length ? ", " : "", *argument);
        if (is_pack)
            break;
    }
    return arena_printf(arena, "<%s>", buffer_finish(&text, arena));
}

const char *names_kernel(Names *names, CXCursor kernel) {
    Arena *arena = names->sources->arena;
    const char *arguments = argument_list(names, kernel);
    if (!arguments)
        return NULL;
    const char *name =
        arena_printf(arena, "%s%s%s", spelling_scope(arena, kernel), cursor_name(arena, kernel), arguments);
    // A friend kernel may take a private type. The signature is needed only among overloads.
    const char *signature = names_type(names, clang_getCursorType(kernel));
    if (!signature)
        return arena_printf(arena, "cu2port::address_of(%s)", name);
    return arena_printf(arena, "cu2port::address_of<%s>(%s)", signature, name);
}
