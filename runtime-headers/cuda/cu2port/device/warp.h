// Shuffles, votes, matches and reductions. Lanes meet in shared memory: each writes its slot, the warp waits,
// each reads, and the warp waits again. A slot is zero between operations, so a lane that takes no part reads
// as zero.
#ifndef CU2PORT_DEVICE_WARP_H
#define CU2PORT_DEVICE_WARP_H

#include "conversions.h"
#include "integers.h"
#include "threads.h"

namespace cu2port {

#if CU2PORT_WARP_SIZE == 64
typedef unsigned long long lane_mask;
#else
typedef unsigned lane_mask;
#endif

// As a mask, the lanes that reach the operation together.
constexpr lane_mask converged_lanes = 0;

using primitive::lane_id;

__device__ inline unsigned long long *warp_slots() {
    return primitive::lane_slots() + (thread_rank() - lane_id());
}

__device__ inline unsigned long long to_slot(int value) {
    return (unsigned)value;
}
__device__ inline unsigned long long to_slot(unsigned value) {
    return value;
}
__device__ inline unsigned long long to_slot(long value) {
    return (unsigned long long)value;
}
__device__ inline unsigned long long to_slot(unsigned long value) {
    return value;
}
__device__ inline unsigned long long to_slot(long long value) {
    return (unsigned long long)value;
}
__device__ inline unsigned long long to_slot(unsigned long long value) {
    return value;
}
__device__ inline unsigned long long to_slot(float value) {
    return __float_as_uint(value);
}
__device__ inline unsigned long long to_slot(double value) {
    return (unsigned long long)__double_as_longlong(value);
}

template <class T> __device__ inline T from_slot(unsigned long long bits) {
    return (T)bits;
}
template <> __device__ inline float from_slot<float>(unsigned long long bits) {
    return __uint_as_float((unsigned)bits);
}
template <> __device__ inline double from_slot<double>(unsigned long long bits) {
    return __longlong_as_double((long long)bits);
}

// The lane that each kind of shuffle reads, in a warp cut into segments of `width` lanes.
__device__ inline unsigned lane_at(unsigned lane, int index, int width) {
    return (lane & (unsigned)-width) | ((unsigned)index & (unsigned)(width - 1));
}

__device__ inline unsigned lane_below(unsigned lane, unsigned delta, int width) {
    delta %= CU2PORT_WARP_SIZE;
    return (lane & (unsigned)(width - 1)) >= delta ? lane - delta : lane;
}

__device__ inline unsigned lane_above(unsigned lane, unsigned delta, int width) {
    delta %= CU2PORT_WARP_SIZE;
    return (lane & (unsigned)(width - 1)) + delta < (unsigned)width ? lane + delta : lane;
}

// An earlier segment can be read, and a later one cannot.
__device__ inline unsigned lane_across(unsigned lane, int flipped, int width) {
    unsigned partner = lane ^ (unsigned)flipped % CU2PORT_WARP_SIZE;
    return partner <= (lane | (unsigned)(width - 1)) ? partner : lane;
}

// The lanes that take part, and in `equal` those of them that hold the same bits.
__device__ inline lane_mask match(lane_mask mask, unsigned long long bits, lane_mask *equal) {
    unsigned long long *slots = warp_slots();
    slots[lane_id()] = bits;
    lane_mask present = (lane_mask)primitive::warp_ballot(mask, 1);
    lane_mask same = 0;
    for (unsigned lane = 0; lane < CU2PORT_WARP_SIZE; lane++)
        if (present >> lane & 1 && slots[lane] == bits)
            same |= (lane_mask)1 << lane;
    primitive::warp_sync(mask);
    slots[lane_id()] = 0;
    *equal = same;
    return present;
}

enum class fold { add, min, max, bit_and, bit_or, bit_xor };

template <fold Kind, class T> __device__ inline T fold_pair(T a, T b) {
    return Kind == fold::add       ? (T)((unsigned)a + (unsigned)b)
           : Kind == fold::min     ? (b < a ? b : a)
           : Kind == fold::max     ? (a < b ? b : a)
           : Kind == fold::bit_and ? a & b
           : Kind == fold::bit_or  ? a | b
                                   : a ^ b;
}

template <fold Kind, class T> __device__ inline T fold_lanes(lane_mask mask, T value) {
    unsigned long long *slots = warp_slots();
    unsigned self = lane_id();
    slots[self] = to_slot(value);
    lane_mask present = (lane_mask)primitive::warp_ballot(mask, 1);
    for (unsigned lane = 0; lane < CU2PORT_WARP_SIZE; lane++)
        if (present >> lane & 1 && lane != self)
            value = fold_pair<Kind>(value, (T)slots[lane]);
    primitive::warp_sync(mask);
    slots[self] = 0;
    return value;
}

} // namespace cu2port

CU2PORT_YIELDING __device__ void __syncwarp(cu2port::lane_mask mask = ~(cu2port::lane_mask)0) {
    cu2port::primitive::warp_sync(mask);
}

