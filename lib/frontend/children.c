#include "frontend/children.h"

#include "frontend/cursor.h"
#include "rewrite/tokens.h"
#include "support/buffer.h"
#include "support/text.h"

// An overloaded or template callee is named by the error, and its kind by a note.
static bool says(Arena *arena, CXDiagnostic diagnostic, const char *kind) {
    const char *message = cursor_take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    bool found = strstr(message, arena_printf(arena, "reference to %s function", kind)) ||
                 strstr(message, arena_printf(arena, "call to %s function from", kind));
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; !found && i < clang_getNumDiagnosticsInSet(notes); i++)
        found = says(arena, clang_getDiagnosticInSet(notes, i), kind);
    return found;
}

// clang 22 has launches in device code of its own, and complains at the `<<<` of what it lacks for them.
static bool refuses_launch(Arena *arena, CXDiagnostic diagnostic) {
    const char *message = cursor_take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    return says(arena, diagnostic, "__global__") || strstr(message, "identifier cudaLaunchDevice") ||
           text_starts_with(message, "kernel launch from __device__");
}

bool children_are_wanted(Arena *arena, CXTranslationUnit parsed) {
    bool found = false;
    for (unsigned i = 0; !found && i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
        const char *message = cursor_take_string(arena, clang_getDiagnosticSpelling(diagnostic));
        found = refuses_launch(arena, diagnostic) ||
                (strstr(message, " 'cuda") && says(arena, diagnostic, "__host__"));
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

// The first `<<<` from the token on, within its statement; or TOKEN_NOT_FOUND.
static size_t find_chevron(const Tokens *tokens, size_t name) {
    if (!token_is(tokens, name + 1, "<") && !token_is(tokens, name + 1, "<<<"))
        return TOKEN_NOT_FOUND;
    size_t at = name;
    while (at < tokens->count && !token_is(tokens, at, "<<<") && !token_is(tokens, at, ";"))
        at++;
    return token_is(tokens, at, "<<<") ? at : TOKEN_NOT_FOUND;
}

// From a launch's `<<<`, back over any template arguments; any other token is itself the name.
static size_t kernel_name_at(const Tokens *tokens, size_t at) {
    if (!token_is(tokens, at, "<<<"))
        return at;
    long depth = 0;
    for (at--; at < tokens->count && (depth > 0 || token_is_one_of(tokens, at, "> >> >>>")); at--) {
        if (token_is(tokens, at, ")") && (at = token_partner(tokens, at)) == TOKEN_NOT_FOUND)
            break;
        depth += token_is_one_of(tokens, at, "> >> >>>") ? (long)tokens->items[at].length
                                                         : -token_is(tokens, at, "<");
    }
    return at;
}

static size_t qualified_start(const Tokens *tokens, size_t name) {
    while (token_is(tokens, name - 1, "::") || token_is(tokens, name - 1, "##")) {
        bool is_named = token_get(tokens, name - 2)->kind == TOKEN_IDENTIFIER &&
                        token_end(tokens, name - 2) + !token_is(tokens, name - 1, "::") >=
                            token_get(tokens, name - 1)->offset;
        name -= is_named ? 2 : 1;
    }
    return name;
}

// Reads the tokens' own text, so a launch that several errors lead to is written alike each time.
static bool respell(const Tokens *tokens, size_t name, char *text) {
    size_t open = find_chevron(tokens, name);
    size_t close = open;
    while (close < tokens->count && !(token_is(tokens, close, ">>>") && token_is(tokens, close + 1, "(")))
        close++;
    size_t last = token_partner(tokens, close + 1);
    if (close >= tokens->count || last == TOKEN_NOT_FOUND)
        return false;
    size_t start = token_get(tokens, qualified_start(tokens, name))->offset;
    size_t configuration = token_end(tokens, open);
    size_t arguments = token_end(tokens, close);
    Buffer out = {0};
    buffer_puts(&out, "$((");
    buffer_append(&out, tokens->text + configuration, token_get(tokens, close)->offset - configuration);
    buffer_putc(&out, ')');
    buffer_append(&out, tokens->text + arguments, token_end(tokens, last) - arguments);
    buffer_putc(&out, ',');
    buffer_append(&out, tokens->text + start, token_get(tokens, open)->offset - start);
    buffer_putc(&out, ')');
    memcpy(text + start, out.bytes, out.length);
    buffer_free(&out);
    return true;
}

static size_t token_of(const Tokens *tokens, CXFile file, CXSourceLocation location) {
    CXFile found = NULL;
    unsigned offset = 0;
    clang_getSpellingLocation(location, &found, NULL, NULL, &offset);
    return found && clang_File_isEqual(file, found) ? token_at_offset(tokens, offset) : TOKEN_NOT_FOUND;
}

// The kernel's name may be an argument of the macro that holds the launch.
static bool respell_in_macro(const Tokens *tokens, CXTranslationUnit parsed, CXFile file,
                             CXSourceLocation name, char *text) {
    CXFile user = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(name, &user, NULL, NULL, &offset);
    CXCursor macro =
        clang_getCursorReferenced(clang_getCursor(parsed, clang_getLocationForOffset(parsed, user, offset)));
    size_t at = macro.kind == CXCursor_MacroDefinition
                    ? token_of(tokens, file, clang_getCursorLocation(macro))
                    : TOKEN_NOT_FOUND;
    for (size_t end = at == TOKEN_NOT_FOUND ? 0 : token_directive_end(tokens, at); at < end; at++)
        if (find_chevron(tokens, at) < end)
            return respell(tokens, at, text);
    return false;
}

bool children_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length) {
    if (!memmem(text, length, "<<<", 3))
        return false;
    Tokens tokens = lexer_scan(arena, arena_copy(arena, text, length), length);
    bool changed = false;
    for (unsigned i = 0; i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
        CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        size_t name = kernel_name_at(&tokens, token_of(&tokens, file, location));
        if (refuses_launch(arena, diagnostic))
            changed |= (name != TOKEN_NOT_FOUND && respell(&tokens, name, text)) ||
                       respell_in_macro(&tokens, parsed, file, location, text);
        clang_disposeDiagnostic(diagnostic);
    }
    return changed;
}
