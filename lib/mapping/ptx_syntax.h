// Splits the text of an inline PTX statement into instructions and their operands.
#pragma once

#include "support/vector.h"

#include <stdbool.h>

typedef struct {
    const char *name;  // such as "add.cc.u32" or ".reg"; "{" and "}" open and close a scope
    const char *guard; // what follows the @, or NULL
    Strings operands;  // without blanks; brackets and braces stay whole
} PtxInstruction;

typedef VECTOR(PtxInstruction) PtxInstructions;

// The operands of ".reg" are the names that it declares.
PtxInstructions ptx_parse(Arena *arena, const char *assembly);
