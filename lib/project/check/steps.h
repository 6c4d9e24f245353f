// What the steps of check.h share.
#pragma once

#include "check/report.h"
#include "project/check/inspection.h"

// A kernel's definition, as its tokens show it.
typedef struct {
    const ProjectFile *file;
    const char *name;
    Location location;
    unsigned first_line, last_line; // of its head
} WrittenKernel;

typedef struct {
    Project *project;
    Report *report;
    Aim aim;
    ProjectFiles sources; // and headers
    VECTOR(WrittenKernel) written;
    Inspections inspections;
    Coverage coverage, device_coverage; // by every parser; by those that read CUDA
    Map used_names;                     // see doubts.c
} Check;

// doubts.c: a translator that reads tokens cannot tell whether a line is compiled. The parser can.
bool doubts_concern(const Diagnostic *diagnostic);
// Adds the diagnostic to the report: as an error if its line is compiled, and else only for a strict check.
void doubts_settle(Check *check, Diagnostic diagnostic, Targets target);

// kernels.c
void kernels_find_written(Check *check, const ProjectFile *file, const Tokens *tokens);
// Lists each kernel in the report with the findings that hold it up, and reports those that nothing read.
void kernels_account(Check *check);

// unbuilt.c: turns what is said of an unread source into a note, where the build does not compile it.
void unbuilt_excuse(Check *check);
