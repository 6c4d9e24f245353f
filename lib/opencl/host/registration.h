// The file that the host compiler is given: it includes the rewritten unit, then registers its kernels.
#pragma once

#include "opencl/host/declarations.h"
#include "opencl/translate.h"

// Rewrites the lambdas that kernels take. Failures are added to the sources' diagnostics.
const char *registration_make(Sources *sources, const Declarations *declarations,
                              const DeviceProgram *program, const OpenclOptions *options);
