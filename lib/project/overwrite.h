// Keeps an option that names a file to write from destroying one of the user's.
#pragma once

#include "project/project.h"

// False, with an error, when the path is one of the command's other files, or one that the project compiles
// or reads for its flags. The project may be NULL, and so may the path and any of the others.
bool overwrite_spares_inputs(const Project *project, Strings others, const char *path, Diagnostics *diags);
// Likewise when it is any source or build file, as it is when an option's value was left out before a list
// of files.
bool overwrite_spares_sources(const char *path, Diagnostics *diags);
