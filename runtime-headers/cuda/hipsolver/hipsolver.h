/* Written by scripts/update_support.py. */
#include "../hip/hip_runtime.h"

#include "../cusolverDn.h"
