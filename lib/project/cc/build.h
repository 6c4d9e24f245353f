// Does what an nvcc command line asks: translates the sources, and hands them to the target's compiler.
#pragma once

#include "project/recipes.h"
#include "project/translation.h"

typedef enum { BUILD_DONE, BUILD_FAILED, BUILD_IMPOSSIBLE } BuildResult;

typedef struct {
    const Installation *installation;
    TranslationOptions translation;
    const NvccCommand *command;
    Strings words;           // the command as it was written
    const Recipe *fulfilled; // set by build_run itself, when it compiles a unit that waited for the link
    const char *scratch;     // an empty folder, which the caller removes
    bool guesses;            // inputs may be trees, and what is CUDA is told by its content
    unsigned jobs;
    // Told of the translation before a compiler can print anything, and of each command before it starts.
    void (*translated)(void *context, const Translation *translation);
    void (*starting)(void *context, Strings arguments);
    void *context;
} BuildOptions;

// The compilers share this process's streams. BUILD_IMPOSSIBLE is a wrong call, or a missing program.
BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags);
// What follows the objects when a plain C++ compiler links them. It uses the first three options only.
bool build_libraries(Arena *arena, const BuildOptions *options, Strings *words, Diagnostics *diags);
// The program or library that the command links.
const char *build_output(Arena *arena, const NvccCommand *command);
