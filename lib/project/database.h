// compile_commands.json, as clang's "JSON Compilation Database Format Specification" has it.
#pragma once

#include "project/project.h"

// Gives each file that it lists its flags and language. A source of a tree that it does not list is not
// compiled, though it is still translated for HIP.
bool database_apply(Project *project, Diagnostics *diags);
