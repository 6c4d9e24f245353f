// Cooperative groups: grids, blocks, tiles and coalesced groups. The classes convert to thread_group instead
// of deriving from it, which keeps kernels that use them with the source importer.
#ifndef _COOPERATIVE_GROUPS_H_ // programs test for this name
#define _COOPERATIVE_GROUPS_H_

#ifndef __HIP__ // HIP output borrows this header
#include "cu2port/abi.h"
#include "cuda_runtime.h"
#endif

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))
#pragma GCC system_header

#include "cu2port/device/teams.h"

namespace cooperative_groups {

// A block, or some lanes of a warp.
class thread_group {
    cu2port::masked_team team; // no members: the whole block

  public:
    __device__ explicit thread_group(cu2port::lane_mask members) {
        team.members = members;
    }
    __device__ cu2port::lane_mask cu2port_lanes() const {
        return team.members;
    }

    __device__ unsigned long long num_threads() const {
        return team.members ? team.size() : cu2port::block_size();
    }
    __device__ unsigned long long size() const {
        return num_threads();
    }
    __device__ unsigned long long thread_rank() const {
        return team.members ? team.rank() : cu2port::thread_rank();
    }
    __device__ void sync() const {
        if (team.members)
            team.sync();
        else
            __syncthreads();
    }
};

struct thread_block {
    struct arrival_token {};

    __device__ static void sync() {
        __syncthreads();
    }
    __device__ static arrival_token barrier_arrive() {
        return arrival_token();
    }
    __device__ static void barrier_wait(arrival_token) {
        __syncthreads();
    }
    __device__ static unsigned thread_rank() {
        return cu2port::thread_rank();
    }
    __device__ static unsigned num_threads() {
        return cu2port::block_size();
    }
    __device__ static unsigned size() {
        return cu2port::block_size();
    }
    __device__ static dim3 group_index() {
        return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
    }
    __device__ static dim3 thread_index() {
        return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
    }
    __device__ static dim3 dim_threads() {
        return dim3(blockDim.x, blockDim.y, blockDim.z);
    }
    __device__ static dim3 group_dim() {
        return dim_threads();
    }
    __device__ operator thread_group() const {
        return thread_group(0);
    }
};

struct grid_group {
    struct arrival_token {};

