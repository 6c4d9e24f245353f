// What a compile database would have said, worked out from the tree when there is none.
#pragma once

#include "project/project.h"

// Gives each file the literal -I, -D and -std words of the nearest Makefile above it. Nothing is run.
void guess_flags_from_build_files(Project *project);

// Start with `{.project = project}`.
typedef struct {
    Project *project;
    Map by_name;
    Map folders; // by includer
} Guesser;

// The folder of the tree that would make a missing header found, or NULL.
const char *guess_include_folder(Guesser *guesser, const ProjectFile *includer, const Include *include);
// Adds the folders that were guessed to the flags of each source that needs them.
void guess_add_include_folders(Guesser *guesser);

typedef enum { KERNELS_NONE, KERNELS_DECLARED, KERNELS_CODE } KernelUse;

// Code is a kernel's body or a launch. A text that tests for a CUDA compiler has none for any other.
KernelUse guess_kernel_use(Arena *arena, FileText text);
// Gives -fopenmp to each source that is sure to include <omp.h>.
void guess_openmp(Project *project);
