// What every target spells alike. lib/opencl/print/helpers.c describes the form of these files.

//@ CU_MOST_THREADS
// AMD's compiler allows a block 256 threads, unless it is told more.
#ifdef __AMDGCN__
#define CU_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU_MOST_THREADS(threads)
#endif

//@ CU_WARP_CALL
// Intel's compiler for CPUs mixes up lanes' structs in a function with sub-group operations that it does not inline.
#ifdef CU_TARGET_SUBGROUPS
#define CU_WARP_CALL __attribute__((always_inline))
#else
#define CU_WARP_CALL
#endif

//@ cu_global_id
// In 32 bits, as in CUDA. A CPU's compiler does better with OpenCL's own functions.
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__) || defined(__AMDGCN__)
#define cu_global_id(axis) ((uint)get_group_id(axis) * (uint)get_local_size(axis) + (uint)get_local_id(axis))
#else
#define cu_global_id(axis) (uint)get_global_id(axis)
#endif

//@ CU_SCRATCH CU_SCRATCH_FENCE CU_FIND_SCRATCH
// Where threads meet. It is global memory if the kernel leaves no room in local; NVIDIA's row needs none.
#if defined(CU_GLOBAL_SCRATCH) || defined(CU_TARGET_NVIDIA)
#define CU_SCRATCH __global
#define CU_SCRATCH_FENCE CLK_GLOBAL_MEM_FENCE
#else
#define CU_SCRATCH __local
#define CU_SCRATCH_FENCE CLK_LOCAL_MEM_FENCE
#endif
#ifdef CU_GLOBAL_SCRATCH // the first word tells how many each block has
#define CU_FIND_SCRATCH(p) p += *p * (1 + (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0))
#else
#define CU_FIND_SCRATCH(p)
#endif

//@ CU_PADDED
// A member of so many bytes, also where pointers to shared and private memory have only four.
#define CU_PADDED(bytes, member) union { member; ulong CU_ROOM(__LINE__)[bytes / 8]; }
#define CU_ROOM(line) CU_ROOM_AT(line)
#define CU_ROOM_AT(line) cu_room_##line

//@ cu_rank
static uint cu_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

//@ cu_threads
static uint cu_threads(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ cu_block_sync
#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//@ cu_block_fence
#define cu_block_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//@ cu_fence cu_system_fence
// mem_fence reaches only the block, and OpenCL C 1.2 has no wider one.
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define cu_fence() __asm__ volatile("membar.gl;" ::: "memory")
#define cu_system_fence() __asm__ volatile("membar.sys;" ::: "memory")
#elif defined(__AMDGCN__)
#define cu_fence() __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent")
#define cu_system_fence() __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "")
#elif defined(__x86_64__) || defined(__aarch64__)
#define cu_fence() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#define cu_system_fence cu_fence
#elif __OPENCL_VERSION__ >= 200 && (defined(__SPIR__) || defined(__SPIRV__) || defined(cl_intel_subgroups))
__attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);
#define cu_fence() __spirv_MemoryBarrier(1, 0x310) // in one order, for local and global memory
#define cu_system_fence() __spirv_MemoryBarrier(0, 0x310)
#else
#define cu_fence cu_block_fence
#define cu_system_fence cu_block_fence
#endif

//@ CU_AT CU_UP CU_DOWN CU_ACROSS
enum { CU_AT, CU_UP, CU_DOWN, CU_ACROSS };

//@ CU_ADD CU_MIN CU_MAX CU_AND CU_OR CU_XOR
enum { CU_ADD, CU_MIN, CU_MAX, CU_AND, CU_OR, CU_XOR };

//@ cu_fold
static uint cu_fold(int kind, uint a, uint b) {
    return kind == CU_ADD ? a + b : kind == CU_MIN ? min(a, b) : kind == CU_MAX ? max(a, b)
         : kind == CU_AND ? a & b : kind == CU_OR ? a | b : a ^ b;
}

//@ cu_untag
// A pointer that may be in any address space is a number, with the space in its top two bits.
#define cu_untag(number) ((number) << 2 >> 2)

//@ CU_TAGS
// On AMD's GPUs, the first byte of a space may have the address 0, and null another.
#define CU_TAGS(space, tag) \
    ulong cu_tag_##space(const volatile __##space void *p) { return p ? (size_t)p | tag << 62 : 0; } \
    __##space void *cu_untag_##space(ulong n) { return n ? (__##space void *)(size_t)cu_untag(n) : (__##space void *)0; }

//@ cu_tag_local cu_untag_local
CU_TAGS(local, 1UL)

//@ cu_tag_private cu_untag_private
#ifdef __SPIR__ // Intel's compiler for CPUs interleaves lanes' arrays if it can see all that is done with an address
__attribute__((noinline))
#endif
CU_TAGS(private, 2UL)

//@ cu_tag_constant cu_untag_constant
CU_TAGS(constant, 3UL)

//@ cu_address_of
#define cu_address_of(pointer) ((ulong)(size_t)(pointer))

//@ cu_shared_at
#define cu_shared_at(any_shared, address) ((__local char *)(size_t)(address))

//@ cu_fault
static void cu_fault(__global uint *context, int error) {
    atomic_cmpxchg(context, 0, error);
}

//@ cu_await_blocks
// A block that has failed will never come.
static void cu_await_blocks(__global uint *context, __global uint *generation, uint current) {
    while (atomic_or(generation, 0) == current && !atomic_or(context, 0)) {
    }
}

//@ cu_print_record
// Makes room for a line that the host will format. Returns where its arguments go, or 0.
static __global ulong *cu_print_record(__global uint *context, uint text_size, uint arguments, uint stream) {
    uint size = (8 + 8 * arguments + text_size + 7) & ~7u, capacity = context[2];
    uint start = atomic_or(context + 1, 0) < capacity ? atomic_add(context + 1, size) : capacity;
    __global uint *record = context + 32 + start / 4;
    if (start + size > capacity) {
        if (start < capacity)
            record[0] = 0;
        atomic_inc(context + 3);
        return 0;
    }
    record[0] = size;
    record[1] = arguments | stream << 16;
    return (__global ulong *)(record + 2);
}

//@ cu_double_bits
// The bits of (double)value, for devices that have no doubles.
static ulong cu_double_bits(float value) {
    ulong sign = (ulong)(as_uint(value) >> 31) << 63, rest = as_uint(value) & 0x7fffffff;
    if (rest == 0)
        return sign;
    if (rest >= 0x7f800000)
        return sign | 0x7ffUL << 52 | rest << 29;
    ulong shift = rest < 0x800000 ? clz((uint)rest) - 8 : 0;
    return sign | ((rest << shift << 29) + ((896 - shift) << 52));
}
