// Unified diffs that `git apply` and `patch -p1` accept.
#pragma once

#include "support/buffer.h"

#include <stdbool.h>

typedef struct {
    const char *bytes; // NULL for a file that does not exist
    size_t length;
    bool is_executable;
} DiffText;

// Appends the diff of one file, labelled a/PATH and b/PATH; nothing when the texts are equal.
void diff_unified(const char *path, DiffText before, DiffText after, Buffer *out);
