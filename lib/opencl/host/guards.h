// Stops a rebuild with other macros from changing the host side alone.
#pragma once

#include "opencl/host/names.h"

typedef struct {
    const char *before; // which macros the command line defines: goes before any header
    const char *given;  // their values: goes between cu2port's header and the unit's text
    const char *after;  // about the unit's own definitions
} Guards;

Guards guards_make(const Names *names, const char *kernels_name);
