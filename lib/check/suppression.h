// `// cu2port: ignore RULE, RULE -- reason` hides those rules on its line, or on the next line of code when
// it stands alone.
#pragma once

#include "check/report.h"

// Drops the file's findings that its comments name, and returns how many.
size_t suppression_apply(Arena *arena, const ReportFile *file);
// Warns of each such comment that names no rule, or one that cannot be hidden.
void suppression_verify(const Tokens *tokens, const char *path, Diagnostics *diags);