    __device__ static bool is_valid() {
        return true;
    }
    __device__ static unsigned long long num_blocks() {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    __device__ static unsigned long long block_rank() {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __device__ static unsigned long long num_threads() {
        return num_blocks() * cu2port::block_size();
    }
    __device__ static unsigned long long size() {
        return num_threads();
    }
    __device__ static unsigned long long thread_rank() {
        return block_rank() * cu2port::block_size() + cu2port::thread_rank();
    }
    __device__ static dim3 block_index() {
        return thread_block::group_index();
    }
    __device__ static dim3 dim_blocks() {
        return dim3(gridDim.x, gridDim.y, gridDim.z);
    }
    __device__ static dim3 group_dim() {
        return dim_blocks();
    }
    __device__ static dim3 dim_threads() {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    __device__ static dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
    __device__ static arrival_token barrier_arrive() {
        return arrival_token();
    }
    __device__ static void barrier_wait(arrival_token) {
        sync();
    }

#ifdef __HIP__
    __device__ static void sync() {
        __ockl_grid_sync();
    }
#else
    // A cooperative launch has no more blocks than run at once, so one thread of each may spin.
    __device__ static void sync() {
        __threadfence();
        __syncthreads();
        if (cu2port::thread_rank() == 0 && num_blocks() > 1)
            meet_other_blocks();
        __syncthreads();
    }

  private:
    static constexpr size_t arrived_word = offsetof(cu2port_context, grid_arrived) / sizeof(unsigned);
    static constexpr size_t generation_word = offsetof(cu2port_context, grid_generation) / sizeof(unsigned);

    __device__ static void meet_other_blocks() {
        unsigned *arrived = cu2port::primitive::context() + arrived_word;
        unsigned *generation = cu2port::primitive::context() + generation_word;
        unsigned current = atomicOr(generation, 0u);
        if (atomicAdd(arrived, 1u) + 1 == num_blocks()) {
            atomicExch(arrived, 0u);
            atomicAdd(generation, 1u);
        }
        cu2port::primitive::await_blocks(cu2port::primitive::context(), generation, current);
        __threadfence();
    }
#endif
};

// What tiles and coalesced groups have in common. Each has a `team`, and `pack`, which turns lanes into
// ranks.
#define CU2PORT_GROUP_MEMBERS                                                                                \
    unsigned meta_rank, meta_size;                                                                           \
    __device__ unsigned meta_group_rank() const {                                                            \
        return meta_rank;                                                                                    \
    }                                                                                                        \
    __device__ unsigned meta_group_size() const {                                                            \
        return meta_size;                                                                                    \
    }                                                                                                        \
    template <class T> __device__ T shfl(T value, unsigned source) const {                                   \
        return cu2port::team_shuffle(team, value, source % team.size());                                     \
    }                                                                                                        \
    template <class T> __device__ T shfl_up(T value, unsigned delta) const {                                 \
        return cu2port::team_shuffle_up(team, value, delta);                                                 \
    }                                                                                                        \
    template <class T> __device__ T shfl_down(T value, unsigned delta) const {                               \
        return cu2port::team_shuffle_down(team, value, delta);                                               \
    }                                                                                                        \
    __device__ cu2port::lane_mask ballot(int predicate) const {                                              \
        return pack(__ballot_sync(team.lanes(), predicate));                                                 \
    }                                                                                                        \
    template <class T> __device__ cu2port::lane_mask match_any(T value) const {                              \
        return pack(__match_any_sync(team.lanes(), value));                                                  \
    }                                                                                                        \
    template <class T> __device__ cu2port::lane_mask match_all(T value, int &all_equal) const {              \
        return pack(__match_all_sync(team.lanes(), value, &all_equal));                                      \
    }

struct coalesced_group {
    cu2port::masked_team team;
    CU2PORT_GROUP_MEMBERS

    __device__ coalesced_group(cu2port::lane_mask members, unsigned rank_in_parent, unsigned siblings)
        : meta_rank(rank_in_parent), meta_size(siblings) {
        team.members = members;
    }
    __device__ void sync() const {
        team.sync();
    }
    __device__ unsigned thread_rank() const {
        return team.rank();
    }
    __device__ unsigned num_threads() const {
        return team.size();
    }
    __device__ unsigned size() const {
        return team.size();
    }
    __device__ int any(int predicate) const {
        return __any_sync(team.members, predicate);
    }
    __device__ int all(int predicate) const {
        return __all_sync(team.members, predicate);
    }
    __device__ operator thread_group() const {
        return thread_group(team.members);
    }

  private:
    __device__ cu2port::lane_mask pack(cu2port::lane_mask lanes) const {
        cu2port::lane_mask ranks = 0, bit = 1;
        for (cu2port::lane_mask rest = team.members; rest; rest &= rest - 1, bit <<= 1)
            if (lanes & rest & ~(rest - 1))
                ranks |= bit;
        return ranks;
    }
};

template <unsigned Size, class Parent = void> struct thread_block_tile {
    static_assert(Size && Size <= 1024 && !(Size & (Size - 1)),
                  "a tile's size is a power of two, up to 1024");

    cu2port::even_team<Size> team;
    CU2PORT_GROUP_MEMBERS

    __device__ thread_block_tile(unsigned rank_in_parent, unsigned siblings)
        : meta_rank(rank_in_parent), meta_size(siblings) {}
    template <class Other>
    __device__ thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : meta_rank(tile.meta_rank), meta_size(tile.meta_size) {}

    __device__ static void sync() {
        cu2port::even_team<Size>::sync();
    }
    __device__ static unsigned thread_rank() {
        return cu2port::even_team<Size>::rank();
    }
    __device__ static constexpr unsigned num_threads() {
        return Size;
    }
    __device__ static constexpr unsigned size() {
        return Size;
    }
    template <class T> __device__ T shfl_xor(T value, unsigned flipped) const {
        static_assert(Size <= CU2PORT_WARP_SIZE, "a tile of several warps has no shfl_xor");
        return cu2port::shuffle_value<cu2port::shuffle_kind::across>(team, value, flipped);
    }
    __device__ int any(int predicate) const {
        int found = __ballot_sync(team.lanes(), predicate) != 0;
        if constexpr (Size > CU2PORT_WARP_SIZE) {
            int *votes = cu2port::tile_items<int>(team);
            if (cu2port::lane_id() == 0)
                votes[team.rank() / CU2PORT_WARP_SIZE] = found;
            sync();
            for (unsigned warp = 0; warp < Size / CU2PORT_WARP_SIZE; warp++)
                found |= votes[warp];
            sync();
        }
        return found;
    }
    __device__ int all(int predicate) const {
        return !any(!predicate);
    }
    __device__ operator thread_group() const {
        static_assert(Size <= CU2PORT_WARP_SIZE, "a tile of several warps does not convert to thread_group");
        return thread_group(team.lanes());
    }

  private:
    __device__ cu2port::lane_mask pack(cu2port::lane_mask lanes) const {
        static_assert(Size <= CU2PORT_WARP_SIZE, "a tile of several warps has no ballot or match");
        return lanes >> team.first_lane();
    }
};

#undef CU2PORT_GROUP_MEMBERS

// Tiles of several warps use cu2port::tile_items() instead.
template <unsigned... Sizes> struct block_tile_memory {};

__device__ inline thread_block this_thread_block() {
    return thread_block();
}
template <unsigned... Sizes> __device__ inline thread_block this_thread_block(block_tile_memory<Sizes...> &) {
    return thread_block();
}
__device__ inline grid_group this_grid() {
    return grid_group();
}
__device__ inline thread_block_tile<1> this_thread() {
    return thread_block_tile<1>(cu2port::thread_rank(), cu2port::block_size());
}
__device__ inline coalesced_group coalesced_threads() {
    return coalesced_group(__activemask(), 0, 1);
}

template <unsigned Size, class Parent>
__device__ inline thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size);
}

__device__ inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
    unsigned tile = parent.thread_rank() / size, rank = 0;
    cu2port::lane_mask members = 0;
    for (cu2port::lane_mask rest = parent.team.members; rest; rest &= rest - 1, rank++)
        if (rank / size == tile)
            members |= rest & ~(rest - 1);
    return coalesced_group(members, tile, (parent.size() + size - 1) / size);
}

__device__ inline thread_group tiled_partition(const thread_group &parent, unsigned size) {
    unsigned rest_of_block = cu2port::block_size() - (cu2port::thread_rank() - cu2port::lane_id());
    cu2port::lane_mask lanes =
        parent.cu2port_lanes() ? parent.cu2port_lanes() : cu2port::lowest_lanes(rest_of_block);
    return thread_group(tiled_partition(coalesced_group(lanes, 0, 1), size).team.members);
}

// The parts are numbered by their first lanes.
template <class Group, class Label>
__device__ inline coalesced_group labeled_partition(const Group &parent, Label label) {
    cu2port::lane_mask members = __match_any_sync(parent.team.lanes(), (unsigned long long)label);
    unsigned first = cu2port::lowest_lane_of(members);
    cu2port::lane_mask firsts = __ballot_sync(parent.team.lanes(), cu2port::lane_id() == first);
    return coalesced_group(members, __popcll(firsts & cu2port::lowest_lanes(first)), __popcll(firsts));
}

template <class Group> __device__ inline coalesced_group binary_partition(const Group &parent, bool side) {
    cu2port::lane_mask lanes = parent.team.lanes(), chosen = __ballot_sync(lanes, side);
    if (chosen == 0 || chosen == lanes)
        return coalesced_group(lanes, 0, 1);
    return coalesced_group(side ? chosen : lanes & ~chosen, side, 2);
}

template <class Group> __device__ inline void sync(const Group &group) {
    group.sync();
}
template <class Group> __device__ inline void synchronize(const Group &group) {
    group.sync();
}
template <class Group>
__device__ inline auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}
template <class Group> __device__ inline auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
__device__ inline void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ inline auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
    -> typename std::decay<decltype(function(arguments...))>::type {
    typename std::decay<decltype(function(arguments...))>::type result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace cooperative_groups

#endif
#endif
