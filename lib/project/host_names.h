// The names that OpenCL lacks in a C or C++ file, which its translation copies with no parse. In C, a missing
// function would show only at the link.
#pragma once

#include "project/project.h"

// An error where the name is sure to be compiled as CUDA's, and otherwise a warning.
void host_names_report(const Project *project, const ProjectFile *file, Diagnostics *diags);
