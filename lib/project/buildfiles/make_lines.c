#include "project/buildfiles/make_lines.h"

#include "support/text.h"

typedef struct {
    const BuildFile *build;
    MakeLines lines;
    bool in_rule, in_define;
    Span targets, prerequisites;
} Reader;

static size_t line_end(const BuildFile *build, size_t at) {
    const char *text = build->text;
    for (; at < build->length && text[at] != '\n'; at++)
        if (text[at] == '\\' && text[at + 1])
            at += text[at + 1] == '\r' && text[at + 2] == '\n' ? 2 : 1;
    return at;
}

// The first of these characters outside references, or the span's end.
static size_t find(const BuildFile *build, Span span, const char *characters) {
    size_t at = span.start;
    while (at < span.end && !strchr(characters, build->text[at])) {
        size_t after = words_skip_reference(build, at, span.end);
        at = after > at ? after : at + 1 + (build->text[at] == '\\' && at + 1 < span.end);
    }
    return at;
}

static void add(Reader *reader, MakeLineKind kind, const char *name, Span body) {
    VECTOR_PUSH(reader->build->arena, &reader->lines,
                (MakeLine){kind, name, body, reader->targets, reader->prerequisites});
}

static void read_recipe(Reader *reader, Span span) {
    const BuildFile *build = reader->build;
    for (size_t at = span.start, start = at; at <= span.end; at++) {
        at = find(build, (Span){at, span.end}, ";&|\"'#");
        char mark = at < span.end ? build->text[at] : '#';
        const char *close =
            mark == '"' || mark == '\'' ? memchr(build->text + at + 1, mark, span.end - at - 1) : NULL;
        if (close) {
            at = (size_t)(close - build->text);
            continue;
        }
        add(reader, LINE_RECIPE, NULL, (Span){start, at});
        start = at + 1;
        if (mark == '#')
            return;
    }
}

// `equals` is the = of the operator. The name is the last word before it, as after `export` or `target:`.
static void read_assignment(Reader *reader, Span span, size_t equals) {
    const BuildFile *build = reader->build;
    Span head = {span.start, equals};
    while (head.end > head.start && strchr(":+?!", build->text[head.end - 1]))
        head.end--;
    Spans words = words_split(build, head);
    add(reader, LINE_ASSIGNMENT, words.count ? buildfile_text(build, words.items[words.count - 1]) : "",
        (Span){equals + 1, span.end});
    reader->in_rule = false;
}

static void read_statement(Reader *reader, Span span) {
    const BuildFile *build = reader->build;
    span.end = find(build, span, "#");
    Spans words = words_split(build, span);
    const char *first = words.count ? buildfile_text(build, words.items[0]) : "";
    size_t semicolon = find(build, span, ";");
    size_t equals = find(build, (Span){span.start, semicolon}, "=");
    size_t colon = find(build, span, ":");
    if (text_equal(first, "define") || text_equal(first, "endef")) {
        reader->in_define = text_equal(first, "define");
        reader->targets = reader->prerequisites = (Span){0};
    } else if (reader->in_define) {
        read_recipe(reader, span);
    } else if (text_starts_with(first, "ifeq") || text_starts_with(first, "ifneq") ||
               text_equal(first, "else") || (equals == semicolon && colon == span.end)) {
        add(reader, LINE_OTHER, NULL, span);
    } else if (equals < semicolon) {
        read_assignment(reader, span, equals);
    } else if (colon < semicolon) {
        size_t second = find(build, (Span){colon + 1, semicolon}, ":"); // of a static pattern rule
        reader->prerequisites = (Span){(second < semicolon ? second : colon) + 1, semicolon};
        reader->targets = (Span){span.start, colon};
        reader->in_rule = true;
        add(reader, LINE_RULE, NULL, reader->prerequisites);
        if (semicolon < span.end)
            read_recipe(reader, (Span){semicolon + 1, span.end});
    }
}

MakeLines make_lines_read(const BuildFile *build) {
    Reader reader = {.build = build};
    for (size_t at = 0; at < build->length;) {
        Span span = {at, line_end(build, at)};
        at = span.end + 1;
        span.end -= span.end > span.start && build->text[span.end - 1] == '\r';
        if (build->text[span.start] == '\t' && (reader.in_rule || reader.in_define))
            read_recipe(&reader, span);
        else
            read_statement(&reader, span);
    }
    return reader.lines;
}
