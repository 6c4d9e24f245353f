// Child processes. They get an argument vector, never a shell line, and they end when this process does.
#pragma once

#include "support/file.h"

enum { PROCESS_SIGNALLED = 128 };

typedef struct {
    int status;      // the exit status, or PROCESS_SIGNALLED plus the signal that ended it
    FileText output; // standard output
    FileText errors; // standard error
} ProcessResult;

// The first argument is the program, looked up on PATH. False, with errno, when it cannot be started.
// process_run shares this process's streams; process_capture collects them.
bool process_run(Arena *arena, Strings arguments, int *status);
bool process_capture(Arena *arena, Strings arguments, ProcessResult *result);

// Waits for a child, and gives its status as ProcessResult does.
int process_wait(int child);
// In a compiler's command line, the compiler: the last word before the flags, since a launcher may come
// first.
const char *process_compiler(Strings command);
// How many words those are.
size_t process_program_length(Strings command);
// The path of a program on PATH, or NULL.
const char *process_find_program(Arena *arena, const char *name);