__device__ inline cu2port::lane_mask __ballot_sync(cu2port::lane_mask mask, int predicate) {
    return (cu2port::lane_mask)cu2port::primitive::warp_ballot(mask, predicate) &
           mask; // 0 names no lane here
}

__device__ inline int __any_sync(cu2port::lane_mask mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}
__device__ inline int __all_sync(cu2port::lane_mask mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}
__device__ inline int __uni_sync(cu2port::lane_mask mask, int predicate) {
    int all = __all_sync(mask, predicate);
    int any = __any_sync(mask, predicate);
    return all || !any;
}
__device__ inline cu2port::lane_mask __activemask() {
    return (cu2port::lane_mask)cu2port::primitive::warp_ballot(cu2port::converged_lanes, 1);
}
CU2PORT_YIELDING __device__ cu2port::lane_mask __ballot(int predicate) {
    return (cu2port::lane_mask)cu2port::primitive::warp_ballot(cu2port::converged_lanes, predicate);
}
CU2PORT_YIELDING __device__ int __any(int predicate) {
    return cu2port::primitive::warp_ballot(cu2port::converged_lanes, predicate) != 0;
}
CU2PORT_YIELDING __device__ int __all(int predicate) {
    return cu2port::primitive::warp_ballot(cu2port::converged_lanes, !predicate) == 0;
}

#define CU2PORT_SHUFFLE(T, name, Operand, source)                                                            \
    CU2PORT_YIELDING __device__ T name##_sync(cu2port::lane_mask mask, T value, Operand operand,             \
                                              int width = CU2PORT_WARP_SIZE) {                               \
        return cu2port::from_slot<T>(cu2port::primitive::warp_exchange(                                      \
            mask, cu2port::to_slot(value), cu2port::source(cu2port::lane_id(), operand, width)));            \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ T name(T value, Operand operand, int width = CU2PORT_WARP_SIZE) {            \
        return name##_sync(cu2port::converged_lanes, value, operand, width);                                 \
    }
// The half and bfloat16 headers add their types with this.
#define CU2PORT_SHUFFLES(T)                                                                                  \
    CU2PORT_SHUFFLE(T, __shfl, int, lane_at)                                                                 \
    CU2PORT_SHUFFLE(T, __shfl_up, unsigned, lane_below)                                                      \
    CU2PORT_SHUFFLE(T, __shfl_down, unsigned, lane_above)                                                    \
    CU2PORT_SHUFFLE(T, __shfl_xor, int, lane_across)
#define CU2PORT_WARP_TYPE(T)                                                                                 \
    CU2PORT_SHUFFLES(T)                                                                                      \
    CU2PORT_YIELDING __device__ cu2port::lane_mask __match_any_sync(cu2port::lane_mask mask, T value) {      \
        cu2port::lane_mask equal;                                                                            \
        cu2port::match(mask, cu2port::to_slot(value), &equal);                                               \
        return equal;                                                                                        \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ cu2port::lane_mask __match_all_sync(cu2port::lane_mask mask, T value,        \
                                                                    int *all_equal) {                        \
        cu2port::lane_mask equal;                                                                            \
        cu2port::lane_mask present = cu2port::match(mask, cu2port::to_slot(value), &equal);                  \
        *all_equal = equal == present;                                                                       \
        return equal == present ? present : 0;                                                               \
    }

CU2PORT_WARP_TYPE(int)
CU2PORT_WARP_TYPE(unsigned)
CU2PORT_WARP_TYPE(long)
CU2PORT_WARP_TYPE(unsigned long)
CU2PORT_WARP_TYPE(long long)
CU2PORT_WARP_TYPE(unsigned long long)
CU2PORT_WARP_TYPE(float)
CU2PORT_WARP_TYPE(double)

#define CU2PORT_REDUCTION(T, name, kind)                                                                     \
    CU2PORT_YIELDING __device__ T name(cu2port::lane_mask mask, T value) {                                   \
        return cu2port::fold_lanes<cu2port::fold::kind>(mask, value);                                        \
    }

CU2PORT_REDUCTION(int, __reduce_add_sync, add)
CU2PORT_REDUCTION(int, __reduce_min_sync, min)
CU2PORT_REDUCTION(int, __reduce_max_sync, max)
CU2PORT_REDUCTION(unsigned, __reduce_add_sync, add)
CU2PORT_REDUCTION(unsigned, __reduce_min_sync, min)
CU2PORT_REDUCTION(unsigned, __reduce_max_sync, max)
CU2PORT_REDUCTION(unsigned, __reduce_and_sync, bit_and)
CU2PORT_REDUCTION(unsigned, __reduce_or_sync, bit_or)
CU2PORT_REDUCTION(unsigned, __reduce_xor_sync, bit_xor)

#undef CU2PORT_WARP_TYPE
#undef CU2PORT_REDUCTION

#endif
