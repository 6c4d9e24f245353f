// Sees through the one-line functions of the device library, so that make_float2(a, b) reads as a literal
// and sqrt(x) as OpenCL's own.
#pragma once

#include "kernel/tree/tree.h"

// The function's expression with the arguments in place; NULL when it is not such a function.
Expr *wrapper_expand(Arena *arena, const Function *function, Exprs arguments);
