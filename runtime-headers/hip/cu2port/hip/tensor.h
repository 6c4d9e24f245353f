// PTX's mma and ldmatrix, by shuffles and plain arithmetic. AMD's matrix cores are not used.
#ifndef CU2PORT_HIP_TENSOR_H
#define CU2PORT_HIP_TENSOR_H

#include "ptx.h"

#if defined(__cplusplus) && defined(__HIP__)
namespace cu2port {

__device__ inline float widen_half(unsigned short bits) {
    return __builtin_bit_cast(_Float16, bits);
}
__device__ inline float widen_bfloat16(unsigned short bits) {
    return __uint_as_float((unsigned)bits << 16);
}
__device__ inline unsigned nearest_half_pair(float low, float high) {
    return __builtin_bit_cast(unsigned short, (_Float16)low) |
           (unsigned)__builtin_bit_cast(unsigned short, (_Float16)high) << 16;
}

namespace tensor {

constexpr bool has_cores() {
    return false;
}
__device__ inline unsigned shared_address(const char *row) {
    return (unsigned)cu2port_cvta_generic_to_shared(row);
}

} // namespace tensor
} // namespace cu2port

#define CU2PORT_BUILTIN(name, signature)
#define __dp4a cu2port_dp4a
#define __cvta_shared_to_generic cu2port_cvta_shared_to_generic
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/device/bits.h)
#include CU2PORT_BORROWED(cu2port/device/tensor.h)
#include "borrow_end.h"
// clang-format on
#undef __dp4a
#undef __cvta_shared_to_generic
#elif defined(CU2PORT_HIP_ON_OPENCL)
#include <cu2port/device/tensor.h>
#endif
#endif
