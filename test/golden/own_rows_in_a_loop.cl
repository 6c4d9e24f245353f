// The kernels of "own_rows_in_a_loop.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "own_rows_in_a_loop.cl.h"

// Each thread works on its own row, so neither loop needs a wait between lanes.
CU_MOST_THREADS(1024)
__kernel void own_rows(__global float *out CU_OFFSET(out), int count) {
    CU_REBASE(out);
    cu_pocl_start();
    __local float rows[256];
    int t = (uint)get_local_id(0);
    for (int i = 0; i < count; i++) {
        rows[t * 8 + i % 8] = out[i];
        out[count + t] += rows[t * 8];
    }
    cu_block_sync();
    if (t > 0) {
        for (int i = 0; i < 7; i++) {
            rows[t * 8 + 7] -= rows[t * 8 + i] * rows[i];
        }
    }
    cu_block_sync();
    out[t] = rows[t];
}
