// The formats that programs read: cu2port's own JSON, and SARIF 2.1.0.
#include "check/formats/formats.h"

#include "check/answer.h"
#include "check/formats/tally.h"
#include "check/json.h"
#include "check/pages.h"
#include "support/path.h"

#include <ctype.h>
#include <string.h>

enum { JSON_REPORT_VERSION = 1, MAX_SNIPPET = 1000 };

static void add_count(cJSON *object, const char *key, size_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

static void add_targets(cJSON *object, Targets targets) {
    cJSON *list = cJSON_AddArrayToObject(object, "targets");
    for (Targets target = FOR_HIP; target <= FOR_OPENCL; target <<= 1)
        if (targets & target)
            cJSON_AddItemToArray(list, cJSON_CreateString(target_name(target)));
}

static const char *snippet(Arena *arena, const Finding *finding) {
    FileText line = report_line(finding->file, finding->diagnostic.location.line);
    return json_valid_text(arena, line.bytes, line.length < MAX_SNIPPET ? line.length : MAX_SNIPPET);
}

static void add_finding(Arena *arena, cJSON *object, const Finding *finding) {
    const Diagnostic *diagnostic = &finding->diagnostic;
    cJSON_AddStringToObject(object, "rule", rule_id(diagnostic->rule));
    cJSON_AddStringToObject(object, "severity", severity_name(diagnostic->severity));
    json_add_text(arena, object, "file", diagnostic->location.path);
    add_count(object, "line", diagnostic->location.line);
    add_count(object, "column", diagnostic->location.column);
    json_add_text(arena, object, "message", diagnostic->message);
    json_add_text(arena, object, "advice", diagnostic->advice);
    cJSON_AddStringToObject(object, "source", snippet(arena, finding));
    add_targets(object, finding->targets);
    json_add_hash(object, "fingerprint", finding->fingerprint);
    add_count(object, "repeats", finding->repeats);
}

static void add_answer(cJSON *object, const Report *report, Targets target) {
    Answer answer = answer_for(report, target);
    add_count(object, "kernels", answer.kernels);
    add_count(object, "ported", answer.ported);
    cJSON *causes = cJSON_AddArrayToObject(object, "causes");
    FOR_EACH (cause, answer.causes) {
        cJSON *entry = json_append_object(causes);
        cJSON_AddStringToObject(entry, "rule", rule_id((*cause)->first->diagnostic.rule));
        json_add_text(report->arena, entry, "message", (*cause)->text);
        add_count(entry, "kernels", (*cause)->kernels);
        add_count(entry, "places", (*cause)->places);
    }
}

static void add_skipped(cJSON *list, const Report *report) {
    FOR_EACH (kernel, report->kernels) {
        if (!(*kernel)->skipped_for)
            continue;
        cJSON *entry = json_append_object(list);
        json_add_text(report->arena, entry, "kernel", (*kernel)->name);
        json_add_text(report->arena, entry, "file", (*kernel)->location.path);
        add_count(entry, "line", (*kernel)->location.line);
        json_add_text(report->arena, entry, "reason", (*kernel)->skipped_for);
    }
}

static void add_tallies(Arena *arena, cJSON *list, const char *key, Tallies tallies) {
    FOR_EACH (row, tallies) {
        cJSON *object = json_append_object(list);
        json_add_text(arena, object, key, (*row)->name);
        add_count(object, "errors", (*row)->counts[SEVERITY_ERROR]);
        add_count(object, "warnings", (*row)->counts[SEVERITY_WARNING]);
        add_count(object, "notes", (*row)->counts[SEVERITY_NOTE]);
    }
}

static void add_summary(cJSON *summary, const Report *report) {
    add_count(summary, "files", report->checked.count);
    add_count(summary, "lines", report->line_count);
    add_count(summary, "errors", report_count_of(report, SEVERITY_ERROR));
    add_count(summary, "warnings", report_count_of(report, SEVERITY_WARNING));
    add_count(summary, "notes", report_count_of(report, SEVERITY_NOTE));
    add_count(summary, "suppressed", report->suppressed_count);
    add_count(summary, "in_baseline", report->baselined_count);
    add_tallies(report->arena, cJSON_AddArrayToObject(summary, "by_rule"), "rule", tally_by_rule(report));
    add_tallies(report->arena, cJSON_AddArrayToObject(summary, "by_file"), "file", tally_by_file(report));
    cJSON *libraries = cJSON_AddArrayToObject(summary, "by_library");
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++) {
        const LibraryUse *use = &report->libraries[library];
        if (!use->uses)
            continue;
        cJSON *object = json_append_object(libraries);
        cJSON_AddStringToObject(object, "library", name_table(library)->id);
        add_count(object, "uses", use->uses);
        add_count(object, "names", use->names);
        add_count(object, "not_on_hip", use->missing_on_hip);
        add_count(object, "not_on_opencl", use->missing_on_opencl);
    }
}

