// HIP's 8-bit floats. Their header must follow bfloat16.h, and come before a `using namespace hipcub`.
#ifndef CU2PORT_HIP_FP8_H
#define CU2PORT_HIP_FP8_H

#include "bfloat16.h"

// A unit includes this for code that may be switched off, and HIP 5 has none.
#if defined(CU2PORT_HAS_HIP) && __has_include(<hip/hip_fp8.h>)
#include <hip/hip_fp8.h>
#endif
#endif
