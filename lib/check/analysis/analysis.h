// The portability rules: what a unit that translates may still get wrong, or need of a device.
#pragma once

#include "check/devices.h"
#include "check/target.h"
#include "opencl/device.h"
#include "rewrite/lexer.h"

typedef struct Aim {
    Targets targets;
    Devices devices;
} Aim;

// Findings by target. One that holds for both is in both.
typedef struct {
    Diagnostics hip, opencl;
} Verdicts;

// A kernel as it is written: the instances of a template are one.
typedef struct {
    const char *name;
    Location location;
    Verdicts verdicts;
} ReadKernel;

typedef struct {
    const void *kernel; // its cursor's identity; NULL where that is not known
    unsigned size[3];   // of a block; zeros where that is not constant
    bool has_one_block;
    uint64_t shared_bytes; // dynamic; 0 where that is not constant
    Location size_at, shared_at;
} Launch;

// What the rules have found in one unit.
typedef struct {
    Arena *arena;
    Aim aim;
    Diagnostics hazards; // each for the targets of its rule
    Verdicts of_unit;    // these hold up all of its kernels
    VECTOR(ReadKernel *) kernels;
    Map kernels_by_place;
    VECTOR(Launch) launches;
    bool launches_cooperatively;
} Reading;

Verdicts verdicts_new(Arena *arena);
void verdicts_add(Verdicts *verdicts, Targets targets, Diagnostic diagnostic);
Reading reading_new(Arena *arena, Aim aim);
// NULL for a kernel that is not the user's.
ReadKernel *reading_kernel(Reading *reading, CXCursor kernel);

// Comes first. Lists the kernels and their launches, and follows the data flow in each of the user's
// functions.
void analysis_of_unit(Reading *reading, const Unit *unit);
// What the kernels need of a device. The program may be one whose translation stopped.
void analysis_of_needs(Reading *reading, const Unit *unit, const DeviceProgram *program);

// Reads the directives of one file, active or not.
void analysis_of_directives(const Tokens *tokens, const char *path, Diagnostics *diags);
// Finds the calls that would share a buffer with OpenGL.
void analysis_of_graphics(const Tokens *tokens, const char *path, Diagnostics *diags);
