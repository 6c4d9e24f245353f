// Translates one unit to plain C++ and OpenCL C. For a unit NAME.cu the caller writes, side by side:
//   NAME.cu       the user's file with the edits applied; likewise every other file that has edits
//   NAME.cl       OpenclOutput.kernels, if it has any
//   NAME.cl.h     OpenclOutput.helpers, which NAME.cl includes
//   NAME.cl.inc and NAME.cl.h.inc   made from those by the output's own build; see OPENCL_EMBED_COMMAND
//   NAME.cu.cpp   OpenclOutput.registration, which includes NAME.cu and the .inc files
// Only NAME.cu.cpp is compiled: by g++ or clang++, with the unit's -I, -D and -std flags and
// `-isystem HEADERS/cuda`. A user's -include flags go after `-include cu2port/stub.h`.
#pragma once

#include "cu2port/abi.h"
#include "opencl/device.h"
#include "rewrite/edits.h"

// A POSIX shell filter from NAME.cl to NAME.cl.inc. It holds no `$`, so a makefile can take it as it is.
// It writes string literals: for a list of numbers, g++ needs some 200 bytes of memory for each byte.
#define OPENCL_EMBED_COMMAND "od -An -v -to1 | sed 's/ *\\([0-7][0-7]*\\) */\\\\\\1/g; s/.*/\"&\"/'"

typedef struct {
    DeviceOptions device;
    bool fast_math;
    bool relocatable; // -rdc: device variables keep their external linkage
    // As the registration file's #include lines and messages spell them.
    const char *source_name;  // NAME.cu
    const char *kernels_name; // NAME.cl; ".inc" is added for the embedded file
} OpenclOptions;

typedef struct {
    const char *kernels, *helpers; // NULL when the unit has no kernel
    const char *registration;
    Strings files;         // the real path of each of the user's files that the unit reads, itself first
    bool counts_lines;     // its meaning may depend on the numbers of those files' lines
    DeviceProgram program; // its cursors live as long as the unit
} OpenclOutput;

// Edits are keyed by real path, and keep every line's number. The output lives in the arena.
bool opencl_translate(Arena *arena, const Unit *unit, const OpenclOptions *options, EditSet *edits,
                      OpenclOutput *output, Diagnostics *diags);
// For a unit that was parsed as device only. The registration is the module that cu2port/image.h lays down.
bool opencl_translate_module(Arena *arena, const Unit *unit, const OpenclOptions *options,
                             OpenclOutput *output, Diagnostics *diags);

// Appends a literal with the same value as those that OPENCL_EMBED_COMMAND would make of the text.
void opencl_embed(const char *kernels, Buffer *out);
