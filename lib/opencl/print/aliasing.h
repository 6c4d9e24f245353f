// Finds the types through which code reads or writes bytes of another type. CUDA programs do that freely,
// and OpenCL compilers would reorder such accesses unless the type is marked may_alias.
#pragma once

#include "kernel/tree/tree.h"

typedef struct {
    unsigned scalars; // a bit for each TypeKind that is punned where any function could see it
    Map by_function;  // the same, for puns that cannot leave their function
    Map records;
    bool all_records;
} Aliasing;

Aliasing aliasing_find(Arena *arena, Functions functions);
bool aliasing_marks_scalar(const Aliasing *aliasing, const Function *function, const Type *type);
bool aliasing_marks_record(const Aliasing *aliasing, const Record *record);
