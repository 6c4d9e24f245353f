// A flag that is missing gives a cascade of errors. This finds the one cause that is likely to be behind
// them.
#pragma once

#include "check/coverage.h"
#include "project/project.h"
#include "rewrite/lexer.h"

// One error in place of the parser's. Units that fail for one cause get the same message.
Diagnostic cause_of_errors(Arena *arena, const Project *project, const ProjectFile *source, Passes passes,
                           const Diagnostics *errors);
bool cause_is_missing_header(const Diagnostic *error);
Diagnostic cause_of_missing_header(Arena *arena, const Diagnostic *error);
// What the message quotes first, or "".
const char *cause_quoted_name(Arena *arena, const Diagnostic *error);

// The directive that keeps a line from being read, in its own file or around an #include that leads there.
typedef struct {
    Location location; // no path if there is none
    const char *text;
    const char *macro; // whose definition would likely turn it on, or NULL
} Condition;

Condition cause_of_omission(Arena *arena, ProjectFiles files, const Coverage *coverage,
                            const ProjectFile *file, unsigned line);
// Says where to give the flag.
const char *cause_advice(Arena *arena, const char *flag);
