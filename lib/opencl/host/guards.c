// Finds the macros that device code depends on, by following identifiers: from device code to the macros,
// types and constants that it mentions, and from each of those to the conditions that it stands under.
// Following names, not meanings, may guard too much, but never fails a build with the same flags.
#include "opencl/host/guards.h"

#include "opencl/host/spelling.h"
#include "support/text.h"

typedef VECTOR(Span) Spans;

typedef struct {
    Sources *sources;
    const char *kernels_name;
    Map declarations;      // name -> Spans
    Map conditions;        // Source -> for each token, the #if, #elif or #else that it stands under, plus one
    Map tested, undefined; // names that a condition tests; that an #undef removes
    Map followed;
    Spans pending;
    Strings used;
    Buffer before, given, after;
} Search;

static bool is_condition(Directive directive) {
    return directive >= DIRECTIVE_IF && directive <= DIRECTIVE_ELSE;
}

static bool is_include_guard(const Tokens *tokens, size_t hash) {
    return token_get(tokens, hash)->directive == DIRECTIVE_IFNDEF &&
           token_get(tokens, hash + 3)->directive == DIRECTIVE_DEFINE && hash == 0;
}

// An #elif or #else stands under the branch before it, so following these links passes every test made.
static void index_conditions(Search *search, Source *source) {
    Arena *arena = search->sources->arena;
    const Tokens *tokens = &source->tokens;
    size_t *under = ARENA_ARRAY(arena, size_t, tokens->count + 1);
    size_t current = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = token_get(tokens, i);
        under[i] = current;
        if (token->starts_directive && is_condition(token->directive))
            current = i + 1;
        if (token->starts_directive && token->directive == DIRECTIVE_ENDIF) {
            while (current && token_get(tokens, current - 1)->directive >= DIRECTIVE_ELIF)
                current = under[current - 1];
            current = current ? under[current - 1] : 0;
        }
        if (token->kind != TOKEN_IDENTIFIER || token_get(tokens, i - 1)->starts_directive)
            continue;
        if (is_condition(token->directive) && !(i == 2 && is_include_guard(tokens, 0)))
            map_put(arena, &search->tested, token_spelling(arena, tokens, i), source);
        else if (token->directive == DIRECTIVE_UNDEF)
            map_put(arena, &search->undefined, token_spelling(arena, tokens, i), source);
        else if (token_is(tokens, i, "__global__")) // an inactive kernel has no stub
            VECTOR_PUSH(arena, &search->pending, (Span){source, i, i + 1});
    }
    map_put_pointer(arena, &search->conditions, source, under);
}

static void index_declaration(Search *search, CXCursor cursor, Span span) {
    Arena *arena = search->sources->arena;
    const char *name = cursor_name(arena, cursor);
    Spans *spans = map_get(&search->declarations, name);
    if (!spans)
        map_put(arena, &search->declarations, name, spans = ARENA_NEW(arena, Spans));
    VECTOR_PUSH(arena, spans, span);
}

static enum CXChildVisitResult index_cursor(CXCursor cursor, CXCursor parent, CXClientData data) {
    Search *search = data;
    if (!clang_isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    Span span = span_of(search->sources, cursor.kind == CXCursor_EnumConstantDecl ? parent : cursor);
    if (!span.source)
        return CXChildVisit_Continue;
    if (cursor_has_child(cursor, CXCursor_CUDAGlobalAttr) ||
        cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
        cursor_has_child(cursor, CXCursor_CUDAConstantAttr)) {
        VECTOR_PUSH(search->sources->arena, &search->pending, span);
        return CXChildVisit_Continue;
    }
    bool is_object = spelling_is_function(cursor) || cursor.kind == CXCursor_VarDecl;
    bool is_constant = cursor.kind == CXCursor_VarDecl
                           ? clang_isConstQualifiedType(clang_getCursorType(cursor))
                           : span_has(span, "constexpr");
    if (cursor.kind != CXCursor_Namespace && (!is_object || is_constant))
        index_declaration(search, cursor, span);
    return is_object ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static void follow_name(Search *search, Place place) {
    Arena *arena = search->sources->arena;
    const Token *token = token_get(&place.source->tokens, place.index);
    if (map_get_bytes(&search->followed, place.source->tokens.text + token->offset, token->length))
        return;
    const char *name = token_spelling(arena, &place.source->tokens, place.index);
    map_put(arena, &search->followed, name, name);
    VECTOR_PUSH(arena, &search->used, name);
    Macros macros = sources_macros(search->sources, name);
    FOR_EACH (macro, macros)
        VECTOR_PUSH(arena, &search->pending, (Span){macro->body.source, macro->name.index, macro->body.end});
    const Spans *spans = map_get(&search->declarations, name);
    for (size_t i = 0; spans && i < spans->count; i++)
        VECTOR_PUSH(arena, &search->pending, spans->items[i]);
}

static void follow_span(Search *search, Span span) {
    const Tokens *tokens = &span.source->tokens;
    for (size_t i = span.first; i < span.end; i++)
        if (token_get(tokens, i)->kind == TOKEN_IDENTIFIER)
            follow_name(search, place_at(span.source, i));
    size_t condition = ((const size_t *)map_get_pointer(&search->conditions, span.source))[span.first];
    if (condition)
        VECTOR_PUSH(search->sources->arena, &search->pending,
                    (Span){span.source, condition - 1, token_directive_end(tokens, condition - 1)});
}

// The value that the last flag about the name gives it; NULL when it leaves it undefined.
static const char *command_line_value(const Strings *flags, const char *name) {
    const char *value = NULL;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!text_starts_with(flag, "-D") && !text_starts_with(flag, "-U"))
            continue;
        const char *text = flag[2] || i + 1 == flags->count ? flag + 2 : flags->items[++i];
        const char *rest = text_starts_with(text, name) ? text + strlen(name) : "?";
        if (!*rest || *rest == '=' || *rest == '(')
            value = flag[1] == 'U' ? NULL : !*rest ? "1" : *rest == '=' ? rest + 1 : "(";
    }
    return value;
}

