// Where a compiler looks for headers. A cached result rests on the files that were read, and also on the
// absence of those that would have been found first.
#pragma once

#include "support/vector.h"

#include <stdbool.h>

// How many of the flags, from `at`, name a folder to search: 0, 1 or 2.
size_t lookups_folder_flag(Strings flags, size_t at, const char **folder);
// The folders of these flags and of $CPATH and its kin, but for those inside `headers`, cu2port's own.
Strings lookups_folders(Arena *arena, Strings flags, const char *headers);
// The settings of those variables, for a key.
const char *lookups_environment(Arena *arena);

// What the files' #include and __has_include name, and do not find beside them; in any branch.
Strings lookups_names(Arena *arena, Strings files);
// The paths, absent ones too, whose stamps change when a header comes or goes that the files could name.
Strings lookups_watched(Arena *arena, Strings files, Strings folders, const char *headers);
