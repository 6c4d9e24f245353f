// What a report comes to: how many kernels port as they are, and what holds up the rest.
#pragma once

#include "check/report.h"

// The findings that have one remedy.
typedef struct {
    const Finding *first;
    const char *text;
    size_t kernels, places;
} Cause;

typedef struct {
    size_t kernels, ported; // without those that were skipped and are not needed
    VECTOR(Cause *) causes; // by falling number of kernels
} Answer;

// The baseline plays no part.
Answer answer_for(const Report *report, Targets target);
