// The kernels of "early_return_before_barrier.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime

// With no shared virtual memory, a pointer arrives as a buffer and an offset.
#ifdef CU2PORT_OFFSETS
#define CU_OFFSET(p) , ulong cu_offset_##p
#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)
#else
#define CU_OFFSET(p)
#define CU_REBASE(p)
#endif

// The runtime names the kind of device. Without it, the compiler's macros do.
#define CU_WARP_SIZE 32
#if defined(CU_TARGET_NVIDIA) || defined(CU_TARGET_AMD) || defined(CU_TARGET_SUBGROUPS) || defined(CU_TARGET_EMULATED)
#elif (defined(__NV_CL_C_VERSION) || defined(__NVPTX__)) && CU_WARP_SIZE == 32
#define CU_TARGET_NVIDIA 70
#elif defined(__AMDGCN__) && CU_WARP_SIZE == 32
#define CU_TARGET_AMD 1
#elif 1
#define CU_TARGET_EMULATED 1
#endif

// AMD's compiler allows a block 256 threads, unless it is told more.
#ifdef __AMDGCN__
#define CU_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU_MOST_THREADS(threads)
#endif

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

static uint cu_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

static uint cu_threads(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

enum { CU_AT, CU_UP, CU_DOWN, CU_ACROSS };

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

#if !defined(CU_TARGET_NVIDIA)
#define cu_block_sync_if(runs) cu_block_sync()
static int cu_block_count(CU_SCRATCH ulong *scratch, bool runs, int predicate) {
    volatile CU_SCRATCH int *count = (volatile CU_SCRATCH int *)scratch;
    if (cu_rank() == 0)
        *count = 0;
    cu_block_sync();
    atomic_add(count, runs & (predicate != 0));
    cu_block_sync();
    int result = *count;
    cu_block_sync();
    return result;
}
// The lane that a shuffle reads, in a warp cut into segments of `width` lanes.
static uint cu_source_lane(uint lane, int kind, uint operand, uint width) {
    uint within = lane & (width - 1), distance = operand % CU_WARP_SIZE;
    return kind == CU_AT ? lane - within + (operand & (width - 1))
         : kind == CU_UP ? (within >= distance ? lane - distance : lane)
         : kind == CU_DOWN ? (within + distance < width ? lane + distance : lane)
         : (lane ^ distance) <= (lane | (width - 1)) ? lane ^ distance : lane;
}
#endif

#if defined(CU_TARGET_NVIDIA)
#define CU_WARPS
static uint cu_lane_id(void) {
    uint lane;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
static uint cu_members(ulong mask) {
    uint lanes = mask;
    if (!lanes)
        __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
}
static void cu_block_sync_if(bool runs) {
    if (runs)
        __asm__ volatile("barrier.sync 0;" ::: "memory");
}
static int cu_block_count(CU_SCRATCH ulong *scratch, bool runs, int predicate) {
    int count = 0;
    if (runs)
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
                         : "=r"(count) : "r"(predicate) : "memory");
    return count;
}
#define cu_warp_attends(runs) (runs)
static void cu_warp_sync(bool runs, ulong mask) {
    if (runs)
        __asm__ volatile("bar.warp.sync %0;" :: "r"(cu_members(mask)) : "memory");
}
static ulong cu_warp_ballot(CU_SCRATCH ulong *scratch, bool runs, ulong mask, int predicate) {
    uint votes = 0;
    if (runs)
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                         : "=r"(votes) : "r"(predicate), "r"(cu_members(mask)));
    return votes;
}
#define CU_SHFL(kind, last) \
    __asm__ volatile("shfl.sync." kind ".b32 %0, %0, %1, %2, %3;" \
                     : "+r"(bits) : "r"(operand), "r"((32 - width) << 8 | last), "r"(cu_members(mask)))
static uint cu_warp_shuffle(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind, uint operand,
                            int width) {
    if (runs && kind == CU_AT) CU_SHFL("idx", 31);
    if (runs && kind == CU_UP) CU_SHFL("up", 0);
    if (runs && kind == CU_DOWN) CU_SHFL("down", 31);
    if (runs && kind == CU_ACROSS) CU_SHFL("bfly", 31);
    return bits;
}
#endif

#if defined(CU_TARGET_AMD)
#define CU_WARPS
#define cu_wave_lane() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define cu_lane_id() (cu_wave_lane() % CU_WARP_SIZE)
#define cu_warp_attends(runs) (runs)
static void cu_warp_sync(bool runs, ulong mask) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
static ulong cu_vote(bool holds) {
    ulong votes = __builtin_amdgcn_uicmp(holds, 0, 33); // not equal
    return CU_WARP_SIZE == 64 ? votes : (uint)(votes >> (cu_wave_lane() & 32));
}
#define cu_read_lane(bits, lane) \
    (uint)__builtin_amdgcn_ds_bpermute(((cu_wave_lane() & -CU_WARP_SIZE) | (lane)) * 4, bits)
