// runtime/core/target.c launches this.

//@ CU_WARPS
// The runtime uses the device's own warps only if they pass this.
CU_WARPS __kernel void cu_probe(__global int *is_right) {
    uint rank = cu_rank(), warp = rank / CU_WARP_SIZE;
    uint theirs = cu_warp_shuffle(0, true, ~0UL, rank, CU_ACROSS, 21, CU_WARP_SIZE);
    ulong votes = cu_warp_ballot(0, true, ~0UL, rank % CU_WARP_SIZE == 20 + warp);
    is_right[rank] = theirs == (rank ^ 21) && votes == 1UL << (20 + warp) && cu_lane_id() == rank % CU_WARP_SIZE;
}
