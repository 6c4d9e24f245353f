// Three-way merges of text, by `git merge-file`.
#pragma once

#include "support/file.h"

typedef enum {
    MERGE_CLEAN,
    MERGE_MARKED, // the result holds git's conflict markers
    MERGE_FAILED, // git could not be run, which is reported
} MergeResult;

// Only text can be merged.
bool merge_takes(FileText text);
// Gives `translated` the changes that lead from `base` to `edited`. Other line ends count as one such change.
MergeResult merge_texts(Arena *arena, FileText base, FileText edited, FileText translated, FileText *merged,
                        Diagnostics *diags);