#endif

#if defined(CU_TARGET_SUBGROUPS)
#define CU_WARPS __attribute__((intel_reqd_sub_group_size(CU_TARGET_SUBGROUPS)))
#define cu_lane_id() (cu_rank() % CU_WARP_SIZE)
#define cu_warp_attends(runs) (sub_group_any(runs) != 0)
#define cu_warp_sync(runs, mask) sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
// A sum, since Intel's compiler for CPUs aborts on sub_group_ballot where it does not vectorize.
static ulong cu_vote(bool holds) {
#if CU_TARGET_SUBGROUPS == 32
    return sub_group_reduce_add((uint)holds << get_sub_group_local_id());
#else
    ulong votes = sub_group_reduce_add((ulong)holds << get_sub_group_local_id());
    return CU_WARP_SIZE == 64 ? votes : (uint)(votes >> (get_sub_group_local_id() & 32));
#endif
}
static uint cu_read_lane(uint bits, uint lane) {
    uint own = get_sub_group_local_id(), source = (own & -CU_WARP_SIZE) | lane;
    bool exists = cu_rank() - own + source < cu_threads();
    uint theirs = intel_sub_group_shuffle(bits, exists ? source : own);
    return exists ? theirs : 0;
}
#endif

#if defined(CU_TARGET_EMULATED)
#define CU_WARPS
#define cu_lane_id() (cu_rank() % CU_WARP_SIZE)
#define cu_warp_attends(runs) true
#define cu_warp_sync(runs, mask) cu_block_sync()
#define cu_words(scratch) ((CU_SCRATCH uint *)(scratch + 8 + (cu_threads() + 63) / 64 * 8))
#define cu_warp_words(scratch) (cu_words(scratch) + (cu_rank() & -CU_WARP_SIZE))
// Waits for each thread's byte. A multiplication gathers one bit of eight bytes into eight bits.
static void cu_cast_vote(CU_SCRATCH ulong *scratch, uchar vote) {
    ((CU_SCRATCH uchar *)(scratch + 8))[cu_rank()] = vote;
    cu_block_sync();
}
static ulong cu_votes(CU_SCRATCH ulong *scratch, ulong mask, uint bit) {
    uint first = cu_rank() & -CU_WARP_SIZE, lanes = min(cu_threads() - first, (uint)CU_WARP_SIZE);
    ulong votes = 0;
    #pragma unroll
    for (uint i = 0; i < CU_WARP_SIZE / 8; i++)
        votes |= (scratch[8 + first / 8 + i] >> bit & 0x0101010101010101UL) * 0x0102040810204080UL >> 56 << 8 * i;
    return votes & (mask ? mask : ~0UL) & ~0UL >> (64 - lanes);
}
static ulong cu_warp_ballot(CU_SCRATCH ulong *scratch, bool runs, ulong mask, int predicate) {
    cu_cast_vote(scratch, runs & (predicate != 0));
    ulong votes = cu_votes(scratch, mask, 0);
    cu_block_sync();
    return votes;
}
static uint cu_warp_shuffle(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind, uint operand,
                            int width) {
    cu_words(scratch)[cu_rank()] = runs ? bits : 0;
    cu_block_sync();
    uint source = (cu_rank() & -CU_WARP_SIZE) + cu_source_lane(cu_lane_id(), kind, operand, width) % CU_WARP_SIZE;
    bits = cu_words(scratch)[source] & -(uint)(source < cu_threads());
    cu_block_sync();
    return bits;
}
#endif

#if defined(CU_TARGET_AMD) || defined(CU_TARGET_SUBGROUPS)
#define cu_warp_ballot(scratch, runs, mask, predicate) (cu_vote((runs) & ((predicate) != 0)) & ((mask) ? (mask) : ~0UL))
static uint cu_warp_shuffle(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind, uint operand,
                            int width) {
    return cu_read_lane(runs ? bits : 0, cu_source_lane(cu_lane_id(), kind, operand, width) % CU_WARP_SIZE);
}
#endif

#if !defined(CU_TARGET_EMULATED)
// The runtime uses the device's own warps only if they pass this.
CU_WARPS __kernel void cu_probe(__global int *is_right) {
    uint rank = cu_rank(), warp = rank / CU_WARP_SIZE;
    uint theirs = cu_warp_shuffle(0, true, ~0UL, rank, CU_ACROSS, 21, CU_WARP_SIZE);
    ulong votes = cu_warp_ballot(0, true, ~0UL, rank % CU_WARP_SIZE == 20 + warp);
    is_right[rank] = theirs == (rank ^ 21) && votes == 1UL << (20 + warp) && cu_lane_id() == rank % CU_WARP_SIZE;
}
#endif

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
