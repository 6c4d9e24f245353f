// Arithmetic on ranges. Each result holds every value that the operation can give.
#pragma once

#include "kernel/analysis/ranges.h"

#define RANGE_EMPTY ((Range){INT64_MAX, INT64_MIN})

bool range_is_empty(Range range);
Range range_of_type(const Type *type);
Range range_join(Range a, Range b);
Range range_meet(Range a, Range b);
Range range_convert(const Type *type, Range range);
// For C's binary operators, computed in that type.
Range range_apply(Operator op, const Type *type, Range a, Range b);
// What is left of `a` where `a op b` holds, for a comparison in that type.
Range range_restrict(Operator op, const Type *type, Range a, Range b);
