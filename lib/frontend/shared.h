// nvcc takes a __shared__ variable whose type has a constructor, and does not run it. For clang, such a
// declaration becomes a macro that declares a reference into a union.
#pragma once

#include "frontend/unit.h"

// `text` is a copy of what was parsed as the file. Returns whether it changed.
bool shared_respell(Unit *unit, CXTranslationUnit parsed, CXFile file, char *text, size_t length);
