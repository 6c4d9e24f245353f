// HIP's 8-bit floats. Their header must follow bfloat16.h, and come before a `using namespace hipcub`.
#ifndef CU2PORT_HIP_FP8_H
#define CU2PORT_HIP_FP8_H

#include "bfloat16.h"

// A unit includes this for code that may be switched off, and HIP 5 has none.
#if defined(CU2PORT_HAS_HIP) && __has_include(<hip/hip_fp8.h>)
#if defined(__HIP__) && HIP_VERSION_MAJOR >= 7
// HIP 7 does not saturate an infinity. Its conversions call this overload, which has fewer parameters than
// its own.
namespace internal {
template <class T, bool IsFnuz>
__host__ __device__ static inline unsigned char cast_to_f8(T value, int fraction, int exponent,
                                                           bool saturates) CU2PORT_CORRECTED;
} // namespace internal

#include <hip/hip_fp8.h>

namespace internal {
template <class T, bool IsFnuz>
__host__ __device__ static inline unsigned char cast_to_f8(T value, int fraction, int exponent,
                                                           bool saturates) CU2PORT_CORRECTED {
    T finite = saturates && __builtin_isinf((double)value) ? (T)(value < 0 ? -65504 : 65504) : value;
    return cast_to_f8<T, IsFnuz>(finite, fraction, exponent, saturates, false);
}
} // namespace internal
#else
#include <hip/hip_fp8.h>
#endif
#endif
#endif
