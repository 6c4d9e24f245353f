// The folders that build systems take for a CUDA toolkit, and what leads a build to them.
#pragma once

#include "project/translation.h"

typedef struct {
    const char *name, *value;
} Variable;

typedef VECTOR(Variable) Variables;

const char *toolkit_folder(Arena *arena, const Installation *installation, Target target);
// The word that has the linker look there first.
const char *toolkit_library_flag(Arena *arena, const Installation *installation, Target target);
// What `nvcc -v` starts with. CMake reads the folders and the default architecture from it.
const char *toolkit_describe(Arena *arena, const Installation *installation, Target target,
                             const NvccCommand *flags);
// The variables to set. Some extend the values that this process has.
Variables toolkit_environment(Arena *arena, const Installation *installation, Target target);
// The words with those of NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS around them, as nvcc takes them.
Strings toolkit_with_preset_flags(Arena *arena, Strings words);
