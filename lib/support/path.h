// File names as text. Only path_absolute and path_real look at the process or the disk.
#pragma once

#include "support/arena.h"

#include <stdbool.h>

// `name` itself when it is absolute or the folder is "" or ".".
const char *path_join(Arena *arena, const char *folder, const char *name);
// "." for a bare name.
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
// With its dot; "" when there is none.
const char *path_extension(const char *path);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
// Removes ".", ".." and repeated slashes, without following links.
const char *path_normalize(Arena *arena, const char *path);
const char *path_absolute(Arena *arena, const char *path);
// Absolute, with links followed as far as the path exists. One file has one real path.
const char *path_real(Arena *arena, const char *path);

// These take normalized absolute paths. A folder is inside itself.
bool path_is_inside(const char *path, const char *folder);
const char *path_relative(Arena *arena, const char *path, const char *folder);
const char *path_common_folder(Arena *arena, const char *first_folder, const char *second_folder);
