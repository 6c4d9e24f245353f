// g++ and clang order implicit captures differently, and both keep the order of explicit ones. So the
// capture list is written out in clang's order. The lambda then passes through a site (see cu2port/stub.h),
// which is told the enclosing templates' arguments, since each instantiation has a closure type of its own:
//   (cu2port::site<0x1f2e3d4c, T>::name([scale, data] __device__(int i) { ... }))
#include "opencl/host/lambdas.h"

#include "opencl/host/spelling.h"
#include "opencl/host/stubs.h"
#include "support/path.h"
#include "support/text.h"

typedef struct {
    Names *names;
    Sources *sources;
    CXCursor closure;
    Span captures;    // between the brackets
    Place start;      // the `[`, or the use of the macro that holds only the lambda's head
    Place use;        // the outermost macro that makes it, or else the `[`
    Buffer written;   // the enclosing templates' parameters, as the lambda can write them
    Buffer arguments; // and their arguments, as file scope can
} Lambda;

typedef struct {
    const char *captures;
    unsigned expansion;
} Rewritten;

Place lambdas_body(Place start) {
    const Tokens *tokens = &start.source->tokens;
    size_t end = place_is_in_macro(start) ? place_macro(start).body.end : tokens->count;
    for (size_t at = start.index; at < end && !token_is(tokens, at, ";") && !token_is(tokens, at, ")");
         at++) {
        if (token_is(tokens, at, "{"))
            return place_at(start.source, at);
        if (token_is(tokens, at, "(") || token_is(tokens, at, "["))
            at = token_partner(tokens, at);
        if (at == TOKEN_NOT_FOUND)
            break;
    }
    return (Place){0};
}

static bool obstruct(Lambda *lambda, const char *why) {
    Location location = cursor_location(lambda->sources->arena, lambda->closure);
    lambda->names->obstacle =
        arena_printf(lambda->sources->arena, "the lambda at line %u %s", location.line, why);
    return false;
}

static bool locate(Lambda *lambda) {
    CXSourceLocation location = clang_getCursorLocation(lambda->closure);
    Place open = place_spelled(lambda->sources, location);
    size_t close = place_is(open, "[") ? token_partner(&open.source->tokens, open.index) : TOKEN_NOT_FOUND;
    if (close == TOKEN_NOT_FOUND)
        return obstruct(lambda, "is written in a system header");
    lambda->captures = (Span){open.source, open.index + 1, close};
    lambda->start = open;
    lambda->use = place_expanded(lambda->sources, location);
    if (lambdas_body(open).source)
        return true;
    // As with `#define LAMBDA [=] __device__`.
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    CXTranslationUnit parsed = clang_Cursor_getTranslationUnit(lambda->closure);
    lambda->start = place_spelled(lambda->sources, clang_getLocationForOffset(parsed, file, offset));
    Macro macro = place_macro(open);
    if (!place_is_in_macro(open) || macro.takes_arguments || macro.body.first != open.index ||
        !place_is(lambda->start,
                  token_spelling(lambda->sources->arena, &open.source->tokens, macro.name.index)) ||
        !lambdas_body(lambda->start).source)
        return obstruct(lambda, "is put together by macros");
    return true;
}

static bool holds(Span span, Place place) {
    return place.source == span.source && span.first <= place.index && place.index < span.end;
}

static bool add_function_arguments(Lambda *lambda, CXCursor function) {
    Arena *arena = lambda->sources->arena;
    CXCursor pattern = spelling_pattern(function);
    if (pattern.kind != CXCursor_FunctionTemplate || !holds(span_of(lambda->sources, pattern), lambda->use))
        return true;
    if (spelling_is_closure(arena, clang_getCursorSemanticParent(function)))
        return obstruct(lambda, "is inside a generic lambda");
    const Strings *arguments = names_template_arguments(lambda->names, function);
    Cursors parameters = spelling_template_parameters(arena, pattern);
    for (size_t i = 0; arguments && i < parameters.count; i++) {
        const char *name = cursor_name(arena, parameters.items[i]);
        bool is_value = parameters.items[i].kind == CXCursor_NonTypeTemplateParameter;
        if (!*name || parameters.items[i].kind == CXCursor_TemplateTemplateParameter ||
            (is_value && clang_getCursorType(parameters.items[i]).kind == CXType_Pointer))
            continue;
        const char *before = is_value ? "cu2port::value<(long long)(" : "";
        const char *after = is_value ? ")>" : "";
        buffer_printf(&lambda->written, ", %s%s%s%s", before, name, after,
                      stubs_is_pack(lambda->sources, parameters.items[i]) ? "..." : "");
        FOR_EACH (argument, arguments[i])
            buffer_printf(&lambda->arguments, ", %s%s%s", before, *argument, after);
    }
    return arguments != NULL;
}

