#include "check/pages.h"

#include "check/report.h"
#include "mapping/headers.h"
#include "support/text.h"

enum { PLAIN_WIDTH = 80, MARKDOWN_WIDTH = 110, MAX_SUGGESTIONS = 6 };

static const Page pages[RULE_COUNT] = {
#define PAGE(rule, severity, showing, targets, ...)                                                          \
    [RULE_##rule] = {SEVERITY_##severity, SHOWN_##showing, FOR_##targets, __VA_ARGS__},
#include "check/pages.def"
#undef PAGE
};

const Page *page_of(Rule rule) {
    static const Page missing = {SEVERITY_ERROR, SHOWN_ALWAYS, FOR_BOTH, "", "", "", ""};
    return pages[rule].explanation ? &pages[rule] : &missing;
}

const char *page_summary(Rule rule) {
    static const char *const summaries[] = {
#define RULE(name, id, summary) summary,
#include "support/rules.def"
#undef RULE
    };
    return summaries[rule];
}

Rule page_find_rule(const char *id) {
    Rule rule = 0;
    while (rule < RULE_COUNT && !text_equal(rule_id(rule), id))
        rule++;
    return rule;
}

static const char *usual_severity(const Page *page) {
    return page->showing == SHOWN_IF_STRICT ? "strict" : severity_name(page->severity);
}

static void put_paragraph(Buffer *out, const char *text, size_t width) {
    for (size_t column = 0; *text; text += *text == ' ') {
        size_t length = strcspn(text, " ");
        bool fits = column + 1 + length <= width;
        buffer_puts(out, !column ? "" : fits ? " " : "\n");
        column = column && fits ? column + 1 + length : length;
        buffer_append(out, text, length);
        text += length;
    }
    buffer_putc(out, '\n');
}

static void put_example(Buffer *out, PageStyle style, const char *heading, const char *language,
                        const char *text) {
    if (!*text)
        return;
    if (style == PAGE_MARKDOWN) {
        buffer_printf(out, "\n%s:\n\n```%s\n%s```\n", heading, language, text);
        return;
    }
    buffer_printf(out, "\n%s:\n", heading);
    for (size_t length; *text; text += length + 1)
        buffer_printf(out, "    %.*s\n", (int)(length = strcspn(text, "\n")), text);
}

void page_write(Rule rule, PageStyle style, Buffer *out) {
    const Page *page = page_of(rule);
    if (style == PAGE_MARKDOWN)
        buffer_printf(out, "\n## %s\n\n", rule_id(rule));
    else
        buffer_printf(out, "%s (%s; %s)\n%s\n\n", rule_id(rule), usual_severity(page),
                      target_names(page->targets), page_summary(rule));
    put_paragraph(out, page->explanation, style == PAGE_MARKDOWN ? MARKDOWN_WIDTH : PLAIN_WIDTH);
    put_example(out, style, "Bad", page->language, page->bad);
    put_example(out, style, "Good", page->language, page->good);
}

void page_write_index(PageStyle style, Buffer *out) {
    if (style == PAGE_MARKDOWN)
        buffer_puts(
            out, "# Rules\n\n"
                 "Every diagnostic ends with one of these ids. `cu2port explain RULE` prints its page, and\n"
                 "`cu2port explain --markdown` writes this file. [ci.md](ci.md) tells how to suppress a "
                 "rule or change its severity.\n"
                 "A `strict` rule tells of what the translation makes right, so `check` gives it only with "
                 "`--strict`.\n\n"
                 "| rule | usual severity | targets | meaning |\n|---|---|---|---|\n");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const Page *page = page_of(rule);
        const char *id = rule_id(rule);
        if (style == PAGE_MARKDOWN)
            buffer_printf(out, "| [%s](#%s) | %s | %s | %s |\n", id, id, usual_severity(page),
                          target_names(page->targets), page_summary(rule));
        else
            buffer_printf(out, "%-24s %-8s %s\n", id, usual_severity(page), page_summary(rule));
    }
    for (Rule rule = 0; style == PAGE_MARKDOWN && rule < RULE_COUNT; rule++)
        page_write(rule, style, out);
}

static void put_name(const NameRow *row, Buffer *out) {
    buffer_printf(out, "%s (%s)\n  hip:     ", row->cuda, name_table(row->library)->title);
    if (row->hip_status == HIP_NONE)
        buffer_puts(out, "no counterpart");
    else
        buffer_printf(out, "%s%s", row->hip,
                      row->hip_status == HIP_SAME      ? ""
                      : row->hip_status == HIP_DIFFERS ? ", which takes other parameters, so it is refused"
                                                       : ", from cu2port's helper headers");
    const char *note = name_note(row);
    buffer_printf(out, "%s%s\n  opencl:  %s\n", *note ? "; " : "", note,
                  row->on_opencl ? "supported, under the same name" : "not supported");
}

bool page_write_name(const char *name, Buffer *out) {
    const NameRow *row = name_find(name);
    const HeaderRow *header = row ? NULL : header_find(name);
    if (row)
        put_name(row, out);
    else if (header)
        buffer_printf(out, "%s (%s)\n  hip:     %s%s\n", name, name_table(header->library)->title,
                      *header->hip ? header->hip : "no counterpart; ", *header->hip ? "" : header->advice);
    return row || header;
}

Strings page_suggest(Arena *arena, const char *text) {
    Strings found = {0};
    for (Rule rule = 0; rule < RULE_COUNT && found.count < MAX_SUGGESTIONS; rule++)
        if (strcasestr(rule_id(rule), text))
            VECTOR_PUSH(arena, &found, rule_id(rule));
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++) {
        const NameTable *table = name_table(library);
        for (size_t i = 0; i < table->count && found.count < MAX_SUGGESTIONS; i++)
            if (strcasestr(table->rows[i].cuda, text))
                VECTOR_PUSH(arena, &found, table->rows[i].cuda);
    }
    return found;
}
