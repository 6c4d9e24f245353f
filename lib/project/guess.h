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

// Whether it launches a kernel outside any test for a CUDA compiler, so that it must be built with -x cu.
bool guess_needs_nvcc(Arena *arena, FileText text);
// A source that another includes is not compiled itself; one that needs nvcc is compiled as CUDA.
void guess_units(Project *project);
// Gives -fopenmp to each source that is sure to include <omp.h>.
void guess_openmp(Project *project);