static bool is_in_function(CXCursor cursor) {
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (spelling_is_function(cursor))
            return true;
    return false;
}

static bool add_enclosing_arguments(Lambda *lambda) {
    Arena *arena = lambda->sources->arena;
    for (CXCursor scope = clang_getCursorSemanticParent(lambda->closure); clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        if (spelling_is_function(scope) && !add_function_arguments(lambda, scope))
            return false;
        CXType type = clang_getCursorType(scope);
        if (type.kind != CXType_Record || is_in_function(scope) ||
            !strchr(spelling_of_type(arena, type), '<'))
            continue;
        // Inside a class template its own name means the instantiation, outer templates' arguments and all.
        const char *name = names_type(lambda->names, type);
        buffer_printf(&lambda->written, ", %s", cursor_name(arena, scope));
        buffer_printf(&lambda->arguments, ", %s", name ? name : "");
        return name != NULL;
    }
    return true;
}

typedef struct {
    Arena *arena;
    const char *name;
    CXCursor found;
} VariableSearch;

static enum CXChildVisitResult find_variable(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    VariableSearch *search = data;
    if (!clang_isDeclaration(cursor.kind) || !text_equal(cursor_name(search->arena, cursor), search->name))
        return CXChildVisit_Recurse;
    search->found = cursor;
    return CXChildVisit_Break;
}

static CXCursor local_variable(const Lambda *lambda, const char *name) {
    VariableSearch search = {lambda->sources->arena, name, clang_getNullCursor()};
    for (CXCursor scope = clang_getCursorSemanticParent(lambda->closure);
         is_in_function(scope) && clang_Cursor_isNull(search.found);
         scope = clang_getCursorSemanticParent(scope))
        if (spelling_is_function(scope))
            clang_visitChildren(scope, find_variable, &search);
    return search.found;
}

