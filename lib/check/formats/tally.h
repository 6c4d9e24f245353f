// Findings counted by rule and by file, the largest count first.
#pragma once

#include "check/report.h"

typedef struct {
    const char *name;
    size_t counts[SEVERITY_ERROR + 1];
} Tally;

typedef VECTOR(Tally *) Tallies;

Tallies tally_by_rule(const Report *report);
Tallies tally_by_file(const Report *report);
