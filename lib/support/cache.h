// The user's private cache: $CU2PORT_CACHE, or cu2port under $XDG_CACHE_HOME or ~/.cache. Entries are
// replaced atomically, so any number of runs may share it. Whatever goes wrong in it, the work is just done
// again.
#pragma once

#include "support/buffer.h"
#include "support/file.h"
#include "support/map.h"

#include <time.h>

// The folder for one kind of entry. NULL when CU2PORT_CACHE is "off", or others could write there.
const char *cache_folder(Arena *arena, const char *kind);
// 32 hexadecimal digits.
const char *cache_digest(Arena *arena, const void *bytes, size_t length);
// Changes when any of the files is made, changed, replaced or removed.
const char *cache_stamp(Arena *arena, Strings files);
// Whether none has changed in the second at which some work began, or since. If one has, its stamp may not be
// that of the text which the work read.
bool cache_are_older(Strings files, time_t start);

// An entry holds bytes, and the list of files that they were made from.
bool cache_store(const char *path, Strings files, const char *bytes, size_t length);

// Entries share most of their headers, so a run looks at each once. Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map facts;
} SeenFiles;

// False when the entry is missing or corrupt, or one of its files has changed. `seen` may be NULL.
bool cache_load(Arena *arena, const char *path, SeenFiles *seen, Strings *files, FileText *bytes);

// Removes the files that were used longest ago, until the folder holds at most so many bytes.
void cache_trim(const char *folder, size_t limit);
