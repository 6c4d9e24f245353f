// CUDA's headers, and what HIP code includes in their place.
#pragma once

#include "mapping/names.h"

typedef struct {
    const char *cuda;    // a shell pattern; what its * matches is appended to a HIP name that ends in a slash
    const char *hip;     // "" when there is none; under cu2port/ for a helper header
    NameLibrary library; // whose names it declares
    const char *advice;  // when there is none
} HeaderRow;

const HeaderRow *header_find(const char *name);
