// Turns clang's errors into diagnostics, with advice where the cause is a part of CUDA that cu2port lacks.
#pragma once

#include "support/diagnostics.h"

#include <clang-c/Index.h>

bool errors_exist(CXTranslationUnit parsed);
void errors_report(Arena *arena, CXTranslationUnit parsed, const char *path, Diagnostics *diags);
