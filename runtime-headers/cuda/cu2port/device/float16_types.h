// A 16-bit floating-point type, its pair, and their conversions. No include guard: cuda_fp16.h and
// cuda_bf16.h each read this once, having defined
//     CU2PORT_ONE, CU2PORT_TWO    the two types, and CU2PORT_ONE_RAW, CU2PORT_TWO_RAW their plain forms
//     CU2PORT_NAME(head, tail)    head, then `half` or `bfloat16`, then tail
//     CU2PORT_IMPLICIT, CU2PORT_ONE_OPERATORS, CU2PORT_TWO_OPERATORS    1, or 0 where the program opts out

#define CU2PORT_BOTH_SIDES __host__ __device__ inline
#define CU2PORT_FORMAT cu2port::CU2PORT_NAME(, _format)

struct __align__(2) CU2PORT_ONE {
    unsigned short __x;

    CU2PORT_ONE() = default;
    __host__ __device__ constexpr CU2PORT_ONE(const CU2PORT_ONE_RAW &raw) : __x(raw.x) {}
    __host__ __device__ operator CU2PORT_ONE_RAW() const {
        CU2PORT_ONE_RAW raw = {__x};
        return raw;
    }

#if CU2PORT_IMPLICIT
#define CU2PORT_FROM(Type, Wide)                                                                             \
    __host__ __device__ CU2PORT_ONE(Type x)                                                                  \
        : __x((unsigned short)CU2PORT_FORMAT::from((Wide)x, cu2port::round_to_nearest)) {}
    __host__ __device__ CU2PORT_ONE(float x) : __x(cu2port::CU2PORT_NAME(nearest_, )(x)) {}
    CU2PORT_FROM(double, double)
    CU2PORT_FROM(int, long long)
    CU2PORT_FROM(long, long long)
    CU2PORT_FROM(long long, long long)
    CU2PORT_FROM(unsigned, unsigned long long)
    CU2PORT_FROM(unsigned long, unsigned long long)
    CU2PORT_FROM(unsigned long long, unsigned long long)
#undef CU2PORT_FROM

    __host__ __device__ operator float() const {
        return cu2port::CU2PORT_NAME(widen_, )(__x);
    }
#endif
};

struct __align__(4) CU2PORT_TWO {
    CU2PORT_ONE x, y;

    CU2PORT_TWO() = default;
    __host__ __device__ constexpr CU2PORT_TWO(const CU2PORT_ONE &low, const CU2PORT_ONE &high)
        : x(low), y(high) {}
    __host__ __device__ CU2PORT_TWO(const CU2PORT_TWO_RAW &raw) {
        x.__x = raw.x;
        y.__x = raw.y;
    }
    __host__ __device__ operator CU2PORT_TWO_RAW() const {
        CU2PORT_TWO_RAW raw = {x.__x, y.__x};
        return raw;
    }
};

CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_NAME(__ushort_as_, )(unsigned short bits) {
    CU2PORT_ONE value;
    value.__x = bits;
    return value;
}

