// Finds the tokens behind libclang's locations, and edits them without moving any line.
#include "opencl/host/sources.h"

#include "support/file.h"
#include "support/path.h"

static void index_macros(Sources *sources, Source *source) {
    for (size_t i = 0; i < source->tokens.count; i++) {
        const Token *token = token_get(&source->tokens, i);
        if (!token->starts_directive || token->directive != DIRECTIVE_DEFINE)
            continue;
        const char *name = token_spelling(sources->arena, &source->tokens, i + 2);
        Macros *macros = map_get(&sources->macros, name);
        if (!macros)
            map_put(sources->arena, &sources->macros, name, macros = ARENA_NEW(sources->arena, Macros));
        VECTOR_PUSH(sources->arena, macros, place_macro(place_at(source, i)));
    }
}

bool sources_read(Sources *sources) {
    Arena *arena = sources->arena;
    FOR_EACH (name, sources->unit->files) {
        const char *path = path_real(arena, *name);
        if (map_get(&sources->by_name, path))
            continue;
        FileText text;
        if (!file_read(arena, path, &text))
            return file_report(sources->diags, "read", *name);
        Source *source = ARENA_NEW(arena, Source);
        *source = (Source){.name = *name, .path = path, .tokens = lexer_scan(arena, text.bytes, text.length)};
        source->erased = ARENA_ARRAY(arena, bool, source->tokens.count + 1);
        map_put(arena, &sources->by_name, path, source);
        VECTOR_PUSH(arena, &sources->list, source);
        index_macros(sources, source);
    }
    return true;
}

Macros sources_macros(const Sources *sources, const char *name) {
    const Macros *macros = map_get(&sources->macros, name);
    return macros ? *macros : (Macros){0};
}

static Source *source_of(Sources *sources, CXFile file) {
    if (!file)
        return NULL;
    Place *known = map_get_pointer(&sources->by_handle, file);
    if (!known) {
        Arena *arena = sources->arena;
        known = ARENA_NEW(arena, Place);
        const char *name = cursor_take_string(arena, clang_getFileName(file));
        known->source = map_get(&sources->by_name, path_real(arena, name));
        map_put_pointer(arena, &sources->by_handle, file, known);
    }
    return known->source;
}

static Place place_of_offset(Sources *sources, CXFile file, unsigned offset) {
    Source *source = source_of(sources, file);
    return place_at(source, source ? token_at_offset(&source->tokens, offset) : 0);
}

Place place_spelled(Sources *sources, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    return place_of_offset(sources, file, offset);
}

Place place_expanded(Sources *sources, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return place_of_offset(sources, file, offset);
}

Place place_at(Source *source, size_t index) {
    return (Place){source, index};
}

bool place_equal(Place a, Place b) {
    return a.source == b.source && a.index == b.index;
}

bool place_is(Place place, const char *spelling) {
    return place.source && token_is(&place.source->tokens, place.index, spelling);
}

bool place_is_in_macro(Place place) {
    return place.source && token_get(&place.source->tokens, place.index)->directive == DIRECTIVE_DEFINE;
}

static unsigned offset_of(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

bool place_is_skipped(const Sources *sources, Place place) {
    CXFile file = clang_getFile(sources->unit->host, place.source->name);
    if (!file)
        return true;
    unsigned offset = token_get(&place.source->tokens, place.index)->offset;
    CXSourceRangeList *skipped = clang_getSkippedRanges(sources->unit->host, file);
    bool inside = false;
    for (unsigned i = 0; i < skipped->count && !inside; i++)
        inside = offset_of(clang_getRangeStart(skipped->ranges[i])) <= offset &&
                 offset < offset_of(clang_getRangeEnd(skipped->ranges[i]));
    clang_disposeSourceRangeList(skipped);
    return inside;
}

Location place_location(Place place) {
    return token_location(&place.source->tokens, place.index, place.source->name);
}

Macro place_macro(Place place) {
    const Tokens *tokens = &place.source->tokens;
    size_t hash = place.index;
    while (hash > 0 && !token_get(tokens, hash)->starts_directive)
        hash--;
    size_t name = hash + 2;
    Macro macro = {.name = place_at(place.source, name),
                   .body = {place.source, name + 1, token_directive_end(tokens, hash)}};
    macro.takes_arguments =
        token_is(tokens, name + 1, "(") && token_get(tokens, name + 1)->offset == token_end(tokens, name);
    if (macro.takes_arguments)
        macro.body.first = token_partner(tokens, name + 1) + 1;
    if (macro.body.first == 0 || macro.body.first > macro.body.end)
        macro.body.first = macro.body.end;
    return macro;
}

size_t place_context_start(Place place) {
    if (place_is_in_macro(place))
        return place_macro(place).body.first;
    const Tokens *tokens = &place.source->tokens;
    size_t first = place.index;
    while (first > 0 && !token_get(tokens, first - 1)->directive && !token_is(tokens, first - 1, ";"))
        first--;
    return first;
}

// A location inside a macro's arguments gives the macro's name, so the arguments are added.
static size_t end_of(Sources *sources, CXSourceLocation location, Source *source) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    if (source_of(sources, file) != source)
        return 0;
    size_t end = token_at_offset(&source->tokens, offset);
    if (offset == offset_of(location))
        return end;
    size_t close = token_partner(&source->tokens, end + 1);
    return close == TOKEN_NOT_FOUND ? end + 1 : close + 1;
}

Span span_of(Sources *sources, CXCursor cursor) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    Place first = place_expanded(sources, clang_getRangeStart(extent));
    size_t end = first.source ? end_of(sources, clang_getRangeEnd(extent), first.source) : 0;
    return end > first.index ? (Span){first.source, first.index, end} : (Span){0};
}

