// Keeps __CUDA_ARCH__ in a port as the project's build had it. Branches are chosen when the sources are
// translated, and the build names the architecture only later.
#pragma once

#include "project/project.h"

// Gives each source the architecture that its build file names, unless the command line names one. The
// project's own flags get the highest.
void architecture_guess(Project *project);
// Where the build's architecture is not known or cannot be followed, and a source's code depends on it.
// With `is_shared`, the project's architecture holds for all its files.
void architecture_warn(const Project *project, bool is_shared, Diagnostics *diags);
// Lines of C++ that stop a build whose architecture would take other branches than the unit took; or "".
const char *architecture_guard(Arena *arena, const Project *project, const ProjectFile *unit);