namespace cu2port {
CU2PORT_BOTH_SIDES unsigned pair_bits(CU2PORT_TWO pair) {
    return (unsigned)pair.y.__x << 16 | pair.x.__x;
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(, _pair)(unsigned bits) {
    CU2PORT_TWO pair;
    pair.x.__x = (unsigned short)bits;
    pair.y.__x = (unsigned short)(bits >> 16);
    return pair;
}
} // namespace cu2port

#define CU2PORT_PAIR_OF_BITS cu2port::CU2PORT_NAME(, _pair)
#define CU2PORT_OF_BITS(bits) CU2PORT_NAME(__ushort_as_, )((unsigned short)(bits))
#define CU2PORT_WIDEN CU2PORT_NAME(__, 2float)
#define CU2PORT_ROUND CU2PORT_NAME(__float2, )

CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_NAME(__short_as_, )(short bits) {
    return CU2PORT_OF_BITS(bits);
}
CU2PORT_BOTH_SIDES unsigned short CU2PORT_NAME(__, _as_ushort)(CU2PORT_ONE a) {
    return a.__x;
}
CU2PORT_BOTH_SIDES short CU2PORT_NAME(__, _as_short)(CU2PORT_ONE a) {
    return (short)a.__x;
}
CU2PORT_BOTH_SIDES float CU2PORT_WIDEN(CU2PORT_ONE a) {
    return cu2port::CU2PORT_NAME(widen_, )(a.__x);
}
CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_ROUND(float x) {
    return CU2PORT_OF_BITS(cu2port::CU2PORT_NAME(nearest_, )(x));
}
CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_NAME(__float2, _rn)(float x) {
    return CU2PORT_ROUND(x);
}

#define CU2PORT_ENCODE(name, Type, Wide, mode)                                                               \
    CU2PORT_BOTH_SIDES CU2PORT_ONE name(Type x) {                                                            \
        return CU2PORT_OF_BITS(CU2PORT_FORMAT::from((Wide)x, cu2port::mode));                                \
    }
#define CU2PORT_INTEGER_MODE(word, Type, Wide, suffix, mode)                                                 \
    CU2PORT_ENCODE(CU2PORT_NAME(__##word##2, suffix), Type, Wide, mode)                                      \
    CU2PORT_BOTH_SIDES Type CU2PORT_NAME(__, 2##word##suffix)(CU2PORT_ONE a) {                               \
        return cu2port::narrow_to_integer<Type>(CU2PORT_WIDEN(a), cu2port::mode);                            \
    }
#define CU2PORT_INTEGER(word, Type, Wide)                                                                    \
    CU2PORT_INTEGER_MODE(word, Type, Wide, _rn, round_to_nearest)                                            \
    CU2PORT_INTEGER_MODE(word, Type, Wide, _rz, round_to_zero)                                               \
    CU2PORT_INTEGER_MODE(word, Type, Wide, _ru, round_up)                                                    \
    CU2PORT_INTEGER_MODE(word, Type, Wide, _rd, round_down)

CU2PORT_ENCODE(CU2PORT_NAME(__double2, ), double, double, round_to_nearest)
CU2PORT_ENCODE(CU2PORT_NAME(__float2, _rz), float, float, round_to_zero)
CU2PORT_ENCODE(CU2PORT_NAME(__float2, _ru), float, float, round_up)
CU2PORT_ENCODE(CU2PORT_NAME(__float2, _rd), float, float, round_down)
CU2PORT_INTEGER(short, short, long long)
CU2PORT_INTEGER(int, int, long long)
CU2PORT_INTEGER(ll, long long, long long)
CU2PORT_INTEGER(ushort, unsigned short, unsigned long long)
CU2PORT_INTEGER(uint, unsigned, unsigned long long)
CU2PORT_INTEGER(ull, unsigned long long, unsigned long long)

#undef CU2PORT_ENCODE
#undef CU2PORT_INTEGER_MODE
#undef CU2PORT_INTEGER

CU2PORT_BOTH_SIDES signed char CU2PORT_NAME(__, 2char_rz)(CU2PORT_ONE a) {
    return cu2port::narrow_to_integer<signed char>(CU2PORT_WIDEN(a), cu2port::round_to_zero);
}
CU2PORT_BOTH_SIDES unsigned char CU2PORT_NAME(__, 2uchar_rz)(CU2PORT_ONE a) {
    return cu2port::narrow_to_integer<unsigned char>(CU2PORT_WIDEN(a), cu2port::round_to_zero);
}

CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(make_, 2)(CU2PORT_ONE low, CU2PORT_ONE high) {
    return CU2PORT_TWO(low, high);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__halves2, 2)(CU2PORT_ONE low, CU2PORT_ONE high) {
    return CU2PORT_TWO(low, high);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__floats2, 2_rn)(float low, float high) {
    return CU2PORT_PAIR_OF_BITS(cu2port::CU2PORT_NAME(nearest_, _pair)(low, high));
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__float2, 2_rn)(float x) {
    return CU2PORT_NAME(__floats2, 2_rn)(x, x);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__float22, 2_rn)(float2 a) {
    return CU2PORT_NAME(__floats2, 2_rn)(a.x, a.y);
}
CU2PORT_BOTH_SIDES float2 CU2PORT_NAME(__, 22float2)(CU2PORT_TWO a) {
    float2 wide = {CU2PORT_WIDEN(a.x), CU2PORT_WIDEN(a.y)};
    return wide;
}
CU2PORT_BOTH_SIDES float __low2float(CU2PORT_TWO a) {
    return CU2PORT_WIDEN(a.x);
}
CU2PORT_BOTH_SIDES float __high2float(CU2PORT_TWO a) {
    return CU2PORT_WIDEN(a.y);
}
CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_NAME(__low2, )(CU2PORT_TWO a) {
    return a.x;
}
CU2PORT_BOTH_SIDES CU2PORT_ONE CU2PORT_NAME(__high2, )(CU2PORT_TWO a) {
    return a.y;
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__low2, 2)(CU2PORT_TWO a) {
    return CU2PORT_TWO(a.x, a.x);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__high2, 2)(CU2PORT_TWO a) {
    return CU2PORT_TWO(a.y, a.y);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__lows2, 2)(CU2PORT_TWO a, CU2PORT_TWO b) {
    return CU2PORT_TWO(a.x, b.x);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO CU2PORT_NAME(__highs2, 2)(CU2PORT_TWO a, CU2PORT_TWO b) {
    return CU2PORT_TWO(a.y, b.y);
}
CU2PORT_BOTH_SIDES CU2PORT_TWO __lowhigh2highlow(CU2PORT_TWO a) {
    return CU2PORT_TWO(a.y, a.x);
}

#include "float16_arithmetic.h"
#ifdef __CUDACC__
#include "float16_device.h"
#endif

#undef CU2PORT_BOTH_SIDES
#undef CU2PORT_FORMAT
#undef CU2PORT_OF_BITS
#undef CU2PORT_PAIR_OF_BITS
#undef CU2PORT_WIDEN
#undef CU2PORT_ROUND
#undef CU2PORT_ONE
#undef CU2PORT_TWO
#undef CU2PORT_ONE_RAW
#undef CU2PORT_TWO_RAW
#undef CU2PORT_NAME
#undef CU2PORT_IMPLICIT
#undef CU2PORT_ONE_OPERATORS
#undef CU2PORT_TWO_OPERATORS
