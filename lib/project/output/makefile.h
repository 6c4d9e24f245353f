// A makefile for loose files: one program when they hold one `main`, and objects otherwise.
#pragma once

#include "project/libraries.h"
#include "project/translation.h"

#define MAKEFILE_MARK "# Made by cu2port."
// For any makefile of a port, given the way to cu2port's folder.
#define MAKEFILE_REFRESH(folder)                                                                             \
    "# A source counts as changed when what it includes is, or its kernels or its makefile.\n"               \
    "export CU2PORT_FRESH := $(shell " folder "/refresh $(CU2PORT_FRESH))\n"

// NULL when the output holds nothing to compile, or, with a warning, a name that make cannot spell.
const char *makefile_make(const Translation *translation, Libraries libraries, Diagnostics *diags);
