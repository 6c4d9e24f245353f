// Turns clang's errors into diagnostics, with advice where the cause is a part of CUDA that cu2port lacks.
#pragma once

#include "support/diagnostics.h"

#include <clang-c/Index.h>

bool errors_exist(CXTranslationUnit parsed);
void errors_report(Arena *arena, CXTranslationUnit parsed, const char *path, Diagnostics *diags);

typedef VECTOR(size_t) Offsets;

// Where in the file the errors lie whose message holds `words`.
Offsets errors_find(Arena *arena, CXTranslationUnit parsed, CXFile file, const char *words);
