// Gives launched lambdas a type that can be named, and a layout that both sides agree on.
#pragma once

#include "opencl/host/names.h"

// The template parameter, always zero, that makes the registration's uses of closures wait.
#define LAMBDAS_DELAY "cu2port_zero"

// Rewrites the lambda, and returns its type's spelling, or NULL with Names.obstacle.
const char *lambdas_name(Names *names, CXCursor closure);

// The brace that opens the body of the lambda that starts here; no source when it is out of sight.
Place lambdas_body(Place start);
