// The formats that are lines of text.
#include "check/formats/formats.h"

#include "check/formats/tally.h"

#include <ctype.h>
#include <string.h>

static void put_count(Buffer *out, size_t count, const char *noun, const char *after) {
    buffer_printf(out, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

void format_totals(const Report *report, Buffer *out) {
    put_count(out, report->checked.count, "file", " checked for ");
    buffer_printf(out, "%s: ", target_names(report->targets));
    const char *separator = "";
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        size_t count = report_count_of(report, severity);
        if (!count)
            continue;
        buffer_puts(out, separator);
        put_count(out, count, severity_name(severity), "");
        separator = ", ";
    }
    if (!report->findings.count)
        buffer_puts(out, report->baselined_count ? "nothing new" : "nothing found");
    if (report->baselined_count)
        buffer_printf(out, "; %zu in the baseline", report->baselined_count);
    if (report->suppressed_count)
        buffer_printf(out, "; %zu suppressed", report->suppressed_count);
    buffer_putc(out, '\n');
}

static void put_tallies(Buffer *out, const char *heading, Tallies tallies) {
    if (tallies.count)
        buffer_printf(out, "errors  warnings  notes  %s\n", heading);
    FOR_EACH (row, tallies) {
        const size_t *counts = (*row)->counts;
        buffer_printf(out, "%6zu  %8zu  %5zu  ", counts[SEVERITY_ERROR], counts[SEVERITY_WARNING],
                      counts[SEVERITY_NOTE]);
        for (const char *at = (*row)->name; *at; at++)
            buffer_putc(out, iscntrl((unsigned char)*at) ? '?' : *at);
        buffer_putc(out, '\n');
    }
    buffer_puts(out, tallies.count ? "\n" : "");
}

void format_summary(const Report *report, Buffer *out) {
    put_tallies(out, "rule", tally_by_rule(report));
    put_tallies(out, "file", tally_by_file(report));
    if (report->names.count)
        buffer_puts(out, "  uses  names  not on hip  not on opencl  library\n");
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++) {
        const LibraryUse *use = &report->libraries[library];
        if (use->uses)
            buffer_printf(out, "%6zu  %5zu  %10zu  %13zu  %s\n", use->uses, use->names, use->missing_on_hip,
                          use->missing_on_opencl, name_table(library)->title);
    }
    buffer_puts(out, report->names.count ? "\n" : "");
    put_count(out, report->line_count, "line", " in ");
    format_totals(report, out);
}

static void put_escaped(Buffer *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '%' || iscntrl((unsigned char)*text) || strchr(special, *text))
            buffer_printf(out, "%%%02X", (unsigned char)*text);
        else
            buffer_putc(out, *text);
    }
}

void format_github(const Report *report, Buffer *out) {
    FOR_EACH (finding, report->findings) {
        const Diagnostic *diagnostic = &(*finding)->diagnostic;
        buffer_printf(out, "::%s title=%s",
                      diagnostic->severity == SEVERITY_NOTE ? "notice" : severity_name(diagnostic->severity),
                      rule_id(diagnostic->rule));
        if (diagnostic->location.path) {
            buffer_puts(out, ",file=");
            put_escaped(out, diagnostic->location.path, ":,");
        }
        if (diagnostic->location.line)
            buffer_printf(out, ",line=%u,col=%u", diagnostic->location.line, diagnostic->location.column);
        buffer_puts(out, "::");
        put_escaped(out, diagnostic->message, "");
        if (diagnostic->advice)
            put_escaped(out, arena_printf(report->arena, "\n%s", diagnostic->advice), "");
        buffer_putc(out, '\n');
    }
    format_totals(report, out);
}
