// The functions that take the place of inline PTX, over the 32-lane warps of warp.h.
#ifndef CU2PORT_HIP_PTX_H
#define CU2PORT_HIP_PTX_H

#include "warp.h"

#if defined(__cplusplus) && defined(__HIPCC__)
#pragma push_macro("__syncwarp")
#pragma push_macro("__activemask")
#pragma push_macro("__ballot_sync")
#pragma push_macro("__shfl_sync")
#undef __syncwarp
#undef __activemask
#undef __ballot_sync
#undef __shfl_sync
#define __syncwarp cu2port_syncwarp
#define __activemask cu2port_activemask
#define __ballot_sync cu2port_ballot_sync
#define __shfl_sync cu2port_shfl_sync

// The first is in a translated tree, and the second in cu2port's own.
#if __has_include("ptx_instructions.h")
#include "ptx_instructions.h"
#else
#include "../../../cuda/cu2port/device/ptx.h"
#endif

#pragma pop_macro("__syncwarp")
#pragma pop_macro("__activemask")
#pragma pop_macro("__ballot_sync")
#pragma pop_macro("__shfl_sync")
#endif
#endif
