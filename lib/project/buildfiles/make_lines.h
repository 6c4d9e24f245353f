// A makefile as logical lines (the GNU make manual, "How Makefiles Are Parsed").
#pragma once

#include "project/buildfiles/buildfile.h"

typedef enum { LINE_OTHER, LINE_ASSIGNMENT, LINE_RULE, LINE_RECIPE } MakeLineKind;

typedef struct {
    MakeLineKind kind;
    const char *name; // of the variable that is assigned
    Span body;        // the value, the prerequisites, or one command of a recipe; without a comment
    Span targets, prerequisites; // for a command, those of its rule
} MakeLine;

typedef VECTOR(MakeLine) MakeLines;

MakeLines make_lines_read(const BuildFile *build);
