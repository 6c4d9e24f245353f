// One page that needs no other file. It has no script, and its policy forbids any: the filters are CSS.
#include "check/formats/formats.h"

#include "check/formats/tally.h"
#include "check/json.h"
#include "check/pages.h"

#include <string.h>

enum { CONTEXT_LINES = 2, MAX_LINE_LENGTH = 400 };

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>cu2port portability report</title>\n<style>\n"
    ":root { color-scheme: light dark; --line: #8884; --shade: #8881 }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { margin-top: 1.6em } h3, th, p { overflow-wrap: anywhere } p { margin: .4em 0 }\n"
    ".tables { display: flex; flex-wrap: wrap; gap: 1.5em 3em; align-items: start; margin-top: 1.5em }\n"
    ".tables div { max-height: 24em; max-width: 100%; overflow: auto }\n"
    "table { border-collapse: collapse } td, th { padding: .2em .7em; border-bottom: 1px solid var(--line) "
    "}\n"
    "td { text-align: right; font-variant-numeric: tabular-nums } thead { font-weight: 600 }\n"
    "th { text-align: left; font-weight: inherit; min-width: 10em } label { margin-right: 1.2em }\n"
    "article { border-left: 4px solid var(--tone); padding-left: 1em; margin: 1.2em 0 }\n"
    "article b { color: var(--tone) } small { opacity: .75 }\n"
    ".error { --tone: #d93636 } .warning { --tone: #b97400 } .note { --tone: #3b7dd8 }\n"
    "pre { background: var(--shade); padding: .5em; margin: .4em 0; overflow-x: auto; font-size: 13px; "
    "tab-size: 4 }\n"
    "pre span { opacity: .55; user-select: none } mark { background: #e9b00040; color: inherit }\n"
    "body:has(#error:not(:checked)) .error, body:has(#warning:not(:checked)) .warning,\n"
    "body:has(#note:not(:checked)) .note { display: none }\n"
    "</style>\n<h1>Portability report</h1>\n";

static void put_bytes(Arena *arena, Buffer *out, const char *bytes, size_t length) {
    for (const char *at = json_valid_text(arena, bytes, length); *at; at++) {
        if (strchr("<>&\"'", *at))
            buffer_printf(out, "&#%d;", *at);
        else if ((unsigned char)*at < ' ' && *at != '\t' && *at != '\n')
            buffer_puts(out, "&#xfffd;");
        else
            buffer_putc(out, *at);
    }
}

static void put_text(Arena *arena, Buffer *out, const char *text) {
    put_bytes(arena, out, text, strlen(text));
}

static void put_anchor(Buffer *out, const char *kind, const char *name) {
    buffer_printf(out, "%s-", kind);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        buffer_printf(out, *at >= 'a' && *at <= 'z' ? "%c" : "%02X", *at);
}

// The name, in a tag that is opened up to its anchor.
static void put_named(Arena *arena, Buffer *out, const char *opening, const char *kind, const char *name) {
    buffer_puts(out, opening);
    put_anchor(out, kind, name);
    buffer_puts(out, "'>");
    put_text(arena, out, name);
}

static void put_link(Arena *arena, Buffer *out, const char *kind, const char *name) {
    put_named(arena, out, "<a href='#", kind, name);
    buffer_puts(out, "</a>");
}

static void put_heading(Arena *arena, Buffer *out, const char *kind, const char *name) {
    put_named(arena, out, "<h3 id='", kind, name);
    buffer_puts(out, "</h3>\n");
}

static void put_tallies(Arena *arena, Buffer *out, const char *kind, Tallies tallies) {
    if (!tallies.count)
        return;
    buffer_printf(out, "<div><table><thead><tr><th>By %s<td>Errors<td>Warnings<td>Notes<tbody>\n", kind);
    FOR_EACH (row, tallies) {
        const size_t *counts = (*row)->counts;
        buffer_puts(out, "<tr><th>");
        put_link(arena, out, kind, (*row)->name);
        buffer_printf(out, "<td>%zu<td>%zu<td>%zu\n", counts[SEVERITY_ERROR], counts[SEVERITY_WARNING],
                      counts[SEVERITY_NOTE]);
    }
    buffer_puts(out, "</table></div>\n");
}

