// Any other device. Lanes meet in local memory, between barriers of the whole block. A lane that takes no
// part reads as zero. After 64 bytes of the block's, the scratch memory holds a byte for each thread and then
// a word for each.

//@ CU_WARPS
#define CU_WARPS

//@ cu_lane_id
#define cu_lane_id() (cu_rank() % CU_WARP_SIZE)

//@ cu_warp_any
#define cu_warp_any cu_block_any

//@ cu_warp_attends
#define cu_warp_attends(runs) true

//@ cu_warp_sync
#define cu_warp_sync(runs, mask) cu_block_sync()

//@ cu_words cu_warp_words
#define cu_words(scratch) ((CU_SCRATCH uint *)(scratch + 8 + (cu_threads() + 63) / 64 * 8))
#define cu_warp_words(scratch) (cu_words(scratch) + (cu_rank() & -CU_WARP_SIZE))

//@ cu_votes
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

//@ cu_warp_ballot
static ulong cu_warp_ballot(CU_SCRATCH ulong *scratch, bool runs, ulong mask, int predicate) {
    cu_cast_vote(scratch, runs & (predicate != 0));
    ulong votes = cu_votes(scratch, mask, 0);
    cu_block_sync();
    return votes;
}

//@ cu_warp_shuffle
static uint cu_warp_shuffle(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind, uint operand,
                            int width) {
    cu_words(scratch)[cu_rank()] = runs ? bits : 0;
    cu_block_sync();
    uint source = (cu_rank() & -CU_WARP_SIZE) + cu_source_lane(cu_lane_id(), kind, operand, width) % CU_WARP_SIZE;
    bits = cu_words(scratch)[source] & -(uint)(source < cu_threads());
    cu_block_sync();
    return bits;
}

//@ cu_warp_match
static ulong cu_warp_match(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits) {
    cu_words(scratch)[cu_rank()] = bits;
    cu_cast_vote(scratch, runs);
    ulong same = 0;
    #pragma unroll
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++)
        same |= (ulong)(cu_warp_words(scratch)[lane] == bits) << lane;
    same &= cu_votes(scratch, mask, 0);
    cu_block_sync();
    return same;
}

//@ cu_warp_reduce
static uint cu_warp_reduce(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind) {
    cu_words(scratch)[cu_rank()] = bits;
    cu_cast_vote(scratch, runs);
    ulong others = cu_votes(scratch, mask, 0) & ~(1UL << cu_lane_id());
    #pragma unroll
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++)
        bits = select(bits, cu_fold(kind, bits, cu_warp_words(scratch)[lane]), (uint)(others >> lane & 1));
    cu_block_sync();
    return bits;
}

//@ cu_warp_agreed
static bool cu_warp_agreed(CU_SCRATCH ulong *scratch, bool runs, __global uint *context, int error, bool test) {
    cu_cast_vote(scratch, runs << test);
    if (cu_votes(scratch, 0, 0) && cu_votes(scratch, 0, 1))
        cu_fault(context, error);
    cu_block_sync();
    return test;
}
