// The formats that are lines of text.
#include "check/formats/formats.h"

#include "check/answer.h"
#include "check/formats/tally.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CAUSES = 5, MOST_SKIPPED_LINES = 10, MOST_NAMES = 3 };

static void put_visible(Buffer *out, const char *text) {
    for (; *text; text++)
        buffer_putc(out, iscntrl((unsigned char)*text) ? '?' : *text);
}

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

static bool is_skipped_alike(const ReportKernel *a, const ReportKernel *b) {
    return b->skipped_for && text_equal(a->skipped_for, b->skipped_for) &&
           text_equal(a->location.path, b->location.path);
}

// A line for each file and reason.
static void put_skipped(const Report *report, Buffer *out) {
    size_t lines = 0, unlisted = 0;
    for (size_t i = 0, alike; i < report->kernels.count; i += alike) {
        ReportKernel *const *kernels = report->kernels.items + i;
        alike = 1;
        if (!kernels[0]->skipped_for)
            continue;
        while (i + alike < report->kernels.count && is_skipped_alike(kernels[0], kernels[alike]))
            alike++;
        if (lines++ >= MOST_SKIPPED_LINES) {
            unlisted += alike;
            continue;
        }
        buffer_puts(out, "skipped ");
        for (size_t k = 0; k < alike && k < MOST_NAMES; k++)
            put_visible(out, arena_printf(report->arena, "%s'%s'", k ? ", " : "", kernels[k]->name));
        if (alike > MOST_NAMES)
            buffer_printf(out, " and %zu more", alike - MOST_NAMES);
        put_visible(out, arena_printf(report->arena, " in %s: %s", kernels[0]->location.path,
                                      kernels[0]->skipped_for));
        buffer_putc(out, '\n');
    }
    if (unlisted) {
        buffer_puts(out, "skipped ");
        put_count(out, unlisted, "more kernel", "; --format json lists all\n");
    }
}

static void put_answer(const Report *report, Targets target, Buffer *out) {
    Answer answer = answer_for(report, target);
    buffer_printf(out, "%s: ", target_name(target));
    if (answer.kernels) {
        buffer_printf(out, "%zu of ", answer.ported);
        put_count(out, answer.kernels, "kernel",
                  answer.ported == 1 ? " ports as it is" : " port as they are");
    } else {
        buffer_puts(out, "no kernels");
    }
    buffer_puts(out, answer.causes.count ? "; in the way:\n" : "\n");
    for (size_t i = 0; i < answer.causes.count && i < MOST_CAUSES; i++) {
        const Cause *cause = answer.causes.items[i];
        if (cause->kernels)
            buffer_printf(out, "%6zu kernel%s  ", cause->kernels, cause->kernels == 1 ? " " : "s");
        else
            buffer_puts(out, "    other code  ");
        put_visible(out, cause->text);
        buffer_printf(out, " [%s]\n", rule_id(cause->first->diagnostic.rule));
    }
    if (answer.causes.count > MOST_CAUSES) {
        buffer_puts(out, "    and ");
        put_count(out, answer.causes.count - MOST_CAUSES, "more cause", "\n");
    }
}

void format_answer(const Report *report, Buffer *out) {
    put_skipped(report, out);
    for (Targets target = FOR_HIP; target <= FOR_OPENCL; target <<= 1)
        if (report->targets & target)
            put_answer(report, target, out);
}

static void put_tallies(Buffer *out, const char *heading, Tallies tallies) {
    if (tallies.count)
        buffer_printf(out, "errors  warnings  notes  %s\n", heading);
    FOR_EACH (row, tallies) {
        const size_t *counts = (*row)->counts;
        buffer_printf(out, "%6zu  %8zu  %5zu  ", counts[SEVERITY_ERROR], counts[SEVERITY_WARNING],
                      counts[SEVERITY_NOTE]);
        put_visible(out, (*row)->name);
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
    format_answer(report, out);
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
        put_escaped(out, finding_message(report->arena, *finding), "");
        if (diagnostic->advice)
            put_escaped(out, arena_printf(report->arena, "\n%s", diagnostic->advice), "");
        buffer_putc(out, '\n');
    }
    format_totals(report, out);
}
