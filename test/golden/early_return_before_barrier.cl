// The kernels of "early_return_before_barrier.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "early_return_before_barrier.cl.h"

enum { BLOCK = 128 };

CU_MOST_THREADS(1024)
__kernel void reverse_blocks(
    __global const int *in CU_OFFSET(in),
    __global int *out CU_OFFSET(out),
    int n) {
    CU_REBASE(in); CU_REBASE(out);
    cu_pocl_start();
    __local int tile[128];
    int skip = 0; // while not 0, the thread only attends waits, until the place with that number
    int t = (uint)get_local_id(0);
    int start = (uint)get_group_id(0) * BLOCK;
    if (start + t >= n) {
        skip = 1;
    }
    if (!skip) {
        tile[t] = in[start + t];
    }
    cu_block_sync_if(!skip);
    if (!skip) {
        out[start + t] = tile[min(BLOCK, n - start) - 1 - t];
    }
}

CU_MOST_THREADS(1024) CU_WARPS
__kernel void summarise(
    __global const int *in CU_OFFSET(in),
    __global int *sums CU_OFFSET(sums),
    __global int *odds CU_OFFSET(odds),
    int n,
    CU_SCRATCH ulong *cu_scratch) {
    CU_REBASE(in); CU_REBASE(sums); CU_REBASE(odds);
    cu_pocl_start();
    __local int tile[128];
    CU_FIND_SCRATCH(cu_scratch);
    int skip = 0; // while not 0, the thread only attends waits, until the place with that number
    int t = (uint)get_local_id(0);
    int i = (uint)get_group_id(0) * BLOCK + t;
    tile[t] = i < n ? in[i] : 0;
    int operand = tile[t] & 1;
    int odd = cu_block_count(cu_scratch, true, operand);
    if (t < 64) {
        tile[t] += tile[t + 64];
    }
    cu_block_sync();
    if (t >= 32) {
        skip = 1;
    }
    if (cu_warp_attends(!skip)) {
        __local volatile int *shared = tile;
        for (int d = 32; d > 0; d /= 2) {
            int sum = 0;
            if (!skip) {
                sum = shared[t] + shared[t + d];
            }
            cu_warp_sync(!skip, (ulong)~(uint)0);
            if (!skip) {
                shared[t] = sum;
            }
            cu_warp_sync(!skip, (ulong)~(uint)0);
        }
        if (!skip) {
            if (t == 0) {
                sums[(uint)get_group_id(0)] = shared[0];
                odds[(uint)get_group_id(0)] = odd;
            }
        }
    }
}
