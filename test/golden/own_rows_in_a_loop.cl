// The kernels of "own_rows_in_a_loop.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime

// With no shared virtual memory, a pointer arrives as a buffer and an offset.
#ifdef CU2PORT_OFFSETS
#define CU_OFFSET(p) , ulong cu_offset_##p
#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)
#else
#define CU_OFFSET(p)
#define CU_REBASE(p)
#endif

// AMD's compiler allows a block 256 threads, unless it is told more.
#ifdef __AMDGCN__
#define CU_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU_MOST_THREADS(threads)
#endif

#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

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
#define cu_pocl_omits(pragma)
#undef cu_block_sync
#define cu_block_sync() (barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE), \
                         barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#else
#define cu_pocl_start()
#define cu_pocl_join() (void)0
#define cu_pocl_if if
#define cu_pocl_uneven
#define cu_pocl_hide(n) (n)
#define cu_pocl_nested
#define cu_pocl_omits(pragma) _Pragma(pragma)
#endif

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
