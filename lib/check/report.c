#include "check/report.h"

#include "check/fingerprint.h"
#include "check/pages.h"
#include "check/suppression.h"
#include "support/path.h"
#include "support/text.h"

#include <stdlib.h>

bool rule_is_essential(Rule rule) {
    return rule == RULE_PARSE || rule == RULE_INTERNAL || rule == RULE_ENVIRONMENT || rule == RULE_USAGE ||
           rule == RULE_LIMIT;
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

static void count_name(Report *report, const char *name) {
    const NameRow *row = name_find(name);
    if (!row)
        return;
    LibraryUse *use = &report->libraries[row->library];
    use->uses++;
    if (map_get(&report->names, name))
        return;
    map_put(report->arena, &report->names, name, row);
    use->names++;
    use->missing_on_hip += row->hip_status == HIP_NONE;
    use->missing_on_opencl += !row->on_opencl;
}

void report_add_file(Report *report, const char *path, const Tokens *tokens) {
    map_put(report->arena, &report->checked, path_relative(report->arena, path, report->root), report);
    report->line_count += tokens->count ? token_get(tokens, tokens->count - 1)->line : 0;
    Arena *scratch = arena_new();
    for (size_t i = 0; i < tokens->count; i++) {
        if (token_get(tokens, i)->kind != TOKEN_IDENTIFIER)
            continue;
        const char *name = token_spelling(scratch, tokens, i);
        if (token_is(tokens, i - 1, "::") &&
            (token_is(tokens, i - 2, "cub") || token_is(tokens, i - 2, "thrust")))
            name = arena_printf(scratch, "%s::%s", token_spelling(scratch, tokens, i - 2), name);
        count_name(report, name);
    }
    arena_free(scratch);
}

static ReportFile *file_of(Report *report, const char *shown) {
    Arena *arena = report->arena;
    const char *real = path_real(arena, shown);
    ReportFile *file = map_get(&report->files_by_path, real);
    if (file)
        return file;
    FileText text = {"", 0};
    if (!file_exists(real) || !file_read(arena, real, &text) || text.length > UINT32_MAX)
        text = (FileText){"", 0};
    file = ARENA_NEW(arena, ReportFile);
    *file = (ReportFile){.shown = path_normalize(arena, shown),
                         .relative = path_relative(arena, real, report->root),
                         .tokens = lexer_scan(arena, text.bytes, text.length)};
    for (size_t at = 0; at < text.length; at++)
        if (at == 0 || file->tokens.text[at - 1] == '\n')
            VECTOR_PUSH(arena, &file->line_starts, (uint32_t)at);
    map_put(arena, &report->files_by_path, real, file);
    VECTOR_PUSH(arena, &report->files, file);
    return file;
}

FileText report_line(const ReportFile *file, unsigned line) {
    if (!file || line == 0 || line > file->line_starts.count)
        return (FileText){"", 0};
    const char *text = file->tokens.text;
    size_t start = file->line_starts.items[line - 1];
    size_t end = line < file->line_starts.count ? file->line_starts.items[line] : file->tokens.length;
    while (end > start && (text[end - 1] == '\n' || text[end - 1] == '\r'))
        end--;
    return (FileText){text + start, end - start};
}

static void add(Report *report, const Diagnostic *diagnostic, Targets targets, bool is_refusal) {
    Arena *arena = report->arena;
    Location location = diagnostic->location;
    ReportFile *file = location.path ? file_of(report, location.path) : NULL;
    const char *line =
        arena_printf(arena, "%d:%u:%s", diagnostic->rule, location.line, file ? file->relative : "");
    const char *place = arena_printf(arena, "%u:%s:%s", location.column, line,
                                     diagnostic->severity == SEVERITY_ERROR ? diagnostic->message : "");
    Finding *finding = map_get(&report->places, place);
    if (!finding && !is_refusal)
        finding = map_get(&report->places, line);
    if (!finding) {
        finding = ARENA_NEW(arena, Finding);
        *finding = (Finding){.diagnostic = *diagnostic, .file = file};
        finding->diagnostic.location.path = file ? file->shown : NULL;
        fingerprint_finding(finding);
        VECTOR_PUSH(arena, &report->findings, finding);
        if (file)
            VECTOR_PUSH(arena, &file->findings, finding);
        map_put(arena, &report->places, place, finding);
    }
    if (is_refusal)
        map_put(arena, &report->places, line, finding);
    if (diagnostic->severity > finding->diagnostic.severity) {
        location = finding->diagnostic.location;
        finding->diagnostic = *diagnostic;
        finding->diagnostic.location = location;
    }
    finding->targets |= targets & report->targets;
}

void report_add_refusal(Report *report, const Diagnostic *diagnostic, Targets targets) {
    add(report, diagnostic, targets, true);
}

void report_add_hazard(Report *report, const Diagnostic *diagnostic) {
    Targets targets = page_of(diagnostic->rule)->targets & report->targets;
    add(report, diagnostic, targets ? targets : report->targets, false);
}

static int compare_findings(const void *first, const void *second) {
    const Diagnostic *a = &(*(const Finding *const *)first)->diagnostic;
    const Diagnostic *b = &(*(const Finding *const *)second)->diagnostic;
    int order = strcmp(a->location.path ? a->location.path : "", b->location.path ? b->location.path : "");
    if (!order)
        order = (a->location.line > b->location.line) - (a->location.line < b->location.line);
    if (!order)
        order = (a->location.column > b->location.column) - (a->location.column < b->location.column);
    if (!order)
        order = (int)a->rule - (int)b->rule;
    return order ? order : strcmp(a->message, b->message);
}

void report_remove_dropped(Report *report) {
    size_t kept = 0;
    FOR_EACH (finding, report->findings)
        if (!(*finding)->is_dropped)
            report->findings.items[kept++] = *finding;
    report->findings.count = kept;
}

// An excluded header is still read when a checked file includes it.
static bool is_excluded(const Report *report, const Settings *settings, const Finding *finding) {
    return finding->file && finding->diagnostic.severity != SEVERITY_ERROR &&
           settings_exclude(settings, path_real(report->arena, finding->file->shown));
}

// The HIP translation keeps warps of 32 lanes. A project file that gives the rule a severity asks for it.
static bool is_made_right(const Settings *settings, Rule rule) {
    return rule == RULE_WARP_SIZE && !settings->is_strict && !settings->rules[rule].is_set;
}

void report_settle(Report *report, const Settings *settings) {
    FOR_EACH (file, report->files)
        report->suppressed_count += suppression_apply(report->arena, *file);
    FOR_EACH (finding, report->findings) {
        Diagnostic *diagnostic = &(*finding)->diagnostic;
        RuleSetting setting = settings->rules[diagnostic->rule];
        (*finding)->is_dropped |= setting.is_off || is_made_right(settings, diagnostic->rule) ||
                                  is_excluded(report, settings, *finding);
        diagnostic->severity = setting.is_set ? setting.severity : diagnostic->severity;
    }
    report_remove_dropped(report);
    if (report->findings.count)
        qsort((void *)report->findings.items, report->findings.count, sizeof(Finding *), compare_findings);
}

size_t report_count_of(const Report *report, Severity severity) {
    size_t count = 0;
    FOR_EACH (finding, report->findings)
        count += (*finding)->diagnostic.severity == severity;
    return count;
}
