// Sub-groups of CU_TARGET_SUBGROUPS lanes: one warp, or two. OpenCL wants the whole sub-group at its
// functions, so an idle lane attends them while any other runs.

//@ CU_WARPS
#define CU_WARPS __attribute__((intel_reqd_sub_group_size(CU_TARGET_SUBGROUPS)))

//@ cu_lane_id
#define cu_lane_id() (cu_rank() % CU_WARP_SIZE)

//@ cu_warp_any
#define cu_warp_any(scratch, runs) (sub_group_any(runs) != 0)

//@ cu_warp_attends
#define cu_warp_attends(runs) (sub_group_any(runs) != 0)

//@ cu_warp_sync
#define cu_warp_sync(runs, mask) sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//@ cu_vote
// A sum, since Intel's compiler for CPUs aborts on sub_group_ballot where it does not vectorize.
static ulong cu_vote(bool holds) {
#if CU_TARGET_SUBGROUPS == 32
    return sub_group_reduce_add((uint)holds << get_sub_group_local_id());
#else
    ulong votes = sub_group_reduce_add((ulong)holds << get_sub_group_local_id());
    return CU_WARP_SIZE == 64 ? votes : (uint)(votes >> (get_sub_group_local_id() & 32));
#endif
}

//@ cu_read_lane
static uint cu_read_lane(uint bits, uint lane) {
    uint own = get_sub_group_local_id(), source = (own & -CU_WARP_SIZE) | lane;
    bool exists = cu_rank() - own + source < cu_threads();
    uint theirs = intel_sub_group_shuffle(bits, exists ? source : own);
    return exists ? theirs : 0;
}
