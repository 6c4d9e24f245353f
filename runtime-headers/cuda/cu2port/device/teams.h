// Shuffles, reductions and scans of any type among a team of threads, for cooperative groups and CUB.
// Every team has rank(), size() and sync(), spans `warps` warps, and gives its members in the caller's warp
// as warp(). A team within one warp also has:
//     lanes(), is_whole_warp   its mask, and whether that is all ones
//     most                     a constant bound on size(), for the loops around shuffles
//     width, lane_of(member)   the arguments with which __shfl_sync reads that member
//     is_consecutive           whether neighbours in rank are neighbours in the warp
// Operands keep the members' order, so an operation need not commute. Every member takes every shuffle.
#ifndef CU2PORT_DEVICE_TEAMS_H
#define CU2PORT_DEVICE_TEAMS_H
#pragma GCC system_header // `if constexpr` before C++17

#ifndef __HIP__ // HIP output borrows this header
#include "warp.h"
#endif

#include <type_traits>

namespace cu2port {

constexpr lane_mask whole_warp = ~(lane_mask)0;

__device__ inline lane_mask lowest_lanes(unsigned count) {
    return count >= CU2PORT_WARP_SIZE ? whole_warp : ((lane_mask)1 << count) - 1;
}

__device__ inline unsigned lowest_lane_of(lane_mask lanes) {
    return (unsigned)__ffsll((long long)lanes) - 1;
}

// `Size` consecutive threads: a part of one warp, or whole warps.
template <unsigned Size> struct even_team {
    static constexpr unsigned warps = (Size + CU2PORT_WARP_SIZE - 1) / CU2PORT_WARP_SIZE;
    static constexpr unsigned most = warps > 1 ? CU2PORT_WARP_SIZE : Size;
    static constexpr int width = most & (most - 1) ? CU2PORT_WARP_SIZE : most;
    static constexpr bool is_whole_warp = most == CU2PORT_WARP_SIZE, is_consecutive = true;

    __device__ static unsigned rank() {
        return (warps > 1 ? thread_rank() : lane_id()) % Size;
    }
    __device__ static unsigned size() {
        return Size;
    }
    __device__ static even_team<most> warp() {
        return even_team<most>();
    }
    __device__ static unsigned first_lane() {
        return lane_id() / most * most;
    }
    __device__ static lane_mask lanes() {
        return is_whole_warp ? whole_warp : lowest_lanes(Size) << first_lane();
    }
    __device__ static unsigned lane_of(unsigned member) {
        return width == most ? member : first_lane() + member;
    }
    __device__ static void sync() {
        if constexpr (warps > 1)
            __syncthreads();
        else
            __syncwarp(is_whole_warp ? whole_warp : lanes());
    }
};

// The caller's warp in a block of `Size` threads, whose last warp may be short.
template <unsigned Size> struct block_warp {
    static constexpr unsigned warps = 1, most = Size < CU2PORT_WARP_SIZE ? Size : CU2PORT_WARP_SIZE;
    static constexpr int width = CU2PORT_WARP_SIZE;
    static constexpr bool is_whole_warp = Size % CU2PORT_WARP_SIZE == 0, is_consecutive = true;

    __device__ static unsigned rank() {
        return lane_id();
    }
    __device__ static unsigned size() {
        constexpr unsigned rest = Size % CU2PORT_WARP_SIZE;
        return rest == 0 || thread_rank() < Size - rest ? CU2PORT_WARP_SIZE : rest;
    }
    __device__ static lane_mask lanes() {
        return lowest_lanes(size());
    }
    __device__ static unsigned lane_of(unsigned member) {
        return member;
    }
    __device__ static void sync() {
        __syncwarp(is_whole_warp ? whole_warp : lanes());
    }
};

// All of a block of `Size` threads.
template <unsigned Size> struct block_team {
    static constexpr unsigned warps = (Size + CU2PORT_WARP_SIZE - 1) / CU2PORT_WARP_SIZE;

    __device__ static unsigned rank() {
        return thread_rank();
    }
    __device__ static unsigned size() {
        return Size;
    }
    __device__ static block_warp<Size> warp() {
        return block_warp<Size>();
    }
    __device__ static void sync() {
        __syncthreads();
    }
};

// Any lanes of one warp.
struct masked_team {
    static constexpr unsigned warps = 1, most = CU2PORT_WARP_SIZE;
    static constexpr int width = CU2PORT_WARP_SIZE;
    static constexpr bool is_whole_warp = false, is_consecutive = false;

