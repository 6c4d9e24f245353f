// The bits of floating-point numbers, for code that runs on both the host and the device.
#ifndef CU2PORT_DEVICE_BITS_H
#define CU2PORT_DEVICE_BITS_H

#ifdef __HIP__ // HIP output borrows this header
#define CU2PORT_PLAIN_BITS __host__ __device__ inline
#define CU2PORT_UNFUSED _Pragma("clang fp contract(off)") // hipcc fuses across statements
#else
#include "../../host_defines.h"
#include "binding.h"
#define CU2PORT_PLAIN_BITS inline
#define CU2PORT_UNFUSED
#endif

namespace cu2port {

enum rounding { round_to_nearest, round_to_zero, round_up, round_down };

#ifdef __CUDA__
__device__ unsigned bits_of(float) CU2PORT_BUILTIN(as_uint, If);
__device__ unsigned long long bits_of(double) CU2PORT_BUILTIN(as_ulong, Ld);
__device__ float float_of(unsigned) CU2PORT_BUILTIN(as_float, fI);
__device__ double double_of(unsigned long long) CU2PORT_BUILTIN(as_double, dL);
__device__ int leading_zeros(unsigned long long) CU2PORT_BUILTIN(clz, LL);
#endif

template <class To, class From> CU2PORT_PLAIN_BITS To host_bit_cast(From from) {
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

CU2PORT_PLAIN_BITS unsigned bits_of(float x) {
    return host_bit_cast<unsigned>(x);
}
CU2PORT_PLAIN_BITS unsigned long long bits_of(double x) {
    return host_bit_cast<unsigned long long>(x);
}
CU2PORT_PLAIN_BITS float float_of(unsigned bits) {
    return host_bit_cast<float>(bits);
}
CU2PORT_PLAIN_BITS double double_of(unsigned long long bits) {
    return host_bit_cast<double>(bits);
}
CU2PORT_PLAIN_BITS int leading_zeros(unsigned long long x) {
    return x ? __builtin_clzll(x) : 64;
}

// a + b - sum, exactly, where `sum` is a + b rounded to nearest (Dekker).
template <class Real> __host__ __device__ inline Real excess_of_sum(Real a, Real b, Real sum) {
    CU2PORT_UNFUSED
    bool a_is_larger = (a < 0 ? -a : a) >= (b < 0 ? -b : b);
    return a_is_larger ? b - (sum - a) : a - (sum - b);
}

} // namespace cu2port

#endif
