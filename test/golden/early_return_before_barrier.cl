// The kernels of "early_return_before_barrier.cu" in OpenCL C 1.2, translated by cu2port.

// With no shared virtual memory, a pointer arrives as a buffer and an offset.
#ifdef CU2PORT_OFFSETS
#define CU_OFFSET(p) , ulong cu_offset_##p
#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)
#else
#define CU_OFFSET(p)
#define CU_REBASE(p)
#endif

static uint cu_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

// These marks keep PoCL's compiler from faults that it has with barriers. Other compilers need none.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__SPIR__) && !defined(__NVPTX__)
#define cu_pocl_start() \
    if (get_local_id(0) > 65535) __asm__ volatile(""); else if (get_local_id(1) > 65535) __asm__ volatile(" ")
#define cu_pocl_join() \
    ({ barrier(CLK_LOCAL_MEM_FENCE); __asm__ volatile("" :: "i"(__COUNTER__)); barrier(CLK_LOCAL_MEM_FENCE); })
#define cu_pocl_if(test) for (bool cu_once = (test); cu_pocl_join(), cu_once; cu_once = false)
#define cu_pocl_uneven if (get_local_size(2) < 65536)
#define cu_pocl_hide(n) \
    ((n) ^ ({ int cu_zero = 0; __asm__("" : "+r"(cu_zero) : "i"(__COUNTER__)); cu_zero; }))
#define cu_pocl_nested for (int cu_turn = cu_pocl_hide(0); cu_pocl_join(), cu_turn < 1; cu_turn++)
#define cu_pocl_twice(wait) (wait, wait)
#define cu_pocl_omits(pragma)
#else
#define cu_pocl_start()
#define cu_pocl_join() (void)0
#define cu_pocl_if if
#define cu_pocl_uneven
#define cu_pocl_hide(n) (n)
#define cu_pocl_nested
#define cu_pocl_twice(wait) wait
#define cu_pocl_omits(pragma) _Pragma(pragma)
#endif

#define cu_block_sync() cu_pocl_twice(barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))

// OpenCL has no warps, so the whole block waits.
#define cu_warp_sync() cu_pocl_twice(barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))

static int cu_block_count(__local ulong *scratch, int predicate) {
    volatile __local int *count = (volatile __local int *)scratch;
    if (cu_rank() == 0)
        *count = 0;
    cu_block_sync();
    atomic_add(count, predicate != 0);
    cu_block_sync();
    int result = *count;
    cu_block_sync();
    return result;
}

enum { BLOCK = 128 };

__kernel void reverse_blocks(
    __global const int *in CU_OFFSET(in),
    __global int *out CU_OFFSET(out),
    int n) {
    CU_REBASE(in); CU_REBASE(out);
    __local int tile[128];
    cu_pocl_start();
    int skip = 0; // while not 0, the thread only attends barriers, until the place with that number
    int t = (uint)get_local_id(0);
    int start = (uint)get_group_id(0) * BLOCK;
    if (start + t >= n) {
        skip = 1;
    }
    if (!skip) {
        tile[t] = in[start + t];
    }
    cu_block_sync();
    if (!skip) {
        out[start + t] = tile[min(BLOCK, n - start) - 1 - t];
    }
}

__kernel void summarise(
    __global const int *in CU_OFFSET(in),
    __global int *sums CU_OFFSET(sums),
    __global int *odds CU_OFFSET(odds),
    int n,
    __local ulong *cu_scratch) {
    CU_REBASE(in); CU_REBASE(sums); CU_REBASE(odds);
    __local int tile[128];
    cu_pocl_start();
    int skip = 0; // while not 0, the thread only attends barriers, until the place with that number
    int t = (uint)get_local_id(0);
    int i = (uint)get_group_id(0) * BLOCK + t;
    tile[t] = i < n ? in[i] : 0;
    int odd = cu_block_count(cu_scratch, tile[t] & 1);
    if (t < 64) {
        tile[t] += tile[t + 64];
    }
    cu_block_sync();
    if (t >= 32) {
        skip = 1;
    }
    __local volatile int *shared = tile;
    for (int d = 32; d > 0; d /= 2) {
        int sum = 0;
        if (!skip) {
            sum = shared[t] + shared[t + d];
        }
        cu_warp_sync();
        int stored = 0;
        if (!skip) {
            stored = sum;
        }
        cu_warp_sync();
        if (!skip) {
            shared[t] = stored;
        }
        cu_warp_sync();
    }
    if (!skip) {
        if (t == 0) {
            sums[(uint)get_group_id(0)] = shared[0];
            odds[(uint)get_group_id(0)] = odd;
        }
    }
}
