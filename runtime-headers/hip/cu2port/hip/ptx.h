// The functions that take the place of inline PTX, over the 32-lane warps of warp.h.
#ifndef CU2PORT_HIP_PTX_H
#define CU2PORT_HIP_PTX_H

#include "intrinsics.h"
#include "warp.h"

#if defined(__cplusplus) && defined(__HIPCC__)
#ifdef __HIP__
#define __cvta_generic_to_shared cu2port_cvta_generic_to_shared
#define __cvta_shared_to_generic cu2port_cvta_shared_to_generic
#endif
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/device/ptx.h)
#include "borrow_end.h"
// clang-format on
#undef __cvta_generic_to_shared
#undef __cvta_shared_to_generic

// Device code has no variable for each thread that outlives a function. Where no statement takes another's
// carry, nothing reads this one, and the optimizer drops it.
static __device__ __forceinline__ bool &cu2port_carry() {
    __shared__ bool carries[1024];
    return carries[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
}
#define cu2port_carry_get() cu2port_carry()
#define cu2port_carry_set(value) (cu2port_carry() = (value))
#endif
#endif
