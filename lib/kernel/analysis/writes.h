// Whether a function may change one of its parameters.
#pragma once

#include "kernel/tree/tree.h"

// It may unless the parameter, and each pointer into it, is only read, here and in the functions that it
// calls.
bool parameter_may_change(const Function *function, const Variable *parameter);
