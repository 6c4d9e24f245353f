// The forms that a settled report can be written in. Each appends a whole document.
#pragma once

#include "check/report.h"
#include "support/buffer.h"

// One line: how many findings there are, in how many files.
void format_totals(const Report *report, Buffer *out);
// The kernels that were skipped, and then for each target how many port and what holds up the rest.
void format_answer(const Report *report, Buffer *out);
void format_summary(const Report *report, Buffer *out);
void format_json(const Report *report, Buffer *out);
void format_sarif(const Report *report, Buffer *out);
// Workflow commands, which GitHub Actions shows on a pull request's lines.
void format_github(const Report *report, Buffer *out);
void format_html(const Report *report, Buffer *out);
