// Shuffles, votes, matches and reductions. Lanes exchange 32 bits at a time.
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

template <class T> __device__ inline T from_bits(unsigned long long bits) {
    return (T)bits;
}
template <> __device__ inline float from_bits<float>(unsigned long long bits) {
    return __uint_as_float((unsigned)bits);
}
template <> __device__ inline double from_bits<double>(unsigned long long bits) {
    return __longlong_as_double((long long)bits);
}

__device__ inline unsigned to_bits(int value) {
    return (unsigned)value;
}
__device__ inline unsigned to_bits(unsigned value) {
    return value;
}
__device__ inline unsigned to_bits(float value) {
    return __float_as_uint(value);
}
__device__ inline unsigned long long to_bits(double value) {
    return (unsigned long long)__double_as_longlong(value);
}
template <class Wide> __device__ inline unsigned long long to_bits(Wide value) {
    return (unsigned long long)value;
}

using primitive::warp_match;
using primitive::warp_shuffle;

__device__ inline unsigned long long warp_shuffle(unsigned long long mask, unsigned long long bits, int kind,
                                                  unsigned operand, int width) {
    unsigned low = warp_shuffle(mask, (unsigned)bits, kind, operand, width);
    return (unsigned long long)warp_shuffle(mask, (unsigned)(bits >> 32), kind, operand, width) << 32 | low;
}

__device__ inline unsigned long long warp_match(unsigned long long mask, unsigned long long bits) {
    unsigned long long low = warp_match(mask, (unsigned)bits);
    return low & warp_match(mask, (unsigned)(bits >> 32));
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

#define CU2PORT_SHUFFLE(T, name, Operand, kind)                                                              \
    CU2PORT_YIELDING __device__ T name##_sync(cu2port::lane_mask mask, T value, Operand operand,             \
                                              int width = CU2PORT_WARP_SIZE) {                               \
        return cu2port::from_bits<T>(                                                                        \
            cu2port::warp_shuffle(mask, cu2port::to_bits(value), cu2port::primitive::kind, operand, width)); \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ T name(T value, Operand operand, int width = CU2PORT_WARP_SIZE) {            \
        return name##_sync(cu2port::converged_lanes, value, operand, width);                                 \
    }
// The half and bfloat16 headers add their types with this.
#define CU2PORT_SHUFFLES(T)                                                                                  \
    CU2PORT_SHUFFLE(T, __shfl, int, shuffle_at)                                                              \
    CU2PORT_SHUFFLE(T, __shfl_up, unsigned, shuffle_up)                                                      \
    CU2PORT_SHUFFLE(T, __shfl_down, unsigned, shuffle_down)                                                  \
    CU2PORT_SHUFFLE(T, __shfl_xor, int, shuffle_across)
#define CU2PORT_WARP_TYPE(T)                                                                                 \
    CU2PORT_SHUFFLES(T)                                                                                      \
    CU2PORT_YIELDING __device__ cu2port::lane_mask __match_any_sync(cu2port::lane_mask mask, T value) {      \
        return (cu2port::lane_mask)cu2port::warp_match(mask, cu2port::to_bits(value));                       \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ cu2port::lane_mask __match_all_sync(cu2port::lane_mask mask, T value,        \
                                                                    int *all_equal) {                        \
        cu2port::lane_mask equal = __match_any_sync(mask, value);                                            \
        *all_equal = equal == __ballot_sync(mask, 1);                                                        \
        return *all_equal ? equal : 0;                                                                       \
    }

CU2PORT_WARP_TYPE(int)
CU2PORT_WARP_TYPE(unsigned)
CU2PORT_WARP_TYPE(long)
CU2PORT_WARP_TYPE(unsigned long)
CU2PORT_WARP_TYPE(long long)
CU2PORT_WARP_TYPE(unsigned long long)
CU2PORT_WARP_TYPE(float)
CU2PORT_WARP_TYPE(double)

// With its sign flipped, a signed number is ordered as an unsigned one.
#define CU2PORT_REDUCTION(T, name, kind, flip)                                                               \
    CU2PORT_YIELDING __device__ T name(cu2port::lane_mask mask, T value) {                                   \
        return (T)(cu2port::primitive::warp_reduce(mask, (unsigned)value ^ flip, cu2port::primitive::kind) ^ \
                   flip);                                                                                    \
    }

CU2PORT_REDUCTION(int, __reduce_add_sync, fold_add, 0u)
CU2PORT_REDUCTION(int, __reduce_min_sync, fold_min, 0x80000000u)
CU2PORT_REDUCTION(int, __reduce_max_sync, fold_max, 0x80000000u)
CU2PORT_REDUCTION(unsigned, __reduce_add_sync, fold_add, 0u)
CU2PORT_REDUCTION(unsigned, __reduce_min_sync, fold_min, 0u)
CU2PORT_REDUCTION(unsigned, __reduce_max_sync, fold_max, 0u)
CU2PORT_REDUCTION(unsigned, __reduce_and_sync, fold_and, 0u)
CU2PORT_REDUCTION(unsigned, __reduce_or_sync, fold_or, 0u)
CU2PORT_REDUCTION(unsigned, __reduce_xor_sync, fold_xor, 0u)

#undef CU2PORT_WARP_TYPE
#undef CU2PORT_REDUCTION

#endif
