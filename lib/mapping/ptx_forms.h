// Finds the row of ptx.def for an instruction's name.
#pragma once

#include "support/vector.h"

#include <stdbool.h>

typedef struct {
    char kind;     // as in ptx.def; 0 for no type
    unsigned bits; // 32 for f16x2
} PtxType;

typedef struct {
    PtxType types[2];
    const char *operands, *code; // the row's
    unsigned vector_length;      // 1 unless it has .v2 or .v4
    bool flushes, saturates;     // .ftz, and .sat on floating point
    bool is_shared;              // its address is one in shared memory
    bool is_ordered;             // an atomic that is a fence too
} PtxForm;

bool ptx_find_form(Arena *arena, const char *name, PtxForm *form);

// mma or ldmatrix.
typedef struct {
    const char *function; // of cu2port/device/tensor.h
    unsigned counts[3];   // the registers of the result, and of an mma's factors
    PtxType result, word;
    bool is_shared; // its address is one in shared memory
} PtxTensorForm;

bool ptx_find_tensor_form(Arena *arena, const char *name, PtxTensorForm *form);
