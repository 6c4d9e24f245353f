// NVIDIA from compute capability 7.0, whose lanes make progress by themselves. Each wait is the instruction
// that nvcc would give, and an idle thread attends none. So the compiler undoes predication and stepping.

//@ CU_WARPS
#define CU_WARPS

//@ cu_lane_id
static uint cu_lane_id(void) {
    uint lane;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

//@ cu_members
static uint cu_members(ulong mask) {
    uint lanes = mask;
    if (!lanes)
        __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
}

//@ cu_block_sync_if
static void cu_block_sync_if(bool runs) {
    if (runs)
        __asm__ volatile("barrier.sync 0;" ::: "memory");
}

//@ cu_block_count
static int cu_block_count(CU_SCRATCH ulong *scratch, bool runs, int predicate) {
    int count = 0;
    if (runs)
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
                         : "=r"(count) : "r"(predicate) : "memory");
    return count;
}

//@ cu_block_any
#define cu_block_any(scratch, runs) (runs)

//@ cu_warp_any
#define cu_warp_any(scratch, runs) (runs)

//@ cu_warp_attends
#define cu_warp_attends(runs) (runs)

//@ cu_warp_agreed
#define cu_warp_agreed(scratch, runs, context, error, test) (test)

//@ cu_warp_sync
static void cu_warp_sync(bool runs, ulong mask) {
    if (runs)
        __asm__ volatile("bar.warp.sync %0;" :: "r"(cu_members(mask)) : "memory");
}

//@ cu_warp_ballot
static ulong cu_warp_ballot(CU_SCRATCH ulong *scratch, bool runs, ulong mask, int predicate) {
    uint votes = 0;
    if (runs)
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                         : "=r"(votes) : "r"(predicate), "r"(cu_members(mask)));
    return votes;
}

//@ cu_warp_shuffle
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

//@ cu_warp_match
static ulong cu_warp_match(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits) {
    if (runs)
        __asm__ volatile("match.any.sync.b32 %0, %0, %1;" : "+r"(bits) : "r"(cu_members(mask)));
    return bits;
}

//@ cu_warp_reduce
#define CU_REDUX(kind) __asm__ volatile("redux.sync." kind " %0, %0, %1;" : "+r"(bits) : "r"(cu_members(mask)))
static uint cu_warp_reduce(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind) {
#if CU_TARGET_NVIDIA >= 80
    if (runs && kind == CU_ADD) CU_REDUX("add.u32");
    if (runs && kind == CU_MIN) CU_REDUX("min.u32");
    if (runs && kind == CU_MAX) CU_REDUX("max.u32");
    if (runs && kind == CU_AND) CU_REDUX("and.b32");
    if (runs && kind == CU_OR) CU_REDUX("or.b32");
    if (runs && kind == CU_XOR) CU_REDUX("xor.b32");
    return bits;
#else
    uint total = bits, lanes = cu_warp_ballot(scratch, runs, mask, 1);
    for (uint lane = 0; lane < 32; lane++) {
        uint theirs = cu_warp_shuffle(scratch, runs, lanes, bits, CU_AT, lane, 32);
        if (lanes >> lane & 1 && lane != cu_lane_id())
            total = cu_fold(kind, total, theirs);
    }
    return total;
#endif
}

//@ CU_STEPPED
// No thread has to make way for another, so each runs to its end in its first turn.
#define CU_STEPPED __attribute__((always_inline))
#define cu_step_local_id(where, axis) get_local_id(axis)
#define cu_step_local_size(where, axis) get_local_size(axis)
#define cu_step_group_id(where, axis) get_group_id(axis)
#define cu_step_num_groups(where, axis) get_num_groups(axis)
#define cu_step_lane_id(where) cu_lane_id()
#define CU_THREADS_EACH 1
#define cu_threads_each() 1
#define cu_step_locate(where, own) (void)0
#define cu_step_start(scratch, runs) (void)0
#define cu_step_begins(where, scratch) true
#define cu_step_exits(where, scratch) (void)0
#define cu_step_round(scratch, runs, context, error) false
#define cu_step_meets(where, scratch, place, mask, bits) false
#define cu_step_arrives(where, scratch, predicate) false
#define cu_step_yields(where, scratch, context) ({ if (*(volatile __global uint *)context) __asm__ volatile("exit;"); false; })

//@ cu_met_barrier
#define cu_met_barrier(where, scratch) cu_block_sync_if(true)

//@ cu_met_count
#define cu_met_count(where, scratch, predicate) cu_block_count(scratch, true, predicate)

//@ cu_met_sync
#define cu_met_sync(where, scratch, mask) cu_warp_sync(true, mask)

//@ cu_met_ballot
#define cu_met_ballot(where, scratch, mask, predicate) cu_warp_ballot(scratch, true, mask, predicate)

//@ cu_met_shuffle
#define cu_met_shuffle(where, scratch, mask, bits, kind, operand, width) \
    cu_warp_shuffle(scratch, true, mask, bits, kind, operand, width)

//@ cu_met_match
#define cu_met_match(where, scratch, mask, bits) cu_warp_match(scratch, true, mask, bits)

//@ cu_met_reduce
#define cu_met_reduce(where, scratch, mask, bits, kind) cu_warp_reduce(scratch, true, mask, bits, kind)
