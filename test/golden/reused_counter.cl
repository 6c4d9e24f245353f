// The kernels of "reused_counter.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "reused_counter.cl.h"

CU_MOST_THREADS(1024)
__kernel void sum_rows(__global const int *in CU_OFFSET(in), __global int *out CU_OFFSET(out), int n) {
    CU_REBASE(in); CU_REBASE(out);
    cu_pocl_start();
    __local int sums[32];
    // A comment on the counter changes nothing.
    int t = (uint)get_local_id(0);
    sums[t] = 0;
    for (int i = cu_global_id(0); i < n; i += (uint)get_global_size(0)) {
        sums[t] += in[i];
    }
    cu_block_sync();
    for (int i = (uint)get_local_size(0) / 2; i > 0; i /= 2) {
        if (t < i) {
            sums[t] += sums[t + i];
        }
        cu_block_sync();
    }
    cu_pocl_join();
    if (t == 0) {
        atomic_add(out, sums[0]);
    }
}
