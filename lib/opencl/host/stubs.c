// A stub passes its own address, which identifies the kernel, and its parameters:
//   cu2port::launch(scale<T, N>, data, factor);
// The text depends on the definition alone, never on an instantiation. Where a macro makes the definition,
// names are copied as that macro writes them, so that one text serves every expansion.
#include "opencl/host/stubs.h"

#include "opencl/host/launches.h"
#include "opencl/host/spelling.h"
#include "support/text.h"

typedef struct {
    Sources *sources;
    CXCursor cursor;
    Span name, parameters; // as written before the body; no source when a macro hides them
} Kernel;

bool stubs_is_pack(Sources *sources, CXCursor parameter) {
    Place name = place_spelled(sources, clang_getCursorLocation(parameter));
    if (name.source)
        return place_is(place_at(name.source, name.index - 1), "...");
    return text_ends_with(spelling_of_type(sources->arena, clang_getCursorType(parameter)), "...");
}

static void find_declarator(Kernel *kernel, Place body) {
    const Tokens *tokens = &body.source->tokens;
    size_t close = body.index - 1;
    close -= token_is(tokens, close, "noexcept");
    size_t open = token_is(tokens, close, ")") ? token_partner(tokens, close) : TOKEN_NOT_FOUND;
    if (open == TOKEN_NOT_FOUND)
        return;
    size_t first = launches_callee_start(place_at(body.source, open));
    size_t start = place_context_start(place_at(body.source, open));
    if (first == TOKEN_NOT_FOUND || first == start)
        return;
    // Without a result type before it, the "name" is a macro that makes the whole signature.
    if (!place_is_in_macro(body) && !span_has((Span){body.source, start, first}, "void"))
        return;
    kernel->name = (Span){body.source, first, open};
    kernel->parameters = (Span){body.source, open + 1, close};
}

static size_t next_comma(Span list) {
    const Tokens *tokens = &list.source->tokens;
    size_t at = list.first;
    for (int angles = 0; at < list.end && (angles > 0 || !token_is(tokens, at, ",")); at++) {
        angles += token_is(tokens, at, "<") - token_is(tokens, at, ">") - 2 * token_is(tokens, at, ">>");
        if (token_is(tokens, at, "(") && token_partner(tokens, at) != TOKEN_NOT_FOUND)
            at = token_partner(tokens, at);
    }
    return at;
}

// The name that ends the macro's own text for a parameter, which may be an argument of the macro or pasted.
static const char *written_parameter_name(const Kernel *kernel, size_t position, size_t count) {
    Span rest = kernel->parameters;
    Span piece = {0};
    size_t pieces = 0;
    for (; rest.first < rest.end; pieces++) {
        size_t comma = next_comma(rest);
        if (pieces == position)
            piece = (Span){rest.source, rest.first, comma};
        rest.first = comma + 1;
    }
    if (pieces != count || !piece.source || span_has(piece, "="))
        return NULL;
    const Tokens *tokens = &piece.source->tokens;
    size_t first = piece.end - 1;
    while (first >= piece.first + 2 && token_is(tokens, first - 1, "##"))
        first -= 2;
    if (first == piece.first || token_get(tokens, first)->kind != TOKEN_IDENTIFIER)
        return NULL;
    return span_text(kernel->sources->arena, (Span){piece.source, first, piece.end});
}

static const char *given_name(Sources *sources, CXCursor parameter, const char *kind, size_t position) {
    const char *name = cursor_name(sources->arena, parameter);
    if (*name && !strchr(name, ':')) // clang calls the parameter behind an `auto` "x:auto"
        return name;
    Place place = place_spelled(sources, clang_getCursorLocation(parameter));
    name = arena_printf(sources->arena, "cu2port_%s_%zu", kind, position + 1);
    if (place.source)
        sources_insert_before(sources, place, arena_printf(sources->arena, " %s ", name));
    return name;
}

// Parameters after a pack are left to deduction.
static const char *template_arguments(const Kernel *kernel) {
    Arena *arena = kernel->sources->arena;
    Cursors parameters = spelling_template_parameters(arena, kernel->cursor);
    Buffer text = {0};
    buffer_putc(&text, '<');
    for (size_t i = 0; i < parameters.count; i++) {
        bool is_pack = stubs_is_pack(kernel->sources, parameters.items[i]);
        buffer_printf(&text, "%s%s%s", i ? ", " : "",
                      given_name(kernel->sources, parameters.items[i], "template", i), is_pack ? "..." : "");
        if (is_pack)
            break;
    }
    buffer_putc(&text, '>');
    return buffer_finish(&text, arena);
}

static const char *own_name(const Kernel *kernel, bool is_shadowed) {
    Arena *arena = kernel->sources->arena;
    const char *name =
        kernel->name.source ? span_text(arena, kernel->name) : cursor_name(arena, kernel->cursor);
    if (is_shadowed && !strstr(name, "::"))
        name = arena_printf(arena, "%s%s", spelling_scope(arena, kernel->cursor), name);
    if (kernel->cursor.kind == CXCursor_FunctionTemplate)
        return arena_printf(arena, "%s%s", name, template_arguments(kernel));
    if (clang_Cursor_isNull(clang_getSpecializedCursorTemplate(kernel->cursor)) || text_ends_with(name, ">"))
        return name;
    return arena_printf(arena, "%s<>", name);
}

static bool is_reference(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_LValueReference || kind == CXType_RValueReference;
}

const char *stubs_statement(Sources *sources, CXCursor cursor, Place body) {
    Arena *arena = sources->arena;
    Kernel kernel = {.sources = sources, .cursor = cursor};
    find_declarator(&kernel, body);

    Cursors parameters = spelling_parameters(arena, cursor);
    Buffer names = {0};
    Buffer types = {0};
    bool is_shadowed = false;
    bool has_reference = false;
    for (size_t i = 0; i < parameters.count; i++) {
        CXCursor parameter = parameters.items[i];
        const char *name = NULL;
        if (place_is_in_macro(body) && *cursor_name(arena, parameter))
            name = written_parameter_name(&kernel, i, parameters.count);
        if (!name)
            name = given_name(sources, parameter, "parameter", i);
        const char *expansion = stubs_is_pack(sources, parameter) ? "..." : "";
        buffer_printf(&names, ", %s%s", name, expansion);
        buffer_printf(&types, "%sdecltype(%s)%s", i ? ", " : "", name, expansion);
        is_shadowed |= text_equal(name, cursor_name(arena, cursor));
        has_reference |= is_reference(clang_getCursorType(parameter));
    }
    const char *stub = has_reference ? arena_printf(arena, "stub<%s>::", buffer_text(&types)) : "";
    buffer_free(&types);
    return arena_printf(arena, "cu2port::%slaunch(%s%s);", stub, own_name(&kernel, is_shadowed),
                        buffer_finish(&names, arena));
}