static bool points_to_enclosing_class(const Lambda *lambda, CXType type) {
    CXCursor pointee = clang_getTypeDeclaration(clang_getPointeeType(clang_getCanonicalType(type)));
    for (CXCursor scope = lambda->closure; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (clang_equalCursors(clang_getCanonicalCursor(scope), clang_getCanonicalCursor(pointee)))
            return true;
    return false;
}

// A closure's field has no name, but lies where the capture is first used.
static const char *capture_of(const Lambda *lambda, CXCursor field, Place use) {
    Arena *arena = lambda->sources->arena;
    const char *name = token_spelling(arena, &use.source->tokens, use.index);
    CXCursor variable = local_variable(lambda, name);
    CXType type = clang_getCursorType(field);
    if (points_to_enclosing_class(lambda, type) &&
        (clang_Cursor_isNull(variable) || !points_to_enclosing_class(lambda, clang_getCursorType(variable))))
        return "this";
    bool is_pack = variable.kind == CXCursor_ParmDecl && stubs_is_pack(lambda->sources, variable);
    bool by_reference = token_is(&lambda->captures.source->tokens, lambda->captures.first, "&");
    return arena_printf(arena, "%s%s%s", by_reference ? "&" : "", name, is_pack ? "..." : "");
}

static bool has_default_capture(Span captures) {
    const Tokens *tokens = &captures.source->tokens;
    return (token_is(tokens, captures.first, "=") || token_is(tokens, captures.first, "&")) &&
           (captures.first + 1 == captures.end || token_is(tokens, captures.first + 1, ","));
}

static const char *explicit_captures(Lambda *lambda) {
    Arena *arena = lambda->sources->arena;
    Span written = lambda->captures;
    if (!has_default_capture(written))
        return span_text(arena, written);
    Buffer list = {0};
    buffer_puts(&list, span_text(arena, (Span){written.source, written.first + 2, written.end}));
    Cursors fields = cursor_fields(arena, clang_getCursorType(lambda->closure));
    const char *previous = "";
    FOR_EACH (field, fields) {
        Place use = place_spelled(lambda->sources, clang_getCursorLocation(*field));
        if (!use.source) {
            buffer_free(&list);
            obstruct(lambda, "captures a name that a macro makes; list its captures");
            return NULL;
        }
        const char *capture = holds(written, use) ? previous : capture_of(lambda, *field, use);
        if (!text_equal(capture, previous))
            buffer_printf(&list, "%s%s", list.length ? ", " : "", capture);
        previous = capture;
    }
    return buffer_finish(&list, arena);
}

// FNV-1a of what places the token, whichever folder the project is in.
static uint32_t place_id(Arena *arena, Place place) {
    Location location = place_location(place);
    uint32_t hash = 2166136261U;
    for (const char *at =
             arena_printf(arena, "%s:%u:%u", path_name(place.source->path), location.line, location.column);
         *at; at++)
        hash = (hash ^ (unsigned char)*at) * 16777619U;
    return hash;
}

// Records what the text under this key stands for. False when it already stands for something else.
static bool claim(Lambda *lambda, const char *key, const char *captures, bool *is_new) {
    Arena *arena = lambda->sources->arena;
    Rewritten now = {captures, clang_getCursorLocation(lambda->closure).int_data};
    const Rewritten *earlier = map_get(&lambda->names->lambdas, key);
    *is_new = !earlier;
    if (!earlier)
        map_put(arena, &lambda->names->lambdas, key, arena_copy(arena, &now, sizeof now));
    else if (earlier->expansion != now.expansion)
        return obstruct(lambda, "is made several times on one line by a macro");
    return !earlier || text_equal(earlier->captures, captures) ||
           obstruct(lambda, "captures different variables in different instantiations; list its captures");
}

static bool wrap(Lambda *lambda, const char *site, const char *captures) {
    Sources *sources = lambda->sources;
    Arena *arena = sources->arena;
    Source *source = lambda->start.source;
    size_t close = token_partner(&source->tokens, lambdas_body(lambda->start).index);
    if (close == TOKEN_NOT_FOUND)
        return obstruct(lambda, "has braces that do not pair up across #if");
    Span head = {source, lambda->start.index, lambda->captures.end + 1};
    const char *rest = "";
    if (!place_is(lambda->start, "[")) {
        Span body = place_macro(place_at(lambda->captures.source, lambda->captures.end)).body;
        body.first = lambda->captures.end + 1;
        rest = arena_printf(arena, " %s", span_text(arena, body));
        head.end = head.first + 1;
    }
    sources_replace(sources, head, arena_printf(arena, "(%s([%s]%s", site, captures, rest));
    sources_insert_after(sources, place_at(source, close), "))");
    VECTOR_PUSH(arena, &lambda->names->launched, (Span){source, head.first, close});
    return true;
}

// Compilers differ on which line of a macro's use is its __LINE__, so each line gets the definition.
static bool rewrite_in_macro(Lambda *lambda, const char *site, const char *captures) {
    Arena *arena = lambda->sources->arena;
    const Tokens *tokens = &lambda->use.source->tokens;
    size_t close = token_partner(tokens, lambda->use.index + 1);
    size_t last = token_is(tokens, close, ")") ? close : lambda->use.index;
    uint32_t id = place_id(arena, lambda->start);
    for (unsigned line = place_location(lambda->use).line; line <= token_get(tokens, last)->line; line++) {
        const char *macro = arena_printf(arena, "cu2port_lambda_%u_%u", id, line);
        bool is_new = false;
        if (!claim(lambda, macro, captures, &is_new))
            return false;
        if (is_new)
            VECTOR_PUSH(arena, &lambda->names->lambda_macros,
                        arena_printf(arena, "#define %s ~, (%s), (%s)\n", macro, site, captures));
    }
    VECTOR_PUSH(arena, &lambda->names->launched, (Span){lambda->use.source, lambda->use.index, last + 1});
    return wrap(lambda, arena_printf(arena, "CU2PORT_SITE(%u)", id),
                arena_printf(arena, "CU2PORT_CAPTURES(%u, %s)", id, span_text(arena, lambda->captures)));
}

static uint32_t site_id(const Lambda *lambda) {
    Arena *arena = lambda->sources->arena;
    return place_id(arena, lambda->start) +
           (place_is_in_macro(lambda->start) ? place_id(arena, lambda->use) : 0);
}

static bool rewrite(Lambda *lambda, const char *captures) {
    const char *site = arena_printf(lambda->sources->arena, "cu2port::site<0x%08x%s>::name", site_id(lambda),
                                    buffer_text(&lambda->written));
    if (place_is_in_macro(lambda->start))
        return rewrite_in_macro(lambda, site, captures);
    bool is_new = false;
    return claim(lambda, site, captures, &is_new) && (!is_new || wrap(lambda, site, captures));
}

const char *lambdas_name(Names *names, CXCursor closure) {
    Arena *arena = names->sources->arena;
    const char *name = map_get_pointer(&names->closures, closure.data[0]);
    if (name)
        return name;
    Lambda lambda = {.names = names, .sources = names->sources, .closure = closure};
    const char *captures =
        locate(&lambda) && add_enclosing_arguments(&lambda) ? explicit_captures(&lambda) : NULL;
    if (captures && rewrite(&lambda, captures)) {
        name = arena_printf(arena, "cu2port::closure<0x%08x + " LAMBDAS_DELAY "%s>", site_id(&lambda),
                            buffer_text(&lambda.arguments));
        map_put_pointer(arena, &names->closures, closure.data[0], name);
    }
    buffer_free(&lambda.written);
    buffer_free(&lambda.arguments);
    return name;
}
