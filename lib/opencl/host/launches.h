// Rewrites `kernel<<<grid, block>>>(arguments)` as plain C++.
#pragma once

#include "opencl/host/sources.h"

// Passes over erased tokens, so bodies are emptied first.
void launches_rewrite(Sources *sources);

// The first token of the function name or postfix expression that ends before `end`, or TOKEN_NOT_FOUND.
size_t launches_callee_start(Place end);
