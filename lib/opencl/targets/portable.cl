// For the targets whose lanes cannot wait by themselves. There an idle thread attends every barrier.

//@ cu_block_sync_if
#define cu_block_sync_if(runs) cu_block_sync()

//@ cu_block_count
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

//@ cu_block_any
static bool cu_block_any(CU_SCRATCH ulong *scratch, bool runs) {
    volatile CU_SCRATCH int *found = (volatile CU_SCRATCH int *)scratch;
    if (cu_rank() == 0)
        *found = 0;
    barrier(CU_SCRATCH_FENCE);
    found[!runs] = 1;
    barrier(CU_SCRATCH_FENCE);
    bool result = *found;
    barrier(CU_SCRATCH_FENCE);
    return result;
}

//@ cu_source_lane
// The lane that a shuffle reads, in a warp cut into segments of `width` lanes.
static uint cu_source_lane(uint lane, int kind, uint operand, uint width) {
    uint within = lane & (width - 1), distance = operand % CU_WARP_SIZE;
    return kind == CU_AT ? lane - within + (operand & (width - 1))
         : kind == CU_UP ? (within >= distance ? lane - distance : lane)
         : kind == CU_DOWN ? (within + distance < width ? lane + distance : lane)
         : (lane ^ distance) <= (lane | (width - 1)) ? lane ^ distance : lane;
}