void format_json(const Report *report, Buffer *out) {
    cJSON *root = cJSON_CreateObject();
    add_count(root, "version", JSON_REPORT_VERSION);
    add_targets(root, report->targets);
    cJSON *findings = cJSON_AddArrayToObject(root, "findings");
    FOR_EACH (finding, report->findings)
        add_finding(report->arena, json_append_object(findings), *finding);
    add_summary(cJSON_AddObjectToObject(root, "summary"), report);
    add_skipped(cJSON_AddArrayToObject(root, "skipped"), report);
    cJSON *answers = cJSON_AddObjectToObject(root, "answer");
    for (Targets target = FOR_HIP; target <= FOR_OPENCL; target <<= 1)
        if (report->targets & target)
            add_answer(cJSON_AddObjectToObject(answers, target_name(target)), report, target);
    json_finish(root, out);
}

static void add_message(Arena *arena, cJSON *object, const char *key, const char *text) {
    json_add_text(arena, cJSON_AddObjectToObject(object, key), "text", text);
}

static void add_sarif_rule(Arena *arena, cJSON *object, Rule rule) {
    const Page *page = page_of(rule);
    cJSON_AddStringToObject(object, "id", rule_id(rule));
    add_message(arena, object, "shortDescription", page_summary(rule));
    add_message(arena, object, "fullDescription", page->explanation);
    Buffer help = {0};
    page_write(rule, PAGE_PLAIN, &help);
    add_message(arena, object, "help", buffer_finish(&help, arena));
    cJSON_AddStringToObject(cJSON_AddObjectToObject(object, "defaultConfiguration"), "level",
                            severity_name(page->severity));
}

// Relative to the working folder where it can be, as code hosts expect of a check run at the checkout's top.
static const char *uri_of(Arena *arena, const char *path) {
    const char *here = path_real(arena, ".");
    const char *real = path_real(arena, path);
    Buffer uri = {0};
    if (path_is_inside(real, here))
        real = path_relative(arena, real, here);
    else
        buffer_puts(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)real; *at; at++)
        buffer_printf(&uri, isalnum(*at) || strchr("/._-~", *at) ? "%c" : "%%%02X", *at);
    return buffer_finish(&uri, arena);
}

static size_t character_column(const Finding *finding) {
    FileText line = report_line(finding->file, finding->diagnostic.location.line);
    size_t column = 1;
    for (size_t i = 0; i < line.length && i + 1 < finding->diagnostic.location.column; i++)
        column += ((unsigned char)line.bytes[i] & 0xc0) != 0x80;
    return column;
}

static void add_sarif_location(Arena *arena, cJSON *result, const Finding *finding) {
    Location location = finding->diagnostic.location;
    cJSON *place = cJSON_AddObjectToObject(json_append_object(cJSON_AddArrayToObject(result, "locations")),
                                           "physicalLocation");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(place, "artifactLocation"), "uri",
                            uri_of(arena, location.path));
    if (!location.line)
        return;
    cJSON *region = cJSON_AddObjectToObject(place, "region");
    add_count(region, "startLine", location.line);
    add_count(region, "startColumn", character_column(finding));
    cJSON *context = cJSON_AddObjectToObject(place, "contextRegion");
    add_count(context, "startLine", location.line);
    add_message(arena, context, "snippet", snippet(arena, finding));
}

// Viewers read brackets in a message as a link (section 3.11.6), and source text may hold them.
static const char *without_links(Arena *arena, const char *text) {
    Buffer out = {0};
    for (const char *at = text; *at; at++)
        buffer_printf(&out, "%s%c", strchr("[]", *at) && strstr(text, "](") ? "\\" : "", *at);
    return buffer_finish(&out, arena);
}

static void add_sarif_result(Arena *arena, cJSON *result, const Finding *finding) {
    const Diagnostic *diagnostic = &finding->diagnostic;
    cJSON_AddStringToObject(result, "ruleId", rule_id(diagnostic->rule));
    add_count(result, "ruleIndex", diagnostic->rule);
    cJSON_AddStringToObject(result, "level", severity_name(diagnostic->severity));
    const char *text = finding_message(arena, finding);
    text = diagnostic->advice ? arena_printf(arena, "%s; %s", text, diagnostic->advice) : text;
    add_message(arena, result, "message", without_links(arena, text));
    if (finding->file)
        add_sarif_location(arena, result, finding);
    json_add_hash(cJSON_AddObjectToObject(result, "partialFingerprints"), "statement/v1",
                  finding->fingerprint);
    add_targets(cJSON_AddObjectToObject(result, "properties"), finding->targets);
}

void format_sarif(const Report *report, Buffer *out) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(
        root, "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    cJSON_AddStringToObject(root, "version", "2.1.0");
    cJSON *run = json_append_object(cJSON_AddArrayToObject(root, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "cu2port");
    cJSON_AddStringToObject(driver, "version", CU2PORT_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        add_sarif_rule(report->arena, json_append_object(rules), rule);
    cJSON_AddStringToObject(run, "columnKind", "unicodeCodePoints");
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    FOR_EACH (finding, report->findings)
        add_sarif_result(report->arena, json_append_object(results), *finding);
    json_finish(root, out);
}
