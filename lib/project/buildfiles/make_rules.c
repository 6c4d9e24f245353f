#include "project/buildfiles/make_rules.h"

#include "project/buildfiles/make_lines.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

enum { DEEPEST = 16, LONGEST_TEXT = 1 << 16, MOST_STEPS = 1 << 20 };

typedef struct {
    Arena *arena;
    const char *folder; // where make runs
    Map variables;
    Strings rules;
    VECTOR(bool) branches; // those open, and whether each is sure to be taken
    int conditions;        // how many of them are not
    size_t steps;
} Reader;

static void expand_into(Reader *reader, const char *text, bool is_sure, int depth, Buffer *out) {
    for (const char *at = text; *at && out->length < LONGEST_TEXT && reader->steps++ < MOST_STEPS; at++) {
        size_t length = at[0] == '$' && at[1] && strchr("({", at[1]) ? strcspn(at + 2, "$ \t:)}") : 0;
        const char *value = length && at[2 + length] && strchr(")}", at[2 + length]) && depth < DEEPEST
                                ? map_get_bytes(&reader->variables, at + 2, length)
                                : NULL;
        bool starts_word = !out->length || strchr(" \t\n", out->bytes[out->length - 1]);
        bool follows_mark = !starts_word && out->bytes[out->length - 1] == '$';
        if (value) {
            expand_into(reader, value, is_sure && !follows_mark, depth + 1, out);
            at += length + 2;
        } else if (*at != '\\' && !(*at == '$' && follows_mark)) {
            if (!is_sure && starts_word && !strchr(" \t\n$", *at))
                buffer_putc(out, '$');
            buffer_putc(out, *at);
        }
    }
}

static const char *expand(Reader *reader, const char *text) {
    Buffer out = {0};
    expand_into(reader, text, true, 0, &out);
    return buffer_finish(&out, reader->arena);
}

static const char *unsure(Arena *arena, const char *text) {
    return arena_printf(arena, "$%s", strings_join(arena, strings_split(arena, text, " \t\r\n\\"), " $"));
}

static void assign(Reader *reader, const BuildFile *build, const MakeLine *line) {
    Arena *arena = reader->arena;
    char kind = line->body.start >= 2 ? build->text[line->body.start - 2] : '\0';
    const char *old = map_get(&reader->variables, line->name);
    Spans words = words_split(build, line->body);
    const char *value =
        words.count ? buildfile_text(build, (Span){words.items[0].start, words.items[words.count - 1].end})
                    : "";
    if ((kind == '?' && old) || (old && strlen(old) > LONGEST_TEXT))
        return;
    if (kind == ':')
        value = expand(reader, value);
    if (reader->conditions || kind == '!')
        value = unsure(arena, value);
    if (old && (kind == '+' || reader->conditions))
        value = arena_printf(arena, "%s %s", kind == '+' ? old : unsure(arena, old), value);
    map_put(arena, &reader->variables, line->name, value);
}

static void read_file(Reader *reader, const char *path, int depth);

// Whether a plain `make` takes the branch. One that it does not take stays in doubt, since a variable on the
// command line may choose it.
static bool is_taken(Arena *arena, const char *condition) {
    const char *open = strchr(condition, '('), *comma = strchr(condition, ',');
    if (!open || !comma || comma < open || strchr(condition, '$'))
        return false;
    const char *sides[] = {arena_strndup(arena, open + 1, (size_t)(comma - open - 1)),
                           arena_strndup(arena, comma + 1, strcspn(comma + 1, ")"))};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = strings_join(arena, strings_split(arena, sides[i], " \t"), " ");
    return text_equal(sides[0], sides[1]) != text_starts_with(condition + strspn(condition, " \t"), "ifneq");
}

static void read_directive(Reader *reader, const char *text, int depth) {
    const char *expanded = expand(reader, text);
    Strings words = strings_split(reader->arena, expanded, " \t\r\n(");
    if (!words.count)
        return;
    bool closes = text_matches("@(else|endif)", words.items[0]) && reader->branches.count;
    if (closes)
        reader->conditions -= !reader->branches.items[--reader->branches.count];
    if (text_matches("if?(n)@(eq|def)", words.items[0]) || (closes && text_equal(words.items[0], "else"))) {
        bool is_sure = !closes && text_ends_with(words.items[0], "eq") && is_taken(reader->arena, expanded);
        VECTOR_PUSH(reader->arena, &reader->branches, is_sure);
        reader->conditions += !is_sure;
    }
    for (size_t i = 1; text_matches("?([-s])include", words.items[0]) && i < words.count; i++)
        read_file(reader, path_join(reader->arena, reader->folder, words.items[i]), depth + 1);
}

static void read_file(Reader *reader, const char *path, int depth) {
    Arena *arena = reader->arena;
    FileText text;
    if (depth > DEEPEST || reader->steps > MOST_STEPS || !file_exists(path) || !file_read(arena, path, &text))
        return;
    reader->steps += text.length / DEEPEST;
    BuildFile build = {.arena = arena, .text = text.bytes, .length = strlen(text.bytes)};
    MakeLines lines = make_lines_read(&build);
    FOR_EACH (line, lines) {
        const char *body = buildfile_text(&build, line->body);
        if (line->kind == LINE_ASSIGNMENT)
            assign(reader, &build, line);
        else if (line->kind == LINE_OTHER)
            read_directive(reader, body, depth);
        else if (line->kind == LINE_RECIPE)
            VECTOR_PUSH(arena, &reader->rules,
                        arena_printf(arena, "%s\n%s", buildfile_text(&build, line->prerequisites),
                                     reader->conditions ? unsure(arena, body) : body));
    }
}

Strings make_rules_expand(Arena *arena, const char *path) {
    Reader reader = {.arena = arena, .folder = path_folder(arena, path)};
    read_file(&reader, path, 0);
    FOR_EACH (rule, reader.rules)
        *rule = expand(&reader, *rule);
    return reader.rules;
}