static void put_libraries(Buffer *out, const Report *report) {
    if (!report->names.count)
        return;
    buffer_puts(
        out,
        "<div><table><thead><tr><th>By library<td>Uses<td>Names<td>Not on HIP<td>Not on OpenCL<tbody>\n");
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++) {
        const LibraryUse *use = &report->libraries[library];
        if (use->uses)
            buffer_printf(out, "<tr><th>%s<td>%zu<td>%zu<td>%zu<td>%zu\n", name_table(library)->title,
                          use->uses, use->names, use->missing_on_hip, use->missing_on_opencl);
    }
    buffer_puts(out, "</table></div>\n");
}

static void put_excerpt(Arena *arena, Buffer *out, const ReportFile *file, unsigned marked) {
    buffer_puts(out, "<pre>");
    for (unsigned line = marked > CONTEXT_LINES ? marked - CONTEXT_LINES : 1;
         line <= marked + CONTEXT_LINES && line <= file->line_starts.count; line++) {
        FileText text = report_line(file, line);
        buffer_printf(out, "<span>%5u  </span>%s", line, line == marked ? "<mark>" : "");
        put_bytes(arena, out, text.bytes, text.length < MAX_LINE_LENGTH ? text.length : MAX_LINE_LENGTH);
        buffer_puts(out, line == marked ? "</mark>\n" : "\n");
    }
    buffer_puts(out, "</pre>\n");
}

static void put_finding(Arena *arena, Buffer *out, const Finding *finding) {
    const Diagnostic *diagnostic = &finding->diagnostic;
    const char *severity = severity_name(diagnostic->severity);
    buffer_printf(out, "<article class=%s><p><b>%s</b> ", severity, severity);
    put_text(arena, out, finding_message(arena, finding));
    buffer_puts(out, " <small>");
    put_link(arena, out, "rule", rule_id(diagnostic->rule));
    buffer_printf(out, " &middot; %s</small></p>\n", target_names(finding->targets));
    if (finding->file && diagnostic->location.line)
        put_excerpt(arena, out, finding->file, diagnostic->location.line);
    if (diagnostic->advice) {
        buffer_puts(out, "<p>Advice: ");
        put_text(arena, out, diagnostic->advice);
        buffer_puts(out, "</p>\n");
    }
    buffer_puts(out, "</article>\n");
}

static void put_findings(Buffer *out, const Report *report) {
    buffer_puts(out, "<h2>Findings</h2>\n<p>");
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        buffer_printf(out, "<label><input type=checkbox id=%s checked> %ss</label>", severity_name(severity),
                      severity_name(severity));
    buffer_puts(out, "</p>\n");
    const ReportFile *file = NULL;
    FOR_EACH (finding, report->findings) {
        if ((*finding)->file && (*finding)->file != file)
            put_heading(report->arena, out, "file", (*finding)->file->shown);
        file = (*finding)->file;
        put_finding(report->arena, out, *finding);
    }
}

static void put_rules(Arena *arena, Buffer *out, Tallies rules) {
    buffer_puts(out, "<h2>Rules</h2>\n");
    FOR_EACH (row, rules) {
        const Page *page = page_of(page_find_rule((*row)->name));
        put_heading(arena, out, "rule", (*row)->name);
        buffer_puts(out, "<p>");
        put_text(arena, out, page->explanation);
        buffer_puts(out, "</p>\n<p>Reported:</p><pre>");
        put_text(arena, out, page->bad);
        buffer_puts(out, "</pre>\n<p>Not reported:</p><pre>");
        put_text(arena, out, page->good);
        buffer_puts(out, "</pre>\n");
    }
}

void format_html(const Report *report, Buffer *out) {
    Tallies rules = tally_by_rule(report);
    buffer_printf(out, "%s<p>", head);
    format_totals(report, out);
    Buffer answer = {0};
    format_answer(report, &answer);
    buffer_puts(out, "</p>\n<pre>");
    put_text(report->arena, out, buffer_finish(&answer, report->arena));
    buffer_puts(out, "</pre>\n<div class=tables>\n");
    put_tallies(report->arena, out, "rule", rules);
    put_libraries(out, report);
    put_tallies(report->arena, out, "file", tally_by_file(report));
    buffer_puts(out, "</div>\n");
    if (report->findings.count) {
        put_findings(out, report);
        put_rules(report->arena, out, rules);
    }
    buffer_puts(out, "</html>\n");
}
