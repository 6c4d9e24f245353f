// Precompiled headers, for libclang and for the host compiler. Reading CUDA's declarations and the standard
// library takes most of the time of a typical file.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    Strings command;       // the compiler and a unit's flags, of which only those that can matter are kept
    Strings action;        // the flags that make it write a precompiled header
    const char *first;     // the header that every unit starts with
    const char *extension; // what the compiler expects after the header's name
    bool has_standard_library; // adds the common classes: C++ lets any standard header include the others
} PrecompiledRequest;

typedef struct {
    const char *header; // NULL when there is none
    const char *binary;
    Strings files; // all that it was made from
} Precompiled;

// Making one takes seconds, so it waits until the same flags are seen a third time. A caller that meets
// errors with it tries again without.
Precompiled precompiled_obtain(Arena *arena, const PrecompiledRequest *request);
// The host compiler's command, using the header. GCC drops one that merely mentions the name of a macro from
// the command line, so the user's macros move into the file `macros`, which is read after it.
Strings precompiled_host_command(Arena *arena, Strings command, const char *header, const char *macros);
// Whether a unit that includes this header gains by has_standard_library.
bool precompiled_is_standard(const char *name);
