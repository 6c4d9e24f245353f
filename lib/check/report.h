// What a check found, and the steps from the diagnostics of its files to a report that can be printed.
#pragma once

#include "check/settings.h"
#include "mapping/names.h"
#include "rewrite/lexer.h"

// A file that has findings.
typedef struct {
    const char *shown;    // as the user spelled it
    const char *relative; // to the report's root, and so the same in every checkout
    Tokens tokens;
    VECTOR(uint32_t) line_starts;
    VECTOR(struct Finding *) findings;
} ReportFile;

typedef struct Finding {
    Diagnostic diagnostic;
    Targets targets;
    const ReportFile *file; // NULL when the diagnostic has no path
    uint64_t fingerprint;   // of the rule and the statement's tokens
    uint64_t scope;         // of the enclosing function's name
    bool is_dropped;        // by a comment, the project file or the baseline
    bool is_refusal;        // an error of a translator or a parser
    bool is_harmless;       // to this port, and so for a strict check only
    bool is_obstacle;       // to the port, whatever the baseline accepts
    size_t repeats;         // how many other places it stands for
} Finding;

typedef VECTOR(Finding *) Findings;

typedef struct {
    const char *name;
    Location location;
    const char *skipped_for; // why it was not read, or NULL
    Findings findings;       // its own, and those of its units
} ReportKernel;

typedef VECTOR(ReportKernel *) ReportKernels;

typedef struct {
    size_t uses, names;
    size_t missing_on_hip, missing_on_opencl; // names, not uses
} LibraryUse;

// Start with the first four fields.
typedef struct {
    Arena *arena;
    Targets targets;
    Devices devices;
    const char *root; // a real path
    Findings findings, obstacles;
    ReportKernels kernels;
    VECTOR(ReportFile *) files;
    Map files_by_path, places, names;
    Map checked; // the relative path of each file that was checked
    size_t line_count, suppressed_count, baselined_count;
    LibraryUse libraries[LIBRARY_COUNT];
} Report;

// Counts a file that is checked, and its uses of CUDA's names.
void report_add_file(Report *report, const char *path, const Tokens *tokens);
// A translator's diagnostics come first. A warning of the analysis adds nothing to a line on which a
// translator named the same rule.
Finding *report_add_refusal(Report *report, const Diagnostic *diagnostic, Targets targets);
Finding *report_add_verdict(Report *report, const Diagnostic *diagnostic, Targets targets);
Finding *report_add_hazard(Report *report, const Diagnostic *diagnostic);
// Applies comments and the project file's severities, and sorts the findings.
void report_settle(Report *report, const Settings *settings);
// Leaves one finding for each cause of notes and of code that was not read. After the baseline.
void report_merge_repeats(Report *report, const Settings *settings);
void report_remove_dropped(Report *report);

ReportFile *report_file(Report *report, const char *shown);
// `tokens.count` when the file has no such line.
size_t report_token_at(const ReportFile *file, Location location);
// With the number of its repeats.
const char *finding_message(Arena *arena, const Finding *finding);
size_t report_count_of(const Report *report, Severity severity);
// Without its line break; empty when the file has no such line.
FileText report_line(const ReportFile *file, unsigned line);
// Whether the rule says that the check itself fell short, so that nothing may hide its findings.
bool rule_is_essential(Rule rule);
const char *severity_name(Severity severity);
