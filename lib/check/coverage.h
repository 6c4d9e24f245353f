// Which lines of the user's files a parser read, and which an #if left out.
#pragma once

#include "frontend/unit.h"

// From the directive that starts a branch to the one that ends it.
typedef struct {
    unsigned first, last;
} LineRange;

typedef struct {
    const char *path; // real
    VECTOR(LineRange) left_out;
} Pass;

// A pass over each file for each side.
typedef VECTOR(Pass) Passes;

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map files;
} Coverage;

Passes coverage_of_unit(Arena *arena, const Unit *unit);
// The passes must outlive the coverage.
void coverage_add(Coverage *coverage, Passes passes);

bool coverage_has_file(const Coverage *coverage, const char *real_path);
bool coverage_has_line(const Coverage *coverage, const char *real_path, unsigned line);
// The line of the directive that leaves this one out. 0 if it was read, or its file was not.
unsigned coverage_condition(const Coverage *coverage, const char *real_path, unsigned line);
