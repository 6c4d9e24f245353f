// Small functions that reach memory where OpenCL C cannot by itself: through a generic pointer, which they
// test for its space, and atomically in private memory.
#pragma once

#include "kernel/tree/build.h"

typedef struct {
    Arena *arena;
    Map functions;
} Accessors;

// An address is a ulong with its space in the top two bits.
Expr *access_load(Accessors *accessors, const Type *type, unsigned qualifiers, Expr *address);
// Its value is the one stored.
Expr *access_store(Accessors *accessors, unsigned qualifiers, Expr *address, Expr *value);
// A built-in whose argument at `index` is an address that stands for a pointer to `element`.
Expr *access_builtin(Accessors *accessors, const Expr *call, size_t index, const Type *element);
Expr *access_private_atomic(Accessors *accessors, const Expr *call);
