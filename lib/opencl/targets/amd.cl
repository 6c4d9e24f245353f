// AMD's wavefronts. One of 64 lanes holds two warps of 32, which may take different paths.

//@ CU_WARPS
#define CU_WARPS

//@ cu_wave_lane
#define cu_wave_lane() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))

//@ cu_lane_id
#define cu_lane_id() (cu_wave_lane() % CU_WARP_SIZE)

//@ cu_warp_any
#define cu_warp_any(scratch, runs) (runs)

//@ cu_warp_attends
#define cu_warp_attends(runs) (runs)

//@ cu_warp_sync
static void cu_warp_sync(bool runs, ulong mask) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

//@ cu_vote
static ulong cu_vote(bool holds) {
    ulong votes = __builtin_amdgcn_uicmp(holds, 0, 33); // not equal
    return CU_WARP_SIZE == 64 ? votes : (uint)(votes >> (cu_wave_lane() & 32));
}

//@ cu_read_lane
#define cu_read_lane(bits, lane) \
    (uint)__builtin_amdgcn_ds_bpermute(((cu_wave_lane() & -CU_WARP_SIZE) | (lane)) * 4, bits)
