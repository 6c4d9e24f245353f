// nvcc looks up the kernel of a launch with dependent arguments when its template is instantiated, and clang
// at once. So for clang, the launch of a name that is not declared becomes a call, which it does defer.
#pragma once

#include "support/arena.h"

#include <clang-c/Index.h>
#include <stdbool.h>

// `text` is a copy of what was parsed as the file. Returns whether it changed.
bool launches_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length);
