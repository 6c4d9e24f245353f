// CUDA to HIP, as edits of tokens. Each file, source or header, is translated once and on its own, whatever
// includes it and whatever macros are set. What one file must know of the others (which names are the
// user's own, which macros paste, which headers are the project's) comes from a survey of them all:
//
//     HipProject *project = hip_project_new(&options);
//     for each file: hip_project_survey(project, &file);     // one pass of the lexer; keeps no text
//     for each file: hip_translate(project, &file, ...);     // reads the project only, so workers may fork
//     if any outcome has helpers: copy hip_helper_files() into the output
#pragma once

#include "rewrite/edits.h"

#include <stdint.h>

typedef struct {
    bool native_warps;     // --native-warps: keep the hardware's width instead of 32-lane logical warps
    unsigned cuda_arch;    // whose branches device code takes, as __CUDA_ARCH__ has it; 0 for 800
    unsigned cuda_version; // likewise for the toolkit, as CUDART_VERSION has it; 0 for 12000
    bool is_relocatable;   // -rdc
    bool keeps_lines;      // the output is compiled in the source's name, so #line follows what is added
} HipOptions;

typedef struct {
    const char *path; // as diagnostics and edits name it
    const char *text;
    size_t length;
    // Compiled as CUDA, so nvcc included cuda_runtime.h for it: a .cu file, or any under -x cu.
    bool is_cuda_unit;
    // The way from this file's folder, in the output, to the folder that holds the helpers' `cu2port/`:
    // "" or "../../", say. NULL when that folder will be on the include path instead.
    const char *helper_root;
} HipFile;

typedef uint64_t Helpers; // a bit for each row of mapping/helpers.def

typedef struct {
    Helpers helpers;      // that the file includes
    bool has_device_code; // needs `-x hip`, whatever its extension
} HipOutcome;

typedef struct {
    const char *source;      // under runtime-headers
    const char *destination; // under the helper root
} HipHelperFile;

typedef VECTOR(HipHelperFile) HipHelperFiles;

typedef struct HipProject HipProject;

HipProject *hip_project_new(const HipOptions *options);
void hip_project_free(HipProject *project);
void hip_project_survey(HipProject *project, const HipFile *input);

// Adds the file's edits, and findings with rule, place and advice. False when a finding is an error; the
// edits are then still sound, and leave the refused text as it was. HIP input gets no edits.
bool hip_translate(const HipProject *project, const HipFile *file, EditSet *edits, HipOutcome *outcome,
                   Diagnostics *diags);

// The text, with HIP's names for the macros by which a build configures CUDA's headers.
const char *hip_translate_settings(Arena *arena, const char *text);

// The files and folders that output with these helpers needs.
HipHelperFiles hip_helper_files(Arena *arena, Helpers helpers);
