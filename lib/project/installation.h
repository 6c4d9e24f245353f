// Where cu2port's own files and the compilers that it calls are.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    const char *program;
    const char *headers;  // share/cu2port/runtime-headers
    const char *runtime;  // share/cu2port/runtime: the runtime's sources
    const char *shared;   // share/cu2port
    const char *archives; // lib/cu2port
    const char *clang;    // $CU2PORT_CLANG
    Strings cxx;          // $CU2PORT_CXX, which may be several words, as in "ccache g++"
    Strings hipcc;        // $CU2PORT_HIPCC, likewise
} Installation;

// Looks relative to the running program, so an installed tree may be moved.
bool installation_find(Arena *arena, Installation *installation, Diagnostics *diags);
