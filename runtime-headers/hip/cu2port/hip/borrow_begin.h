// cu2port's own CUDA headers that need no more than CUDA's warp functions serve HIP too. Between this file
// and borrow_end.h, `#include CU2PORT_BORROWED(name)` reads one, and those functions are warp.h's.
#ifndef CU2PORT_BORROWED
#include "warp.h"

#include <string.h>

#define CU2PORT_HIP_QUOTED(path) #path
// The first is in a translated tree, and the second in cu2port's own.
// clang-format off
#if __has_include("../cuda/cu2port/device/ptx.h")
#define CU2PORT_BORROWED(name) CU2PORT_HIP_QUOTED(../cuda/name)
#else
#define CU2PORT_BORROWED(name) CU2PORT_HIP_QUOTED(../../../cuda/name)
#endif
// clang-format on

#ifdef __HIP__
#if defined(CU2PORT_NATIVE_WARPS) && (defined(__GFX9__) || __AMDGCN_WAVEFRONT_SIZE == 64)
#define CU2PORT_WARP_SIZE 64
#else
#define CU2PORT_WARP_SIZE 32
#endif

namespace cu2port {

using cu2port_hip::lane_mask;

__device__ inline unsigned lane_id() {
    return (unsigned)cu2port_hip::lane();
}
__device__ inline unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

} // namespace cu2port
#endif
#endif

#pragma push_macro("__activemask")
#undef __activemask
#define __activemask cu2port_activemask
#pragma push_macro("__all_sync")
#undef __all_sync
#define __all_sync cu2port_all_sync
#pragma push_macro("__any_sync")
#undef __any_sync
#define __any_sync cu2port_any_sync
#pragma push_macro("__ballot_sync")
#undef __ballot_sync
#define __ballot_sync cu2port_ballot_sync
#pragma push_macro("__match_all_sync")
#undef __match_all_sync
#define __match_all_sync cu2port_match_all_sync
#pragma push_macro("__match_any_sync")
#undef __match_any_sync
#define __match_any_sync cu2port_match_any_sync
#pragma push_macro("__shfl_down_sync")
#undef __shfl_down_sync
#define __shfl_down_sync cu2port_shfl_down_sync
#pragma push_macro("__shfl_sync")
#undef __shfl_sync
#define __shfl_sync cu2port_shfl_sync
#pragma push_macro("__shfl_up_sync")
#undef __shfl_up_sync
#define __shfl_up_sync cu2port_shfl_up_sync
#pragma push_macro("__shfl_xor_sync")
#undef __shfl_xor_sync
#define __shfl_xor_sync cu2port_shfl_xor_sync
#pragma push_macro("__syncwarp")
#undef __syncwarp
#define __syncwarp cu2port_syncwarp
