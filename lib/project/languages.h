// Which sources of a tree are compiled as CUDA, whatever their suffix, and which are only included.
#pragma once

#include "project/project.h"

// Needs: the includes followed.
void languages_guess(Project *project);
// The headers that define or launch kernels, and that only C++ sources include.
ProjectFiles languages_lone_kernel_headers(Arena *arena, const Project *project);
