// The findings that a team has accepted, so that a check fails only on new ones.
#pragma once

#include "check/report.h"
#include "support/buffer.h"

typedef struct {
    const char *file;
    uint64_t fingerprint, scope;
    bool is_used;
} BaselineEntry;

typedef VECTOR(BaselineEntry) Baseline;

bool baseline_read(Arena *arena, const char *path, Baseline *baseline, Diagnostics *diags);
// Appends the file's text. Findings of essential rules are left out.
void baseline_write(const Report *report, Buffer *out);
// Removes the known findings. Each entry excuses one, so a second copy of an old fault stays.
void baseline_apply(Baseline *baseline, Report *report);
// Removes all that baseline_write would record.
void baseline_accept_all(Report *report);
