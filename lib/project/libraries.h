// What takes the place of each CUDA library when a program is linked.
#pragma once

#include "project/project.h"

// The lists are of words, and may be empty.
typedef struct {
    const char *names, *headers;
    const char *part, *calls, *system, *package;
    const char *hip;
} Library;

typedef VECTOR(const Library *) Libraries;

// The table ends with a row of NULLs.
const Library *libraries_table(void);
// The row for a linker's word, such as -lcublas or /opt/cuda/lib64/libcublas_static.a; or NULL.
const Library *libraries_find(Arena *arena, const char *word);
// The row whose functions this header declares, or NULL.
const Library *libraries_find_by_header(Arena *arena, const char *name);
// Those that the project's headers or these linker's words call for, in the order to link them.
Libraries libraries_needed(Arena *arena, const Project *project, Strings words);

// The path of a part's archive, whether or not it was built.
const char *libraries_archive(Arena *arena, const Installation *installation, const char *part);
// Adds the archives and the -l flags of the runtime and these libraries. False when one was not built.
bool libraries_add_runtime(Arena *arena, const Installation *installation, Libraries libraries,
                           Strings *words, Diagnostics *diags);
// The -l flags that follow the runtime's archives, or for HIP the objects.
Strings libraries_system_flags(Arena *arena, Libraries libraries);
Strings libraries_hip_flags(Arena *arena, Libraries libraries);
