// Rewrites the declarations that the host compiler sees: kernels, device functions and device variables.
#pragma once

#include "opencl/host/sources.h"

typedef struct {
    Map visible;        // the qualified names of the kernels and device variables that the host side declares
    Map global_objects; // the names of file-scope variables and functions, which hide a struct of that name
} Declarations;

Declarations declarations_rewrite(Sources *sources, bool relocatable);
