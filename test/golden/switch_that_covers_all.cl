// The kernels of "switch_that_covers_all.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "switch_that_covers_all.cl.h"

CU_MOST_THREADS(1024)
__kernel void by_remainder(__global cu_any_int *out CU_OFFSET(out), int mode) {
    CU_REBASE(out);
    cu_pocl_start();
    __global cu_any_int *arrayidx;
    __global cu_any_int *arrayidx_2;
    uint rem = (((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0)) % 32u;
    switch (cu_pocl_hide((int)((uint)mode % 4u))) {
    case 0:
        *out = (int)rem;
        break;
    case 1:
        arrayidx = &out[1];
        *arrayidx = (int)((uint)*arrayidx + rem);
        break;
    case 2:
        arrayidx_2 = &out[2];
        *arrayidx_2 = (int)((uint)*arrayidx_2 ^ rem);
        break;
    case 3:
    default:;
        __global cu_any_int *arrayidx_3 = &out[3];
        *arrayidx_3 = (int)((uint)*arrayidx_3 * rem);
        break;
    }
    cu_block_sync();
    out[4] = (int)rem;
}
