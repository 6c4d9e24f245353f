// Part of half.h. Before HIP 6 the members of a __half2 are integers, so HIP's type is set aside for one
// whose members are halves. The host also gets the arithmetic that only the device had.
#ifdef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
#error "include cu2port/hip/half.h before hip/hip_fp16.h, whose __half2 has integers for members before HIP 6"
#endif

#define __half2 __hip_half2
#define half2 __hip_half2_alias
#include <hip/hip_fp16.h>
#undef __half2
#undef half2

extern "C++" {

struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    __host__ __device__ __half2(const __half &low, const __half &high) : x(low), y(high) {}
    __host__ __device__ __half2(const __half2_raw &raw)
        : x(__half_raw{raw.data.x}), y(__half_raw{raw.data.y}) {}
    __host__ __device__ operator __half2_raw() const {
        return cu2port_hip::same_bits<__half2_raw>(*this);
    }
};

#ifndef HIP_NO_HALF
typedef __half2 half2;
#endif

#define CU2PORT_HIP_BOTH __host__ __device__ inline CU2PORT_CORRECTED
#define CU2PORT_HIP_PAIR(name, parameters, low, high)                                                        \
    CU2PORT_HIP_BOTH __half2 name parameters {                                                               \
        return __half2(low, high);                                                                           \
    }

CU2PORT_HIP_PAIR(make_half2, (__half a, __half b), a, b)
CU2PORT_HIP_PAIR(__halves2half2, (__half a, __half b), a, b)
CU2PORT_HIP_PAIR(__half2half2, (__half a), a, a)
CU2PORT_HIP_PAIR(__float2half2_rn, (float a), __float2half(a), __float2half(a))
CU2PORT_HIP_PAIR(__floats2half2_rn, (float a, float b), __float2half(a), __float2half(b))
CU2PORT_HIP_PAIR(__float22half2_rn, (float2 a), __float2half(a.x), __float2half(a.y))
CU2PORT_HIP_PAIR(__low2half2, (__half2 a), a.x, a.x)
CU2PORT_HIP_PAIR(__high2half2, (__half2 a), a.y, a.y)
CU2PORT_HIP_PAIR(__lows2half2, (__half2 a, __half2 b), a.x, b.x)
CU2PORT_HIP_PAIR(__highs2half2, (__half2 a, __half2 b), a.y, b.y)
CU2PORT_HIP_PAIR(__lowhigh2highlow, (__half2 a), a.y, a.x)
CU2PORT_HIP_PAIR(__ldg, (const __half2 *a), a->x, a->y)

#define CU2PORT_HIP_PART(Type, name, value)                                                                  \
    CU2PORT_HIP_BOTH Type name(__half2 a) {                                                                  \
        return value;                                                                                        \
    }

CU2PORT_HIP_PART(__half, __low2half, a.x)
CU2PORT_HIP_PART(__half, __high2half, a.y)
CU2PORT_HIP_PART(float, __low2float, __half2float(a.x))
CU2PORT_HIP_PART(float, __high2float, __half2float(a.y))
CU2PORT_HIP_PART(float2, __half22float2, make_float2(__half2float(a.x), __half2float(a.y)))

namespace cu2port_hip {
__host__ __device__ inline __hip_half2 hips(__half2 a) {
    return same_bits<__hip_half2>(a);
}
} // namespace cu2port_hip

#define CU2PORT_HIP_UNARY(name)                                                                              \
    CU2PORT_HIP_PART(__half2, name, cu2port_hip::same_bits<__half2>(name(cu2port_hip::hips(a))))