    lane_mask members;

    __device__ unsigned rank() const {
        return members_below(lane_id());
    }
    __device__ unsigned size() const {
        return (unsigned)__popcll(members);
    }
    __device__ masked_team warp() const {
        return *this;
    }
    __device__ lane_mask lanes() const {
        return members;
    }
    __device__ unsigned lane_of(unsigned member) const {
        unsigned lane = 0;
#pragma unroll
        for (unsigned step = CU2PORT_WARP_SIZE / 2; step > 0; step /= 2)
            lane += members_below(lane + step) <= member ? step : 0;
        return lane;
    }
    __device__ void sync() const {
        __syncwarp(members);
    }

  private:
    __device__ unsigned members_below(unsigned lane) const {
        return (unsigned)__popcll(members & (((lane_mask)1 << lane) - 1));
    }
};

// Shared memory may not hold a type with a constructor, so such a type's items are kept as bytes.
template <class T, int Count, bool = std::is_trivially_default_constructible<T>::value> struct shared_items {
    T kept[Count];
    __device__ T *items() {
        return kept;
    }
};
template <class T, int Count> struct shared_items<T, Count, false> {
    alignas(T) char bytes[Count * sizeof(T)];
    __device__ T *items() {
        return (T *)bytes;
    }
};

enum class shuffle_kind { index, up, down, across };

// The mask is chosen here, so that a whole warp's is a constant at the shuffle itself.
template <shuffle_kind Kind, class Team, class Number>
__device__ inline Number shuffle_number(Team team, Number number, unsigned operand) {
    constexpr bool is_whole = Team::is_whole_warp;
    if constexpr (Kind == shuffle_kind::index)
        return __shfl_sync(is_whole ? whole_warp : team.lanes(), number, (int)operand, Team::width);
    else if constexpr (Kind == shuffle_kind::up)
        return __shfl_up_sync(is_whole ? whole_warp : team.lanes(), number, operand, Team::width);
    else if constexpr (Kind == shuffle_kind::down)
        return __shfl_down_sync(is_whole ? whole_warp : team.lanes(), number, operand, Team::width);
    else
        return __shfl_xor_sync(is_whole ? whole_warp : team.lanes(), number, (int)operand, Team::width);
}

template <shuffle_kind Kind, class Team, class T>
__device__ inline T shuffle_value(Team team, T value, unsigned operand) {
    if constexpr (std::is_arithmetic<T>::value && sizeof(T) <= 8) {
        return (T)shuffle_number<Kind>(team, +value, operand);
    } else {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, (const char *)&value, sizeof(T));
#pragma unroll
        for (unsigned i = 0; i < (sizeof(T) + 3) / 4; i++)
            words[i] = shuffle_number<Kind>(team, words[i], operand);
        memcpy((char *)&value, words, sizeof(T));
        return value;
    }
}

// The value of the member `distance` before the caller, if there is one.
template <class Team, class T> __device__ inline T team_shuffle_up(Team team, T value, unsigned distance) {
    static_assert(Team::warps == 1, "a tile of several warps has no shfl_up");
    if constexpr (Team::is_consecutive) {
        return shuffle_value<shuffle_kind::up>(team, value, distance);
    } else {
        unsigned rank = team.rank(), source = distance <= rank ? rank - distance : rank;
        return shuffle_value<shuffle_kind::index>(team, value, team.lane_of(source));
    }
}

template <class Team, class T> __device__ inline T team_shuffle_down(Team team, T value, unsigned distance) {
    static_assert(Team::warps == 1, "a tile of several warps has no shfl_down");
    if constexpr (Team::is_consecutive) {
        return shuffle_value<shuffle_kind::down>(team, value, distance);
    } else {
        unsigned rank = team.rank(), source = distance < team.size() - rank ? rank + distance : rank;
        return shuffle_value<shuffle_kind::index>(team, value, team.lane_of(source));
    }
}

// One item for each warp of the caller's tile. Whoever reads them syncs afterwards, for the next user.
template <class T, class Team> __device__ inline T *tile_items(Team team) {
    __shared__ shared_items<T, 1024 / CU2PORT_WARP_SIZE> storage;
    return storage.items() + (thread_rank() - team.rank()) / CU2PORT_WARP_SIZE;
}

