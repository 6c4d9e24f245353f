/* Written by scripts/update_support.py. */
#include "../hip/hip_runtime.h"

#include "../cuda_gl_interop.h"
