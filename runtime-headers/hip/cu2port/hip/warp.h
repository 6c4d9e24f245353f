// CUDA's 32-lane warps, on wavefronts of 32 or 64 lanes. A wavefront of 64 holds two warps; each sees its
// own lanes as 0 to 31 and its own half of a ballot. The lanes of a wavefront run in step, so the lanes that
// a mask names must reach the same call, as CUDA required before compute capability 7.0.
#ifndef CU2PORT_HIP_WARP_H
#define CU2PORT_HIP_WARP_H

#include "compat.h"

#ifdef CU2PORT_NATIVE_WARPS
#define cu2port_warpSize warpSize
#else
#define cu2port_warpSize 32
#endif

#if defined(__cplusplus) && defined(__HIPCC__)
extern "C++" {

#include <type_traits>

namespace cu2port_hip {

#ifdef CU2PORT_NATIVE_WARPS
typedef unsigned long long lane_mask;

// Width-neutral code says "every lane" with CUDA's full mask. In 64 bits, that is the lower half.
struct members {
    lane_mask lanes;

    template <class T>
    __device__ members(T mask)
        : lanes(sizeof(T) <= 4 && (unsigned)mask == 0xffffffffu ? ~0ull : (lane_mask)mask) {}
    __device__ operator lane_mask() const {
        return lanes;
    }
};
#else
typedef unsigned lane_mask, members;
#endif

__device__ inline int lane() {
    return (int)(__lane_id() % cu2port_warpSize);
}

// The wavefront's number for lane 0 of this warp.
__device__ inline int first_lane() {
    return (int)__lane_id() - lane();
}

// The lane that each kind of shuffle reads, in a warp cut into segments of `width` lanes.
__device__ inline int lane_at(int index, int width) {
    return (lane() & -width) | (index & (width - 1));
}

__device__ inline int lane_below(unsigned delta, int width) {
    int distance = (int)(delta % cu2port_warpSize);
    return (lane() & (width - 1)) >= distance ? lane() - distance : lane();
}

__device__ inline int lane_above(unsigned delta, int width) {
    int distance = (int)(delta % cu2port_warpSize);
    return (lane() & (width - 1)) + distance < width ? lane() + distance : lane();
}

// An earlier segment can be read, and a later one cannot.
__device__ inline int lane_across(int flipped, int width) {
    int partner = lane() ^ (flipped & (cu2port_warpSize - 1));
    return partner <= (lane() | (width - 1)) ? partner : lane();
}

// A number travels in its promoted type, as it does through CUDA's overloads. So does threadIdx.x, which
// HIP makes an empty class.
template <class T, class = typename std::enable_if<!std::is_class<T>::value || std::is_empty<T>::value>::type>
__device__ inline auto read_lane(T value, int source) -> decltype(+value) {
    return __shfl(+value, first_lane() + source);
}

// Halves, bfloat16s and pairs of them travel as bits.
template <class T, class = typename std::enable_if<std::is_class<T>::value && !std::is_empty<T>::value>::type>
__device__ inline T read_lane(T value, int source) {
    static_assert(sizeof(T) <= sizeof(unsigned long long), "CUDA shuffles at most 8 bytes");
    typename std::conditional<sizeof(T) <= sizeof(unsigned), unsigned, unsigned long long>::type bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    bits = __shfl(bits, first_lane() + source);
    __builtin_memcpy((void *)&value, &bits, sizeof value);
    return value;
}

// Matches compare bits, so NaN equals itself and the two zeros differ.
template <class T> __device__ inline unsigned long long bits_of(T value) {
    return (unsigned long long)value;
}
__device__ inline unsigned long long bits_of(float value) {
    return __float_as_uint(value);
}
__device__ inline unsigned long long bits_of(double value) {
    return (unsigned long long)__double_as_longlong(value);
}

} // namespace cu2port_hip

__device__ inline cu2port_hip::lane_mask cu2port_ballot(int predicate) {
    return (cu2port_hip::lane_mask)(__ballot(predicate) >> cu2port_hip::first_lane());
}

__device__ inline cu2port_hip::lane_mask cu2port_ballot_sync(cu2port_hip::members mask, int predicate) {
    return cu2port_ballot(predicate) & mask;
}

__device__ inline cu2port_hip::lane_mask cu2port_activemask() {
    return cu2port_ballot(1);
}

__device__ inline int cu2port_any(int predicate) {
    return cu2port_ballot(predicate) != 0;
}

__device__ inline int cu2port_all(int predicate) {
    return cu2port_ballot(!predicate) == 0;
}

__device__ inline int cu2port_any_sync(cu2port_hip::members mask, int predicate) {
    return cu2port_ballot_sync(mask, predicate) != 0;
}

__device__ inline int cu2port_all_sync(cu2port_hip::members mask, int predicate) {
    return cu2port_ballot_sync(mask, !predicate) == 0;
}

__device__ inline int cu2port_uni_sync(cu2port_hip::members mask, int predicate) {
    int all = cu2port_all_sync(mask, predicate);
    int any = cu2port_any_sync(mask, predicate);
    return all || !any;
}

// The lanes are already in step; what remains is to keep memory accesses on their own side of the call.
__device__ inline void cu2port_syncwarp(cu2port_hip::members = 0xffffffffu) {
    CU2PORT_LOCKSTEP;
}

#define CU2PORT_HIP_SHUFFLE(name, name_sync, Operand, source)                                                \
    template <class T>                                                                                       \
    __device__ inline auto name(T value, Operand operand, int width = cu2port_warpSize)                      \
        -> decltype(cu2port_hip::read_lane(value, 0)) {                                                      \
        return cu2port_hip::read_lane(value, cu2port_hip::source(operand, width));                           \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline auto name_sync(cu2port_hip::members, T value, Operand operand,                         \
                                     int width = cu2port_warpSize)                                           \
        -> decltype(cu2port_hip::read_lane(value, 0)) {                                                      \
        return cu2port_hip::read_lane(value, cu2port_hip::source(operand, width));                           \
    }

CU2PORT_HIP_SHUFFLE(cu2port_shfl, cu2port_shfl_sync, int, lane_at)
CU2PORT_HIP_SHUFFLE(cu2port_shfl_up, cu2port_shfl_up_sync, unsigned, lane_below)
CU2PORT_HIP_SHUFFLE(cu2port_shfl_down, cu2port_shfl_down_sync, unsigned, lane_above)
CU2PORT_HIP_SHUFFLE(cu2port_shfl_xor, cu2port_shfl_xor_sync, int, lane_across)

template <class T>
__device__ inline cu2port_hip::lane_mask cu2port_match_any_sync(cu2port_hip::members mask, T value) {
    unsigned long long bits = cu2port_hip::bits_of(value);
    cu2port_hip::lane_mask equal = 0;
    for (int lane = 0; lane < cu2port_warpSize; lane++)
        equal |= (cu2port_hip::lane_mask)(cu2port_hip::read_lane(bits, lane) == bits) << lane;
    return equal & cu2port_ballot_sync(mask, 1);
}

template <class T>
__device__ inline cu2port_hip::lane_mask cu2port_match_all_sync(cu2port_hip::members mask, T value,
                                                                int *all_equal) {
    cu2port_hip::lane_mask present = cu2port_ballot_sync(mask, 1);
    *all_equal = cu2port_match_any_sync(mask, value) == present;
    return *all_equal ? present : 0;
}

#define CU2PORT_HIP_REDUCTION(name, T, combined)                                                             \
    __device__ inline T name(cu2port_hip::members mask, T value) {                                           \
        cu2port_hip::lane_mask present = cu2port_ballot_sync(mask, 1);                                       \
        T a = value;                                                                                         \
        for (int lane = 0; lane < cu2port_warpSize; lane++) {                                                \
            T b = cu2port_hip::read_lane(value, lane);                                                       \
            if ((present >> lane & 1) && lane != cu2port_hip::lane())                                        \
                a = combined;                                                                                \
        }                                                                                                    \
        return a;                                                                                            \
    }

CU2PORT_HIP_REDUCTION(cu2port_reduce_add_sync, int, (int)((unsigned)a + (unsigned)b))
CU2PORT_HIP_REDUCTION(cu2port_reduce_min_sync, int, b < a ? b : a)
CU2PORT_HIP_REDUCTION(cu2port_reduce_max_sync, int, a < b ? b : a)
CU2PORT_HIP_REDUCTION(cu2port_reduce_add_sync, unsigned, a + b)
CU2PORT_HIP_REDUCTION(cu2port_reduce_min_sync, unsigned, b < a ? b : a)
CU2PORT_HIP_REDUCTION(cu2port_reduce_max_sync, unsigned, a < b ? b : a)
CU2PORT_HIP_REDUCTION(cu2port_reduce_and_sync, unsigned, (a & b))
CU2PORT_HIP_REDUCTION(cu2port_reduce_or_sync, unsigned, a | b)
CU2PORT_HIP_REDUCTION(cu2port_reduce_xor_sync, unsigned, a ^ b)

#undef CU2PORT_HIP_SHUFFLE
#undef CU2PORT_HIP_REDUCTION

} // extern "C++"
#endif
#endif
