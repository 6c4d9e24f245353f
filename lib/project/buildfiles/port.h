// Ports a project's own makefiles and CMake files, so that the output builds the same targets.
#pragma once

#include "project/output/output.h"

// Adds the edits, and a warning for each construct that is left for a person. Needs: is_written chosen.
void buildfiles_port(Output *output, Diagnostics *diags);
