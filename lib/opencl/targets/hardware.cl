// For the targets that give cu_vote and cu_read_lane. A lane that takes no part reads as zero.

//@ cu_warp_ballot
#define cu_warp_ballot(scratch, runs, mask, predicate) (cu_vote((runs) & ((predicate) != 0)) & ((mask) ? (mask) : ~0UL))

//@ cu_warp_shuffle
static uint cu_warp_shuffle(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind, uint operand,
                            int width) {
    return cu_read_lane(runs ? bits : 0, cu_source_lane(cu_lane_id(), kind, operand, width) % CU_WARP_SIZE);
}

//@ cu_warp_match
// The lanes vote on each bit in turn.
static ulong cu_warp_match(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits) {
    ulong same = cu_warp_ballot(scratch, runs, mask, 1);
    for (uint bit = 0; bit < 32; bit++)
        same &= cu_vote(bits >> bit & 1) ^ (bits >> bit & 1 ? 0 : ~0UL);
    return same;
}

//@ cu_warp_reduce
// Each lane takes in the total of ever more of those after it, so that the first ends with that of all.
static uint cu_warp_reduce(CU_SCRATCH ulong *scratch, bool runs, ulong mask, uint bits, int kind) {
    ulong lanes = cu_warp_ballot(scratch, runs, mask, 1), later = lanes & ~1UL << cu_lane_id();
    uint next = later ? 63 - clz(later & -later) : CU_WARP_SIZE;
    for (uint reach = 1; reach < CU_WARP_SIZE; reach *= 2) {
        uint theirs = cu_read_lane(bits, next % CU_WARP_SIZE), beyond = cu_read_lane(next, next % CU_WARP_SIZE);
        bits = next < CU_WARP_SIZE ? cu_fold(kind, bits, theirs) : bits;
        next = next < CU_WARP_SIZE ? beyond : next;
    }
    return cu_read_lane(bits, (63 - clz(lanes & -lanes)) % CU_WARP_SIZE);
}

//@ cu_warp_agreed
static bool cu_warp_agreed(CU_SCRATCH ulong *scratch, bool runs, __global uint *context, int error, bool test) {
    ulong yes = cu_vote(runs & test), no = cu_vote(runs & !test);
    if (yes && no)
        cu_fault(context, error);
    return test;
}
