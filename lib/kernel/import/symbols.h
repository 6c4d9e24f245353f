// The unit's __device__, __constant__ and __managed__ variables, which both importers must agree on.
#pragma once

#include "kernel/tree/tree.h"

#include <clang-c/Index.h>

typedef struct {
    KernelTree *tree;
    Map by_linker_name;
    VECTOR(CXCursor) cursors; // beside tree->symbols; null where the host has no shadow
    Strings linker_names;     // by index
} Symbols;

// Every such variable at namespace scope is present before either importer runs. Its type may be a plain
// array of bytes, so an importer that wants another casts the address. NULL for any other name.
// What a pointer to the function holds. It is the same in every unit, and for both importers.
uint64_t symbols_function_number(const char *linker_name);
Variable *symbols_find(const Symbols *symbols, const char *linker_name);
// `shadow` is a null cursor for a variable that the host does not have.
Variable *symbols_add(Symbols *symbols, const char *linker_name, const char *name, const Type *type,
                      CXCursor shadow);
