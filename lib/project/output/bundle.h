// Joins cu2port's own sources with the files that they include, so that a port holds few files.
#pragma once

#include "project/installation.h"
#include "support/vector.h"

// Whether a port gets the header at this path as a bundle.
bool bundle_is_header(const char *path);
// What only cu2port's own parse compiles is left out. `needed` gains the paths that it still includes.
const char *bundle_header(Arena *arena, const Installation *installation, const char *path, Strings *needed);
// The same paths for a file that is copied as it is.
void bundle_list_includes(Arena *arena, const Installation *installation, const char *path, Strings *needed);
// A folder of the runtime as one source, which includes nothing of cu2port's. NULL for a library's, which
// stays as it is: only the core and the driver API come with nearly every port.
const char *bundle_runtime_part(Arena *arena, const Installation *installation, const char *part);
