// nvcc takes `Base<T>::get<3>()` in a template, where the standard asks for the keyword
// `template` before `get`. Each such name that clang stumbles on becomes a macro of the same length, `$et`,
// which expands to both.
#pragma once

#include "frontend/unit.h"

// `text` is a copy of what was parsed as the file. Returns whether it changed.
bool templates_respell(Unit *unit, CXTranslationUnit parsed, const char *path, char *text, size_t length);