static bool is_decimal(const char *text) {
    return *text && strspn(text, "0123456789") == strlen(text) && strlen(text) < 19;
}

// Whether the text can be a macro's argument, and means the same wherever it is expanded.
static bool is_comparable(Arena *arena, const char *text) {
    static const char type_words[] = " bool char double false float int long short signed true unsigned ";
    Tokens tokens = lexer_scan(arena, text, strlen(text));
    for (size_t i = 0; i < tokens.count; i++) {
        const char *word = arena_printf(arena, " %s ", token_spelling(arena, &tokens, i));
        bool is_bracket = token_is(&tokens, i, "(") || token_is(&tokens, i, ")");
        if ((token_get(&tokens, i)->kind == TOKEN_IDENTIFIER && !strstr(type_words, word)) ||
            (is_bracket && token_partner(&tokens, i) == TOKEN_NOT_FOUND) || strpbrk(word, "#\"'\\"))
            return false;
    }
    return true;
}

static void put_error(const Search *search, Buffer *out, const char *name, const char *state) {
    buffer_printf(out, "#error \"%s was translated with %s %s; translate again to change it\"\n#endif\n",
                  search->kernels_name, name, state);
}

static void guard_value(const Search *search, Buffer *out, const char *name, const char *value) {
    Arena *arena = search->sources->arena;
    if (is_decimal(value)) {
        buffer_printf(out, "#if defined(%s) && (%s + 0) != %s\n", name, name, value);
        put_error(search, out, name, arena_printf(arena, "as %s", value));
    } else if (is_comparable(arena, value)) {
        buffer_printf(out, "#ifdef %s\nCU2PORT_ASSERT_MACRO(%s, %s);\n#endif\n", name, name, value);
    }
}

// The body of the name's only definition, if that is in force at the unit's end.
static const char *sole_definition(const Search *search, const char *name) {
    Macros macros = sources_macros(search->sources, name);
    if (macros.count != 1 || macros.items[0].takes_arguments || map_get(&search->undefined, name) ||
        place_is_skipped(search->sources, macros.items[0].name))
        return NULL;
    const char *value = span_text(search->sources->arena, macros.items[0].body);
    return *value && is_comparable(search->sources->arena, value) ? value : NULL;
}

static void guard_name(Search *search, const char *name) {
    if (name[0] == '_' || text_equal(name, "NDEBUG") || text_equal(name, "defined") ||
        text_equal(name, "linux") || text_equal(name, "unix"))
        return;
    const char *given = command_line_value(&search->sources->unit->options.flags, name);
    const char *defined = given ? NULL : sole_definition(search, name);
    if (given) {
        buffer_printf(&search->before, "#ifndef %s\n", name);
        put_error(search, &search->before, name, "defined");
        guard_value(search, &search->given, name, given);
    } else if (defined) {
        guard_value(search, &search->after, name, defined);
    } else if (map_get(&search->tested, name)) {
        buffer_printf(&search->before, "#ifdef %s\n", name);
        put_error(search, &search->before, name, "not on the command line");
    }
}

Guards guards_make(const Names *names, const char *kernels_name) {
    Sources *sources = names->sources;
    Search search = {.sources = sources, .kernels_name = kernels_name};
    FOR_EACH (source, sources->list)
        index_conditions(&search, *source);
    clang_visitChildren(clang_getTranslationUnitCursor(sources->unit->device), index_cursor, &search);
    FOR_EACH (lambda, names->launched)
        VECTOR_PUSH(sources->arena, &search.pending, *lambda);
    for (size_t i = 0; i < search.pending.count; i++)
        follow_span(&search, search.pending.items[i]);
    FOR_EACH (name, search.used)
        guard_name(&search, *name);
    return (Guards){buffer_finish(&search.before, sources->arena),
                    buffer_finish(&search.given, sources->arena),
                    buffer_finish(&search.after, sources->arena)};
}
