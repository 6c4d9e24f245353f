// The kernels of "helper_across_address_spaces.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime

// With no shared virtual memory, a pointer arrives as a buffer and an offset.
#ifdef CU2PORT_OFFSETS
#define CU_OFFSET(p) , ulong cu_offset_##p
#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)
#else
#define CU_OFFSET(p)
#define CU_REBASE(p)
#endif

// The program reaches bytes of other types through these.
typedef int __attribute__((may_alias)) cu_any_int;

// AMD's compiler allows a block 256 threads, unless it is told more.
#ifdef __AMDGCN__
#define CU_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU_MOST_THREADS(threads)
#endif

#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// A pointer that may be in any address space is a number, with the space in its top two bits.
#define cu_untag(number) ((number) << 2 >> 2)

// On AMD's GPUs, the first byte of a space may have the address 0, and null another.
#define CU_TAGS(space, tag) \
    ulong cu_tag_##space(const volatile __##space void *p) { return p ? (size_t)p | tag << 62 : 0; } \
    __##space void *cu_untag_##space(ulong n) { return n ? (__##space void *)(size_t)cu_untag(n) : (__##space void *)0; }

CU_TAGS(local, 1UL)

#ifdef __SPIR__ // Intel's compiler for CPUs interleaves lanes' arrays if it can see all that is done with an address
__attribute__((noinline))
#endif
CU_TAGS(private, 2UL)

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

enum { N = 32 };

void store_local(__local int *p, int value) {
    *p = value;
}

static void store_private(int *p, int value) {
    *p = value;
}

static int digest_global(__global const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (__global const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

int digest_local(__local const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (__local const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

static int digest_private(const int *p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (const int *end = p + n; p != end; ++p) {
        sum = 2 * sum + *p;
    }
    return sum;
}

static void store_global(__global int *p, int value) {
    *p = value;
}

static int cu_load_int(ulong address) {
    if (address >> 62 >= 3UL) {
        return *(__constant cu_any_int *)cu_untag(address);
    }
    if (address >> 62 >= 2UL) {
        return *(cu_any_int *)cu_untag(address);
    }
    if (address >> 62 >= 1UL) {
        return *(__local cu_any_int *)cu_untag(address);
    }
    return *(__global cu_any_int *)address;
}

static int digest_generic(ulong p, int n) {
    int sum = 0;
    cu_pocl_uneven
    for (ulong end = p + (ulong)n * 4UL; p != end; p += 4UL) {
        sum = 2 * sum + cu_load_int(p);
    }
    return sum;
}

ulong choose(bool first, __local int *a, __global int *b) {
    return first ? cu_tag_local(a) : (ulong)b;
}

static int cu_store_int(ulong address, int value) {
    if (address >> 62 >= 2UL) {
        return *(cu_any_int *)cu_untag(address) = value;
    }
    if (address >> 62 >= 1UL) {
        return *(__local cu_any_int *)cu_untag(address) = value;
    }
    return *(__global cu_any_int *)address = value;
}

CU_MOST_THREADS(1024)
__kernel void gather(
    __global int *data CU_OFFSET(data),
    __global int *out CU_OFFSET(out),
    int parity,
    __global int *weights CU_OFFSET(weights)) {
    CU_REBASE(data); CU_REBASE(out); CU_REBASE(weights);
    cu_pocl_start();
    __local int tile[32];
    int i = (uint)get_local_id(0);
    int own[4];
    store_local(&tile[i], 1000 + i);
    for (int k = 0; k < 4; k++) {
        store_private(own + k, i * k);
    }
    cu_block_sync();
    store_global(&out[i], digest_global(data + i / 2, 4) + digest_local(tile + i / 4, 4) + digest_global(weights, 4) + digest_private(own, 4));
    ulong sources[4] = {(ulong)(__global const int *)data, cu_tag_local((__local const int *)tile), (ulong)(__global const int *)weights, cu_tag_private((const int *)own)};
    out[N + i] = digest_generic(sources[(i + parity) % 4], 3);
    cu_block_sync();
    ulong target = choose(i % 2 == parity, tile, data);
    cu_store_int(target + (ulong)i * 4UL, -1);
    cu_block_sync();
    out[2 * N + i] = tile[i];
}
