// The make rules that say which of the user's files a result was made from.
#pragma once

#include "project/translation.h"

// Appends one rule for these sources. `targets` is already in make's spelling. With `phony`, each header gets
// an empty rule, so that make goes on when it is deleted. The translation may be NULL.
void depfile_append(Project *project, const Translation *translation, ProjectFiles sources,
                    const char *targets, bool phony, Buffer *out);
