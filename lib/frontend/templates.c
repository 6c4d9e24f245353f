#include "frontend/templates.h"

#include "frontend/cursor.h"
#include "frontend/errors.h"
#include "rewrite/lexer.h"
#include "support/strings.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const char *name;
    bool is_found;
} Search;

static enum CXChildVisitResult find_member_template(CXCursor cursor, CXCursor parent, CXClientData data) {
    Search *search = data;
    bool is_member = parent.kind == CXCursor_StructDecl || parent.kind == CXCursor_ClassDecl ||
                     parent.kind == CXCursor_ClassTemplate ||
                     parent.kind == CXCursor_ClassTemplatePartialSpecialization;
    search->is_found = is_member && cursor.kind == CXCursor_FunctionTemplate &&
                       text_equal(cursor_name(search->arena, cursor), search->name);
    if (search->is_found)
        return CXChildVisit_Break;
    return clang_isDeclaration(cursor.kind) && !cursor_is_in_system_header(cursor) ? CXChildVisit_Recurse
                                                                                   : CXChildVisit_Continue;
}

static bool looks_like_call(const Tokens *tokens, size_t name) {
    if (!token_is(tokens, name - 1, "::") || token_get(tokens, name)->kind != TOKEN_IDENTIFIER ||
        !token_is(tokens, name + 1, "<"))
        return false;
    for (size_t at = name + 2; at < tokens->count && !token_is(tokens, at, ";"); at++)
        if (tokens->text[token_end(tokens, at) - 1] == '>' && token_is(tokens, at + 1, "("))
            return true;
    return false;
}

// Two names that differ only in their first letter cannot both have the macro.
static bool define_macro(Unit *unit, const char *name) {
    const char *start = arena_printf(unit->arena, "-D$%s=", name + 1);
    const char *definition = arena_printf(unit->arena, "%stemplate %s", start, name);
    FOR_EACH (argument, unit->options.repairs)
        if (text_starts_with(*argument, start))
            return text_equal(*argument, definition);
    STRINGS_ADD(unit->arena, &unit->options.repairs, "-fdollars-in-identifiers", definition);
    return true;
}

static bool ends_statement(const Tokens *tokens, size_t at) {
    return at >= tokens->count || token_is(tokens, at, ";") || token_is(tokens, at, "{") ||
           token_is(tokens, at, "}");
}

static bool respell_statement(Unit *unit, CXTranslationUnit parsed, const char *path, const Tokens *tokens,
                              size_t at, char *text) {
    bool changed = false;
    while (!ends_statement(tokens, at - 1))
        at--;
    for (; !ends_statement(tokens, at); at++) {
        size_t offset = token_get(tokens, at)->offset;
        if (text[offset] == '$' || !looks_like_call(tokens, at))
            continue;
        Search search = {.arena = unit->arena, .name = token_spelling(unit->arena, tokens, at)};
        clang_visitChildren(clang_getTranslationUnitCursor(parsed), find_member_template, &search);
        if (!search.is_found || !define_macro(unit, search.name))
            continue;
        text[offset] = '$';
        VECTOR_PUSH(unit->arena, &unit->missing_keywords, (MissingKeyword){path, offset});
        changed = true;
    }
    return changed;
}

bool templates_respell(Unit *unit, CXTranslationUnit parsed, const char *path, char *text, size_t length) {
    Tokens tokens = lexer_scan(unit->arena, arena_copy(unit->arena, text, length), length);
    bool changed = false;
    Offsets errors = errors_find(unit->arena, parsed, clang_getFile(parsed, path), "");
    FOR_EACH (offset, errors)
        changed |= respell_statement(unit, parsed, path, &tokens, token_at_offset(&tokens, *offset), text);
    return changed;
}