// In a tile of several warps all must name the same member, as CUDA requires.
template <class Team, class T> __device__ inline T team_shuffle(Team team, T value, unsigned member) {
    if constexpr (Team::warps == 1) {
        return shuffle_value<shuffle_kind::index>(team, value, team.lane_of(member));
    } else {
        T *shared = tile_items<T>(team);
        if (team.rank() == member)
            *shared = value;
        team.sync();
        value = *shared;
        team.sync();
        return value;
    }
}

// Combines the caller's value with those of the next `following` members, within one warp.
template <class Team, class T, class Operation>
__device__ inline T team_fold(Team team, T value, Operation &operation, int following) {
#pragma unroll
    for (int distance = 1; distance < (int)Team::most; distance *= 2) {
        T later = team_shuffle_down(team, value, distance);
        if (distance <= following)
            value = operation(value, later);
    }
    return value;
}

// A scan in stages, so that a caller pays only for the results that it asks for. A team of several warps
// calls join_warps() first.
template <class Team, class T> struct team_scan {
    Team team;
    T in_warp, earlier_warps, all_warps;

    template <class Operation>
    __device__ team_scan(Team members, T value, Operation &operation)
        : team(members), in_warp(value), earlier_warps(value), all_warps(value) {
        auto warp = members.warp();
        unsigned rank = warp.rank();
#pragma unroll
        for (unsigned distance = 1; distance < decltype(warp)::most; distance *= 2) {
            T before = team_shuffle_up(warp, value, distance);
            if (distance <= rank)
                value = operation(before, value);
        }
        in_warp = value;
    }

    // `totals` is shared memory with an item for each warp.
    template <class Operation> __device__ void join_warps(T *totals, Operation &operation) {
        unsigned own = team.rank() / CU2PORT_WARP_SIZE;
        if (team.warp().rank() == team.warp().size() - 1)
            totals[own] = in_warp;
        team.sync();
        all_warps = totals[0];
#pragma unroll
        for (unsigned warp = 1; warp < Team::warps; warp++) {
            if (warp == own)
                earlier_warps = all_warps;
            T next = totals[warp];
            all_warps = operation(all_warps, next);
        }
    }

    template <class Operation> __device__ T inclusive(Operation &operation) {
        if (Team::warps > 1 && team.rank() >= CU2PORT_WARP_SIZE)
            return operation(earlier_warps, in_warp);
        return in_warp;
    }
    // The first member's is its own value.
    template <class Operation> __device__ T exclusive(Operation &operation) {
        T before = team_shuffle_up(team.warp(), in_warp, 1);
        if (Team::warps == 1 || team.rank() < CU2PORT_WARP_SIZE)
            return before;
        if (lane_id() == 0)
            return earlier_warps;
        return operation(earlier_warps, before);
    }
    __device__ T total() {
        if constexpr (Team::warps > 1)
            return all_warps;
        else
            return team_shuffle(team.warp(), in_warp, team.size() - 1);
    }
};

// A scan of a team that brings no shared memory of its own.
template <class Team, class T, class Operation>
__device__ inline team_scan<Team, T> tile_scan(Team team, T value, Operation &operation) {
    team_scan<Team, T> scan(team, value, operation);
    if constexpr (Team::warps > 1) {
        scan.join_warps(tile_items<T>(team), operation);
        team.sync();
    }
    return scan;
}

// Gives every member the values of all, combined.
template <class Team, class T, class Operation>
__device__ inline T team_total(Team team, T value, Operation &operation) {
    if constexpr (Team::warps == 1 && Team::is_consecutive && Team::width == Team::most) {
#pragma unroll
        for (unsigned distance = 1; distance < Team::most; distance *= 2) {
            T other = shuffle_value<shuffle_kind::across>(team, value, distance);
            if (lane_id() & distance) // a compiler merges the arms where the operation commutes
                value = operation(other, value);
            else
                value = operation(value, other);
        }
        return value;
    } else {
        team_scan<Team, T> scan = tile_scan(team, value, operation);
        return scan.total();
    }
}

// One thread's share of a copy that `size` threads make together.
__device__ inline void copy_share(size_t rank, size_t size, void *to, const void *from, size_t bytes) {
    size_t share = (bytes + 16 * size - 1) / (16 * size) * 16, start = rank * share;
    if (start < bytes)
        memcpy((char *)to + start, (const char *)from + start, share < bytes - start ? share : bytes - start);
}

} // namespace cu2port

#endif