CU2PORT_HIP_UNARY(__habs2)
CU2PORT_HIP_UNARY(__hneg2)
CU2PORT_HIP_UNARY(h2ceil)
CU2PORT_HIP_UNARY(h2cos)
CU2PORT_HIP_UNARY(h2exp)
CU2PORT_HIP_UNARY(h2exp10)
CU2PORT_HIP_UNARY(h2exp2)
CU2PORT_HIP_UNARY(h2floor)
CU2PORT_HIP_UNARY(h2log)
CU2PORT_HIP_UNARY(h2log10)
CU2PORT_HIP_UNARY(h2log2)
CU2PORT_HIP_UNARY(h2rint)
CU2PORT_HIP_UNARY(h2rsqrt)
CU2PORT_HIP_UNARY(h2sqrt)
CU2PORT_HIP_UNARY(h2trunc)

CU2PORT_HIP_BOTH __half hsin(__half a) {
    return __float2half(sinf(__half2float(a)));
}

CU2PORT_HIP_PAIR(h2sin, (__half2 a), hsin(a.x), hsin(a.y))

CU2PORT_HIP_BOTH __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
    using namespace cu2port_hip;
    return same_bits<__half2>(__hfma2(hips(a), hips(b), hips(c)));
}

#define CU2PORT_HIP_BINARY(one, two, symbol)                                                                 \
    CU2PORT_HIP_BOTH __half one(__half a, __half b) {                                                        \
        return __half_raw{(_Float16)(__half_raw(a).data symbol __half_raw(b).data)};                         \
    }                                                                                                        \
    CU2PORT_HIP_BOTH __half2 two(__half2 a, __half2 b) {                                                     \
        return __half2_raw{__half2_raw(a).data symbol __half2_raw(b).data};                                  \
    }

CU2PORT_HIP_BINARY(__hadd, __hadd2, +)
CU2PORT_HIP_BINARY(__hsub, __hsub2, -)
CU2PORT_HIP_BINARY(__hmul, __hmul2, *)
CU2PORT_HIP_BINARY(__hdiv, __h2div, /)

#ifndef __HIP_NO_HALF_OPERATORS__
#define CU2PORT_HIP_OPERATOR(Type, symbol, function)                                                         \
    CU2PORT_HIP_BOTH Type operator symbol(const Type &a, const Type &b) {                                    \
        return function(a, b);                                                                               \
    }                                                                                                        \
    CU2PORT_HIP_BOTH Type &operator symbol##=(Type & a, const Type & b) {                                    \
        return a = function(a, b);                                                                           \
    }
#define CU2PORT_HIP_OPERATORS(symbol, one, two)                                                              \
    CU2PORT_HIP_OPERATOR(__half, symbol, one)                                                                \
    CU2PORT_HIP_OPERATOR(__half2, symbol, two)
#define CU2PORT_HIP_STEP(symbol, function)                                                                   \
    CU2PORT_HIP_BOTH __half2 &operator symbol(__half2 & a) {                                                 \
        return a = function(a, __float2half2_rn(1));                                                         \
    }                                                                                                        \
    CU2PORT_HIP_BOTH __half2 operator symbol(__half2 &a, int) {                                              \
        __half2 old = a;                                                                                     \
        symbol a;                                                                                            \
        return old;                                                                                          \
    }

CU2PORT_HIP_OPERATORS(+, __hadd, __hadd2)
CU2PORT_HIP_OPERATORS(-, __hsub, __hsub2)
CU2PORT_HIP_OPERATORS(*, __hmul, __hmul2)
CU2PORT_HIP_OPERATORS(/, __hdiv, __h2div)
CU2PORT_HIP_STEP(++, __hadd2)
CU2PORT_HIP_STEP(--, __hsub2)
CU2PORT_HIP_PART(__half2, operator+, a)
CU2PORT_HIP_PART(__half2, operator-, __hneg2(a))

#undef CU2PORT_HIP_OPERATOR
#undef CU2PORT_HIP_OPERATORS
#undef CU2PORT_HIP_STEP
#endif

#undef CU2PORT_HIP_BOTH
#undef CU2PORT_HIP_PAIR
#undef CU2PORT_HIP_PART
#undef CU2PORT_HIP_UNARY
#undef CU2PORT_HIP_BINARY

} // extern "C++"
