// Located findings, collected by the library and printed by tools/.
#pragma once

#include "support/map.h"
#include "support/vector.h"

#include <stdbool.h>

typedef enum {
#define RULE(name, ...) RULE_##name,
#include "support/rules.def"
#undef RULE
    RULE_COUNT
} Rule;

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// Lines and byte columns count from 1. A zero line means the whole file; a NULL path, no file.
typedef struct {
    const char *path;
    unsigned line, column;
} Location;

typedef struct {
    Severity severity;
    Rule rule;
    Location location;
    const char *message;
    const char *advice; // may be NULL
} Diagnostic;

// Start with `{.arena = arena}`. Texts and paths are copied into that arena.
typedef struct {
    Arena *arena;
    VECTOR(Diagnostic *) list;
    size_t error_count;
    Map seen;
} Diagnostics;

const char *rule_id(Rule rule);
// The line and column of one byte of a text.
Location location_in_text(const char *path, const char *text, size_t offset);

// A repeat of an earlier diagnostic (same place, rule and text) is not added: the earlier one is returned.
Diagnostic *diag_report(Diagnostics *diags, Severity severity, Rule rule, Location location,
                        const char *format, ...) __attribute__((format(printf, 5, 6)));
void diag_advise(Diagnostics *diags, Diagnostic *diagnostic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diag_append_all(Diagnostics *to, const Diagnostics *from);

#define diag_error(diags, ...) diag_report(diags, SEVERITY_ERROR, __VA_ARGS__)
#define diag_warning(diags, ...) diag_report(diags, SEVERITY_WARNING, __VA_ARGS__)
#define diag_note(diags, ...) diag_report(diags, SEVERITY_NOTE, __VA_ARGS__)
