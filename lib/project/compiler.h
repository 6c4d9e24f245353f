// The command lines of the compiler that takes the translation: the host's for OpenCL, hipcc for HIP.
#pragma once

#include "project/translation.h"

typedef struct {
    Arena *arena;
    Target target;
    // Gives the words that stand for one of the user's -I or -include flags.
    void (*add_path)(const void *context, const PreprocessorFlag *flag, Strings *words);
    const void *context;
    const char *headers; // the runtime-headers folder, as the compiler should spell it
} Compiler;

// The flags that compile one source, without the compiler's name, the input and the output.
Strings compiler_flags(const Compiler *compiler, const ProjectFile *file);
// What the host compiler takes for each unit that is translated to OpenCL.
Strings compiler_unit_flags(Arena *arena);
// The flags that both compiling and linking take.
Strings compiler_common_flags(Arena *arena, Target target, const NvccCommand *flags);
// What the linker needs because of the flags that single sources were given.
Strings compiler_link_flags(Arena *arena, ProjectFiles sources);
