// What libclang offers only as printed text is taken apart here.
#include "opencl/host/spelling.h"

#include "rewrite/lexer.h"
#include "support/buffer.h"
#include "support/text.h"

bool spelling_is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

bool spelling_is_closure(Arena *arena, CXCursor declaration) {
    return declaration.kind == CXCursor_ClassDecl &&
           text_starts_with(cursor_name(arena, declaration), "(lambda at ");
}

static Cursors children_of_kinds(Arena *arena, CXCursor cursor, enum CXCursorKind first,
                                 enum CXCursorKind last) {
    Cursors children = cursor_children(arena, cursor);
    Cursors chosen = {0};
    FOR_EACH (child, children)
        if (child->kind >= first && child->kind <= last)
            VECTOR_PUSH(arena, &chosen, *child);
    return chosen;
}

Cursors spelling_parameters(Arena *arena, CXCursor function) {
    return children_of_kinds(arena, function, CXCursor_ParmDecl, CXCursor_ParmDecl);
}

Cursors spelling_template_parameters(Arena *arena, CXCursor pattern) {
    return children_of_kinds(arena, pattern, CXCursor_TemplateTypeParameter,
                             CXCursor_TemplateTemplateParameter);
}

CXCursor spelling_pattern(CXCursor function) {
    CXCursor pattern = clang_getNullCursor();
    for (CXCursor next = clang_getSpecializedCursorTemplate(function); !clang_Cursor_isNull(next);
         next = clang_getSpecializedCursorTemplate(next))
        pattern = next;
    CXCursor definition = clang_getCursorDefinition(pattern);
    return spelling_is_function(definition) ? definition : pattern;
}

const char *spelling_of_type(Arena *arena, CXType type) {
    return cursor_take_string(arena, clang_getTypeSpelling(type));
}

const char *spelling_of_declaration(Arena *arena, CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
    const char *text = cursor_take_string(arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

const char *spelling_scope(Arena *arena, CXCursor declaration) {
    const char *scope = "::";
    for (CXCursor parent = clang_getCursorSemanticParent(declaration); clang_isDeclaration(parent.kind);
         parent = clang_getCursorSemanticParent(parent)) {
        CXType type = clang_getCursorType(parent);
        if (type.kind == CXType_Record)
            return arena_printf(arena, "::%s%s",
                                spelling_without_anonymous(arena, spelling_of_type(arena, type)), scope);
        const char *name = parent.kind == CXCursor_Namespace ? cursor_name(arena, parent) : "";
        if (*name)
            scope = arena_printf(arena, "::%s%s", name, scope);
    }
    return scope;
}

const char *spelling_without_anonymous(Arena *arena, const char *text) {
    static const char anonymous[] = "(anonymous namespace)::";
    Buffer out = {0};
    for (const char *at; (at = strstr(text, anonymous)); text = at + sizeof anonymous - 1)
        buffer_append(&out, text, (size_t)(at - text));
    buffer_puts(&out, text);
    return buffer_finish(&out, arena);
}

// Reads the list that opens at `at`, and returns its end. clang prints a pack as a list inside the list.
static const char *read_arguments(Arena *arena, const char *at, Strings *arguments) {
    while (*at && *at != '>') {
        at += 1 + strspn(at + 1, " ");
        if (*at == '<') {
            at = read_arguments(arena, at, arguments);
            continue;
        }
        const char *from = at;
        for (int depth = 0; *at && (depth || (*at != ',' && *at != '>')); at++) {
            if (*at == '\'' && at[1] && at[2] == '\'')
                at += 2;
            else
                depth += (strchr("<({", *at) != NULL) - (strchr(">)}", *at) != NULL);
        }
        if (at > from)
            VECTOR_PUSH(arena, arguments, arena_strndup(arena, from, (size_t)(at - from)));
    }
    return *at ? at + 1 : at;
}

Strings spelling_template_arguments(Arena *arena, CXCursor function) {
    const char *text = spelling_of_declaration(arena, function);
    const char *name = cursor_name(arena, function);
    Tokens tokens = lexer_scan(arena, text, strlen(text));
    size_t at = 0;
    while (at < tokens.count && !(token_is(&tokens, at, name) && text[token_end(&tokens, at)] == '<'))
        at++;
    Strings arguments = {0};
    if (at < tokens.count)
        read_arguments(arena, text + token_end(&tokens, at), &arguments);
    return arguments;
}
