// The kernels of "switch_that_covers_all.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "switch_that_covers_all.cl.h"

// LLVM finds that no value is left for a default, and the translation gets no way around the barrier.
CU_MOST_THREADS(1024)
__kernel void by_remainder(__global uint *out CU_OFFSET(out), uint mode) {
    CU_REBASE(out);
    cu_pocl_start();
    uint lane_2;
    lane_2 = ptx_mov_u32();
    switch (cu_pocl_hide(mode % 4)) {
    case 0u:
        out[0] = lane_2;
        break;
    case 1u:
        out[1] += lane_2;
        break;
    case 2u:
        out[2] ^= lane_2;
        break;
    case 3u:
        out[3] *= lane_2;
        break;
    }
    cu_block_sync();
    out[4] = lane_2;
}
