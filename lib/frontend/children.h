// clang refuses a launch in device code. So each one that it complains of is respelled, in as many bytes, as
// a use of the macro in cu2port/device/children.h:
//     child<T><<<grid, block>>>(arguments)
//     $((grid, block)(arguments),child<T>)
#pragma once

#include "support/arena.h"

#include <clang-c/Index.h>
#include <stdbool.h>

#define CHILDREN_HEADER "cuda/cu2port/device/children.h"

// Whether an error is about device code that launches a kernel or calls the runtime.
bool children_are_wanted(Arena *arena, CXTranslationUnit parsed);
// `text` is a copy of what was parsed as the file. Returns whether it changed.
bool children_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length);
