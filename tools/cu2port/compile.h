// What `cc` and `run` share.
#pragma once

#include "command.h"

// Builds what the flags ask for, in a temporary folder. With a `program` to set, the result is a program with
// no name on the disk, and that is its open descriptor. Returns the exit status.
int compile_run(Command *command, NvccCommand *flags, int *program);
// Replaces this process. It returns only to give the exit status of a failure.
int compile_execute(Command *command, int program, const char *name, Strings arguments);
