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

ReportFile *report_file(Report *report, const char *shown) {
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

size_t report_token_at(const ReportFile *file, Location location) {
    if (location.line == 0 || location.line > file->line_starts.count)
        return file->tokens.count;
    return token_at_offset(&file->tokens, file->line_starts.items[location.line - 1] +
                                              (location.column ? location.column - 1 : 0));
}

static Finding *add(Report *report, const Diagnostic *diagnostic, Targets targets, bool is_refusal) {
    Arena *arena = report->arena;
    Location location = diagnostic->location;
    ReportFile *file = location.path ? report_file(report, location.path) : NULL;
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
    if (diagnostic->severity == SEVERITY_ERROR || finding->diagnostic.severity != SEVERITY_ERROR)
        finding->targets |= targets & report->targets;
    return finding;
}

Finding *report_add_refusal(Report *report, const Diagnostic *diagnostic, Targets targets) {
    Finding *finding = add(report, diagnostic, targets, true);
    finding->is_refusal |= diagnostic->severity == SEVERITY_ERROR;
    return finding;
}

Finding *report_add_verdict(Report *report, const Diagnostic *diagnostic, Targets targets) {
    return page_of(diagnostic->rule)->showing == SHOWN_ONCE ? add(report, diagnostic, targets, true)
                                                            : report_add_refusal(report, diagnostic, targets);
}

Finding *report_add_hazard(Report *report, const Diagnostic *diagnostic) {
    Targets targets = page_of(diagnostic->rule)->targets & report->targets;
    return add(report, diagnostic, targets ? targets : report->targets, false);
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

// Whether the rule tells of a cost that none of the named devices has.
static bool spares_devices(Devices devices, Rule rule) {
    static const struct {
        Rule rule;
        Need need;
    } costs[] = {{RULE_WARP_OPERATION, NEED_OWN_WARPS},
                 {RULE_SLOW_ATOMIC, NEED_FLOAT_ATOMICS},
                 {RULE_STEPPED_KERNEL, NEED_LANES_THAT_WAIT}};
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        if (costs[i].rule == rule)
            return !devices_lack(devices, costs[i].need, 1).device;
    return false;
}

// A project file that gives a rule a severity asks for all of its findings.
static void settle(const Report *report, const Settings *settings, Finding *finding) {
    Diagnostic *diagnostic = &finding->diagnostic;
    const Page *page = page_of(diagnostic->rule);
    RuleSetting setting = settings->rules[diagnostic->rule];
    if (diagnostic->severity != SEVERITY_ERROR) {
        finding->is_harmless |= page->showing == SHOWN_IF_STRICT;
        if (page->showing != SHOWN_ALWAYS)
            diagnostic->severity = page->severity;
    }
    bool is_wanted =
        finding->is_harmless ? settings->is_strict : !spares_devices(report->devices, diagnostic->rule);
    // The severity of unsupported-api says nothing of lines that are not compiled.
    bool is_asked_for = setting.is_set && !(finding->is_harmless && page->showing == SHOWN_ALWAYS);
    finding->is_dropped |=
        setting.is_off || !(is_wanted || is_asked_for) || is_excluded(report, settings, finding);
    diagnostic->severity = setting.is_set ? setting.severity : diagnostic->severity;
    finding->is_obstacle = finding->is_refusal || (!finding->is_dropped && !finding->is_harmless &&
                                                   diagnostic->severity != SEVERITY_NOTE &&
                                                   diagnostic->rule != RULE_BAD_SUPPRESSION);
}

void report_settle(Report *report, const Settings *settings) {
    if (report->findings.count)
        qsort((void *)report->findings.items, report->findings.count, sizeof(Finding *), compare_findings);
    FOR_EACH (file, report->files)
        report->suppressed_count += suppression_apply(report->arena, *file);
    FOR_EACH (finding, report->findings) {
        settle(report, settings, *finding);
        if ((*finding)->is_obstacle)
            VECTOR_PUSH(report->arena, &report->obstacles, *finding);
    }
    report_remove_dropped(report);
}

// What findings with one cause have in common, or NULL for one that stands alone.
static const char *cause_key(Arena *arena, const Settings *settings, const Finding *finding) {
    const Diagnostic *diagnostic = &finding->diagnostic;
    if (diagnostic->severity == SEVERITY_NOTE && !settings->rules[diagnostic->rule].is_set)
        return rule_id(diagnostic->rule);
    bool is_unread = diagnostic->rule == RULE_PARSE || diagnostic->rule == RULE_PARTIAL_ANALYSIS;
    // Two slips of syntax have one message, and no cause in common.
    return is_unread && !text_starts_with(diagnostic->message, "expected")
               ? arena_printf(arena, "%u %s", finding->targets, diagnostic->message)
               : NULL;
}

void report_merge_repeats(Report *report, const Settings *settings) {
    Map firsts = {0};
    FOR_EACH (item, report->findings) {
        const char *key = cause_key(report->arena, settings, *item);
        Finding *first = key ? map_get(&firsts, key) : NULL;
        if (key && !first)
            map_put(report->arena, &firsts, key, *item);
        if (!first)
            continue;
        first->repeats++;
        first->targets |= (*item)->targets;
        (*item)->is_dropped = true;
    }
    report_remove_dropped(report);
}

const char *finding_message(Arena *arena, const Finding *finding) {
    return finding->repeats ? arena_printf(arena, "%s (and %zu more like it)", finding->diagnostic.message,
                                           finding->repeats)
                            : finding->diagnostic.message;
}

size_t report_count_of(const Report *report, Severity severity) {
    size_t count = 0;
    FOR_EACH (finding, report->findings)
        count += (*finding)->diagnostic.severity == severity;
    return count;
}
