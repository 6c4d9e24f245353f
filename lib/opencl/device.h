// Translates the device side of one unit to OpenCL C, and describes what the host needs to launch it.
#pragma once

#include "frontend/unit.h"
#include "opencl/print/text.h"

#include <stdint.h>

typedef enum { LOWERING_AUTO, LOWERING_SOURCE, LOWERING_IR } Lowering;

typedef struct {
    Lowering lowering;
    const char *clang; // the program that the IR importer runs
    bool dump_passes;  // keep the tree's text after each pass, in DeviceProgram.dump
    bool never_fuses;  // -fmad=false
    bool fast_math;    // -use_fast_math
    bool steps_all;    // give every kernel that waits the stepped form
    Peers peers;
    const struct TreeObserver *observer; // see passes.h
} DeviceOptions;

typedef struct {
    bool is_pointer;
    uint64_t size, align;
    CXType type;
} DeviceParameter;

// A __device__, __constant__ or __managed__ variable.
typedef struct {
    const char *name;
    CXCursor cursor; // null when the host has no such variable: a static local of a device function
    uint64_t size, align;
    const char *linker_name;
    const char *table; // the bytes of a constant table, which has no cursor or linker name
} DeviceSymbol;

// The fields are those of cu2port_kernel in cu2port/abi.h.
typedef struct {
    const char *entry;
    CXCursor cursor; // the definition or instantiation, in Unit.device; null for the initializer
    VECTOR(DeviceParameter) parameters;
    VECTOR(unsigned) symbols; // indices into DeviceProgram.symbols
    unsigned flags;           // CU2PORT_KERNEL_*
    uint64_t static_shared_size;
    unsigned launch_bound;
    bool from_ir;
} DeviceKernel;

typedef struct {
    OpenclText text;
    VECTOR(DeviceKernel) kernels;
    VECTOR(DeviceSymbol) symbols; // every one that the user's files define, used or not
    const char *dump;
} DeviceProgram;

// The result lives in the arena, and its cursors as long as the unit.
bool device_translate(Arena *arena, const Unit *unit, const DeviceOptions *options, DeviceProgram *program,
                      Diagnostics *diags);
