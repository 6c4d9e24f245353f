// Turns the text of an inline PTX statement into portable C++ that calls cu2port/device/ptx.h.
#pragma once

#include "support/vector.h"

#include <stdbool.h>

typedef struct {
    const char *constraint; // without its quotes: "=r", "+f", "l", "n"
    const char *expression; // C++, without the parentheses around it
} PtxOperand;

typedef VECTOR(PtxOperand) PtxOperands;

typedef struct {
    const char *code;    // one statement on one line, without its last semicolon; NULL when refused
    const char *refusal; // such as "the PTX instruction 'mma.sync.aligned' has no translation"
    bool takes_carry;    // from an earlier statement
} PtxTranslation;

// `assembly` is the value of the statement's string: joined, its escapes resolved, %0 and %% as written.
// The operands are the outputs and then the inputs. The code evaluates each of them at most once.
PtxTranslation ptx_translate(Arena *arena, const char *assembly, PtxOperands operands);

// What the code needs in a unit for OpenCL.
#define PTX_INCLUDES "#include <cu2port/device/ptx.h>\n#include <cu2port/device/tensor.h>\n"

// The carry flag passes between statements through these functions.
#define PTX_GET_CARRY "cu2port_carry_get" // bool ()
#define PTX_SET_CARRY "cu2port_carry_set" // void (bool)
