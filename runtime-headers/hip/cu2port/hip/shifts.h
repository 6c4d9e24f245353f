// A shift by the width or more moves every bit out on NVIDIA's devices, and wraps its count on AMD's.
// `x >> cu2port_clamped(n)` has NVIDIA's result.
#ifndef CU2PORT_HIP_SHIFTS_H
#define CU2PORT_HIP_SHIFTS_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

#include <type_traits>
#include <utility>

namespace cu2port_hip {

// It converts back for a class with shifts of its own.
template <class Count> struct clamped {
    Count count;

    __host__ __device__ constexpr operator Count() const {
        return count;
    }
};

template <class T, class Promoted = decltype(+std::declval<T>())>
using shifted = typename std::enable_if<std::is_integral<Promoted>::value, Promoted>::type;

template <class T, class Count>
__host__ __device__ constexpr shifted<T> operator<<(T value, clamped<Count> by) {
    return (unsigned)by.count < 8 * sizeof(shifted<T>) ? +value << by.count : 0;
}

template <class T, class Count>
__host__ __device__ constexpr shifted<T> operator>>(T value, clamped<Count> by) {
    return (unsigned)by.count < 8 * sizeof(shifted<T>) ? +value >> by.count
                                                       : +value >> (8 * sizeof(shifted<T>) - 1) >> 1;
}

#define CU2PORT_HIP_ASSIGNMENT(symbol)                                                                       \
    template <class T, class Count, class = shifted<T>>                                                      \
    __host__ __device__ inline T &operator symbol##=(T & value, clamped<Count> by) {                         \
        value = value symbol by;                                                                             \
        return value;                                                                                        \
    }

CU2PORT_HIP_ASSIGNMENT(<<)
CU2PORT_HIP_ASSIGNMENT(>>)

#undef CU2PORT_HIP_ASSIGNMENT

} // namespace cu2port_hip

template <class Count>
__host__ __device__ constexpr auto cu2port_clamped(Count count) -> cu2port_hip::clamped<decltype(+count)> {
    return {+count};
}

} // extern "C++"
#else
#define cu2port_clamped(...) (__VA_ARGS__)
#endif
#endif
