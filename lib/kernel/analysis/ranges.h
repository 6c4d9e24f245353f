// The least and the greatest value that each integer expression can have.
#pragma once

#include "kernel/tree/tree.h"

// With low > high it is empty: the expression is never evaluated. A ulong that may have its top bit set
// has the range of any long.
typedef struct {
    int64_t low, high;
} Range;

typedef struct Ranges Ranges;

// The result lives in the arena. A shift is taken to be PTX's, with its count clamped.
const Ranges *ranges_find(Arena *arena, const KernelTree *tree);
// For a node that was made after the analysis, the range of its type.
Range range_of(const Ranges *ranges, const Expr *expr);
bool range_is_within(Range range, int64_t low, int64_t high);
