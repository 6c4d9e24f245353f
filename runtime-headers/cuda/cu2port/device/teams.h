// Shuffles, reductions and scans of any type among a team of threads, for cooperative groups and CUB.
// A team knows its members by their slots (see warp.h), and has
//     rank(), size(), sync(), slot_of(rank), slot_after(slot)
#ifndef CU2PORT_DEVICE_TEAMS_H
#define CU2PORT_DEVICE_TEAMS_H

#include "warp.h"

#include <type_traits>

namespace cu2port {

__device__ inline lane_mask lowest_lanes(unsigned count) {
    return count >= CU2PORT_WARP_SIZE ? ~(lane_mask)0 : ((lane_mask)1 << count) - 1;
}

__device__ inline unsigned lowest_lane_of(lane_mask lanes) {
    return (unsigned)__ffsll((long long)lanes) - 1;
}

// `Size` consecutive threads: a part of one warp, or whole warps.
template <unsigned Size> struct even_team {
    __device__ static unsigned rank() {
        return (Size < CU2PORT_WARP_SIZE ? lane_id() : thread_rank()) % Size;
    }
    __device__ static unsigned size() {
        return Size;
    }
    __device__ static unsigned first_lane() {
        return lane_id() - rank();
    }
    __device__ static lane_mask lanes() {
        return lowest_lanes(Size) << first_lane();
    }
    __device__ static unsigned slot_of(unsigned member) {
        return thread_rank() - rank() + member;
    }
    __device__ static unsigned slot_after(unsigned slot) {
        return slot + 1;
    }
    __device__ static void sync() {
        wait(std::integral_constant<bool, (Size > CU2PORT_WARP_SIZE)>());
    }

  private:
    __device__ static void wait(std::true_type) {
        primitive::block_sync();
    }
    __device__ static void wait(std::false_type) {
        primitive::warp_sync(lanes());
    }
};

// All of a block of `Size` threads.
template <unsigned Size> struct block_team {
    __device__ static unsigned rank() {
        return thread_rank();
    }
    __device__ static unsigned size() {
        return Size;
    }
    __device__ static unsigned slot_of(unsigned member) {
        return member;
    }
    __device__ static unsigned slot_after(unsigned slot) {
        return slot + 1;
    }
    __device__ static void sync() {
        primitive::block_sync();
    }
};

// Any lanes of one warp.
struct masked_team {
    lane_mask members;

    __device__ unsigned rank() const {
        return (unsigned)__popcll(members & lowest_lanes(lane_id()));
    }
    __device__ unsigned size() const {
        return (unsigned)__popcll(members);
    }
    __device__ lane_mask lanes() const {
        return members;
    }
    __device__ void sync() const {
        primitive::warp_sync(members);
    }
    __device__ unsigned slot_of(unsigned member) const {
        lane_mask rest = members;
        for (; member; member--)
            rest &= rest - 1;
        return thread_rank() - lane_id() + lowest_lane_of(rest);
    }
    __device__ unsigned slot_after(unsigned slot) const {
        return slot + 1 + lowest_lane_of(members >> slot % CU2PORT_WARP_SIZE >> 1);
    }
};

// A value as the slot-sized words that carry it.
template <class T, bool IsNumber = std::is_arithmetic<T>::value> struct slot_words {
    static constexpr unsigned count = (sizeof(T) + 7) / 8;

    __device__ static unsigned bytes_in(unsigned word) {
        return word + 1 < count ? 8 : (sizeof(T) - 1) % 8 + 1;
    }
    __device__ static unsigned long long read(const T &value, unsigned word) {
        unsigned long long bits = 0;
        memcpy(&bits, (const char *)&value + 8 * word, bytes_in(word));
        return bits;
    }
    __device__ static void write(T &value, unsigned word, unsigned long long bits) {
        memcpy((char *)&value + 8 * word, &bits, bytes_in(word));
    }
};

template <class T> struct slot_words<T, true> {
    static constexpr unsigned count = 1;

    __device__ static unsigned long long read(T value, unsigned) {
        return to_slot(value);
    }
    __device__ static void write(T &value, unsigned, unsigned long long bits) {
        value = from_slot<T>(bits);
    }
};

template <class Team, class T> __device__ inline T team_shuffle(Team team, T value, unsigned member) {
    unsigned long long *slots = primitive::lane_slots();
    unsigned source = team.slot_of(member);
    for (unsigned word = 0; word < slot_words<T>::count; word++) {
        slots[thread_rank()] = slot_words<T>::read(value, word);
        team.sync();
        slot_words<T>::write(value, word, slots[source]);
        team.sync();
    }
    slots[thread_rank()] = 0;
    return value;
}

// Barriers cost more than arithmetic, so the first member does all the work on values that fit a slot.
template <bool TotalForAll, class Team, class T, class Operation>
__device__ inline T team_combine(Team team, T value, Operation &operation, unsigned count, std::true_type) {
    unsigned long long *slots = primitive::lane_slots();
    slots[thread_rank()] = slot_words<T>::read(value, 0);
    team.sync();
    if (team.rank() == 0) {
        T next = value;
        for (unsigned member = 1, slot = thread_rank(); member < count; member++) {
            slot = team.slot_after(slot);
            slot_words<T>::write(next, 0, slots[slot]);
            if (!TotalForAll)
                slots[slot] = slot_words<T>::read(value, 0);
            value = operation(value, next);
        }
        for (unsigned member = 0, slot = thread_rank(); member < (TotalForAll ? count : 1); member++) {
            slots[slot] = slot_words<T>::read(value, 0);
            slot = team.slot_after(slot);
        }
    }
    team.sync();
    slot_words<T>::write(value, 0, slots[thread_rank()]);
    slots[thread_rank()] = 0;
    return value;
}

template <bool TotalForAll, class Team, class T, class Operation>
__device__ inline T team_combine(Team team, T value, Operation &operation, unsigned count, std::false_type) {
    unsigned rank = team.rank();
    for (unsigned distance = 1; distance < team.size(); distance *= 2) {
        T before = team_shuffle(team, value, rank >= distance ? rank - distance : rank);
        if (rank >= distance && rank < count)
            value = operation(before, value);
    }
    return team_shuffle(team, value, TotalForAll || rank == 0 ? (count ? count - 1 : 0) : rank - 1);
}

template <class T> using fits_a_slot = std::integral_constant<bool, slot_words<T>::count == 1>;

// The values of all members, combined in order.
template <class Team, class T, class Operation>
__device__ inline T team_total(Team team, T value, Operation &operation) {
    return team_combine<true>(team, value, operation, team.size(), fits_a_slot<T>());
}

// Gives each of the first `count` members the combined values of those before it, and the first member,
// which has none before it, those of all `count`.
template <class Team, class T, class Operation>
__device__ inline T team_prefix(Team team, T value, Operation &operation, unsigned count) {
    return team_combine<false>(team, value, operation, count, fits_a_slot<T>());
}

template <class Team, class T, class Operation>
__device__ inline T team_inclusive_scan(Team team, T value, Operation &operation) {
    T before = team_prefix(team, value, operation, team.size());
    if (team.rank() != 0)
        value = operation(before, value);
    return value;
}

// One thread's share of a copy that `size` threads make together.
__device__ inline void copy_share(size_t rank, size_t size, void *to, const void *from, size_t bytes) {
    size_t share = (bytes + 16 * size - 1) / (16 * size) * 16, start = rank * share;
    if (start < bytes)
        memcpy((char *)to + start, (const char *)from + start, share < bytes - start ? share : bytes - start);
}

} // namespace cu2port

#endif
