// Diagnostics as a compiler prints them, and the progress line.
#pragma once

#include "command.h"

#include <stdio.h>

// Prints the diagnostics from index `first` on, each with its source line and a caret.
void report_print(const Command *command, FILE *stream, const Diagnostics *diags, size_t first);
// Prints on standard error what the command has collected and not yet printed.
void report_flush(Command *command);
// For ProjectOptions.progress. It draws only on a terminal, and leaves nothing behind.
void report_progress(void *context, size_t done, size_t total);
// "1 file", "2 files".
const char *report_count(Arena *arena, size_t count, const char *noun);
