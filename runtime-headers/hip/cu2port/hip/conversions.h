// CUDA's conversions between numbers. Before 6, HIP ignores most rounding suffixes, and no release saturates
// a result of 64 bits or gives CUDA's integer for a double's NaN.
#ifndef CU2PORT_HIP_CONVERSIONS_H
#define CU2PORT_HIP_CONVERSIONS_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

#include <type_traits>

namespace cu2port_hip {

enum rounding { rn, rz, ru, rd };

template <class To, class From> __host__ __device__ inline To same_bits(const From &from) {
    static_assert(sizeof(To) == sizeof(From), "");
    To to;
    __builtin_memcpy((void *)&to, (const void *)&from, sizeof to);
    return to;
}

template <class T>
using word_of =
    typename std::conditional<sizeof(T) == 2, short,
                              typename std::conditional<sizeof(T) == 4, int, long long>::type>::type;

// A number with the sign of value - nearest, exactly.
template <class T> __host__ __device__ inline double excess(T value, double nearest) {
#pragma clang fp contract(off)
    return (double)value - nearest;
}
__host__ __device__ inline double excess(long long value, double nearest) {
    return (double)(value >> 32) * 4294967296.0 - nearest + (unsigned)value;
}
__host__ __device__ inline double excess(unsigned long long value, double nearest) {
    return (double)(value >> 32) * 4294967296.0 - nearest + (unsigned)value;
}

// Steps from the nearest number to its neighbour, if the mode asks for that.
template <class Real> __host__ __device__ inline Real redirect(Real nearest, double beyond, rounding mode) {
    word_of<Real> bits = same_bits<word_of<Real>>(nearest);
    bool is_negative = bits < 0, is_away = mode == (is_negative ? rd : ru);
    double outwards = is_negative ? -beyond : beyond;
    if (mode != rn)
        bits += is_away ? outwards > 0 : -(outwards < 0);
    return same_bits<Real>(bits);
}

template <class Real, class T> __host__ __device__ inline Real to_real(T value, rounding mode) {
    return redirect((Real)value, excess(value, (Real)value), mode);
}

// A float that rounds to a narrower format as the value does: its last bit is set for whatever was lost.
template <class T> __host__ __device__ inline float to_odd(T value) {
    float truncated = to_real<float>(value, rz);
    double lost = excess(value, truncated);
    return same_bits<float>(same_bits<int>(truncated) | (lost < 0 || lost > 0));
}

template <class Integer, class Real> __host__ __device__ inline Integer to_integer(Real x, rounding mode) {
    const Integer top_bit = (Integer)(1ull << (8 * sizeof(Integer) - 1));
    const Integer lowest = (Integer)-1 < 0 ? top_bit : 0, highest = (Integer)~lowest;
    if (x != x)
        return sizeof(Integer) == 8 || sizeof(Real) == 8 ? top_bit : 0;
    x = mode == rn ? __builtin_rint(x) : mode == ru ? __builtin_ceil(x) : mode == rd ? __builtin_floor(x) : x;
    return x <= (Real)lowest ? lowest : x >= (Real)highest ? highest : (Integer)x;
}

} // namespace cu2port_hip

#define CU2PORT_HIP_MODE(name, To, From, how, mode)                                                          \
    __device__ inline To name##_##mode(From x) CU2PORT_CORRECTED {                                           \
        return cu2port_hip::how<To>(x, cu2port_hip::mode);                                                   \
    }
#define CU2PORT_HIP_MODES(...)                                                                               \
    CU2PORT_HIP_MODE(__VA_ARGS__, rn)                                                                        \
    CU2PORT_HIP_MODE(__VA_ARGS__, rz)                                                                        \
    CU2PORT_HIP_MODE(__VA_ARGS__, ru)                                                                        \
    CU2PORT_HIP_MODE(__VA_ARGS__, rd)

CU2PORT_HIP_MODES(__float2int, int, float, to_integer)
CU2PORT_HIP_MODES(__float2uint, unsigned, float, to_integer)
CU2PORT_HIP_MODES(__float2ll, long long, float, to_integer)
CU2PORT_HIP_MODES(__float2ull, unsigned long long, float, to_integer)
CU2PORT_HIP_MODES(__double2int, int, double, to_integer)
CU2PORT_HIP_MODES(__double2uint, unsigned, double, to_integer)
CU2PORT_HIP_MODES(__double2ll, long long, double, to_integer)
CU2PORT_HIP_MODES(__double2ull, unsigned long long, double, to_integer)
CU2PORT_HIP_MODES(__double2float, float, double, to_real)
CU2PORT_HIP_MODES(__int2float, float, int, to_real)
CU2PORT_HIP_MODES(__uint2float, float, unsigned, to_real)
CU2PORT_HIP_MODES(__ll2float, float, long long, to_real)
CU2PORT_HIP_MODES(__ull2float, float, unsigned long long, to_real)
CU2PORT_HIP_MODES(__ll2double, double, long long, to_real)
CU2PORT_HIP_MODES(__ull2double, double, unsigned long long, to_real)

#undef CU2PORT_HIP_MODE
#undef CU2PORT_HIP_MODES

} // extern "C++"
#endif
#endif