bool span_has(Span span, const char *spelling) {
    for (size_t i = span.first; i < span.end; i++)
        if (token_is(&span.source->tokens, i, spelling))
            return true;
    return false;
}

const char *span_text(Arena *arena, Span span) {
    Buffer text = {0};
    for (size_t i = span.first; i < span.end; i++) {
        const Tokens *tokens = &span.source->tokens;
        if (i > span.first && token_get(tokens, i)->offset > token_end(tokens, i - 1))
            buffer_putc(&text, ' ');
        buffer_puts(&text, token_spelling(arena, tokens, i));
    }
    return buffer_finish(&text, arena);
}

static void insert_once(Sources *sources, Source *source, size_t offset, const char *text) {
    const char *key = arena_printf(sources->arena, "%zu:%s:%s", offset, source->path, text);
    if (map_get(&sources->insertions, key))
        return;
    map_put(sources->arena, &sources->insertions, key, key);
    edits_insert(sources->edits, source->path, offset, text);
}

void sources_insert_before(Sources *sources, Place place, const char *text) {
    insert_once(sources, place.source, token_get(&place.source->tokens, place.index)->offset, text);
}

void sources_insert_after(Sources *sources, Place place, const char *text) {
    insert_once(sources, place.source, token_end(&place.source->tokens, place.index), text);
}

static size_t skip_blanks(const char *text, size_t from, size_t to) {
    while (from < to && (text[from] == ' ' || text[from] == '\t'))
        from++;
    return from;
}

// Appends the range's line breaks and the indentation of its last line.
static void put_line_breaks(Buffer *out, Place context, size_t from, size_t to) {
    const char *text = context.source->tokens.text;
    size_t last_line = 0;
    for (size_t at = from; at < to; at++) {
        if (text[at] != '\n')
            continue;
        buffer_puts(out, place_is_in_macro(context) ? " \\" : "");
        buffer_puts(out, at > from && text[at - 1] == '\r' ? "\r\n" : "\n");
        last_line = at + 1;
    }
    if (last_line)
        buffer_append(out, text + last_line, skip_blanks(text, last_line, to) - last_line);
}

static void replace_with_buffer(Sources *sources, Source *source, size_t from, size_t to, Buffer *text) {
    if (from < to)
        edits_replace(sources->edits, source->path, from, to - from, buffer_text(text));
    else if (text->length)
        insert_once(sources, source, from, buffer_text(text));
    buffer_free(text);
}

void sources_replace_bytes(Sources *sources, Place context, size_t from, size_t to, const char *text) {
    Buffer out = {0};
    buffer_puts(&out, text);
    put_line_breaks(&out, context, from, to);
    replace_with_buffer(sources, context.source, from, to, &out);
}

void sources_replace(Sources *sources, Span span, const char *text) {
    const Tokens *tokens = &span.source->tokens;
    for (size_t i = span.first; i < span.end; i++)
        span.source->erased[i] = true;
    sources_replace_bytes(sources, place_at(span.source, span.first), token_get(tokens, span.first)->offset,
                          token_end(tokens, span.end - 1), text);
}

static bool is_kept_directive(const Token *token) {
    return token->starts_directive && token->directive != DIRECTIVE_PRAGMA &&
           token->directive != DIRECTIVE_INCLUDE;
}

// The text takes the place of the first statement, when that has a line to itself.
static void replace_first_gap(Sources *sources, Place open, size_t next, const char *text) {
    const Tokens *tokens = &open.source->tokens;
    size_t from = token_end(tokens, open.index);
    size_t to = token_get(tokens, next)->offset;
    size_t split = from;
    size_t statement = open.index + 1;
    while (statement < next && token_get(tokens, statement)->directive == DIRECTIVE_PRAGMA)
        statement++;
    if (statement < next && token_get(tokens, statement)->line < token_get(tokens, next)->line)
        split = token_get(tokens, statement)->offset;
    Buffer out = {0};
    put_line_breaks(&out, open, from, split);
    buffer_printf(&out, "%s%s", out.length ? "" : " ", text);
    size_t length = out.length;
    put_line_breaks(&out, open, split, to);
    if (out.length == length)
        buffer_putc(&out, ' ');
    replace_with_buffer(sources, open.source, from, to, &out);
}

void sources_replace_between(Sources *sources, Place open, size_t close, const char *text) {
    const Tokens *tokens = &open.source->tokens;
    for (size_t previous = open.index; previous < close;) {
        size_t next = previous + 1;
        while (next < close && !is_kept_directive(token_get(tokens, next)))
            open.source->erased[next++] = true;
        if (previous == open.index)
            replace_first_gap(sources, open, next, text);
        else
            sources_replace_bytes(sources, open, token_end(tokens, previous), token_get(tokens, next)->offset,
                                  "");
        previous = next < close ? token_directive_end(tokens, next) - 1 : close;
    }
}

void sources_add_missing_keywords(Sources *sources) {
    FOR_EACH (missing, sources->unit->missing_keywords) {
        Source *source = map_get(&sources->by_name, path_real(sources->arena, missing->path));
        size_t name = token_at_offset(&source->tokens, missing->offset);
        if (!source->erased[name])
            sources_insert_before(sources, place_at(source, name), "template ");
    }
}

bool sources_compute_with_lines(const Sources *sources) {
    enum { NEAR = 8 };
    FOR_EACH (source, sources->list) {
        size_t count = (*source)->tokens.count;
        for (size_t i = 0; i < count; i++)
            if (token_is(&(*source)->tokens, i, "__LINE__") &&
                !span_has((Span){*source, i > NEAR ? i - NEAR : 0, i + NEAR < count ? i + NEAR : count},
                          "__FILE__"))
                return true;
    }
    return false;
}
