// Rounds to floating-point formats of 16 bits and fewer, and widens them again, with integer arithmetic.
#ifndef CU2PORT_DEVICE_NARROW_H
#define CU2PORT_DEVICE_NARROW_H

#include "bits.h"

#include <math.h>

namespace cu2port {

template <int ExponentBits, int FractionBits> struct narrow_format {
    static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
    static constexpr unsigned sign = 1u << (ExponentBits + FractionBits);
    static constexpr unsigned infinity = sign - (1u << FractionBits);
    static constexpr unsigned not_a_number = sign - 1;

    // The encoding of significand * 2^exponent, as if the exponent had no upper bound.
    __host__ __device__ static unsigned magnitude(unsigned long long significand, int exponent, bool nearest,
                                                  bool away) {
        if (significand == 0)
            return 0;
        int zeros = leading_zeros(significand);
        significand <<= zeros;
        int biased = exponent + 63 - zeros + bias;
        int dropped = 63 - FractionBits + (biased < 1 ? 1 - biased : 0);
        if (dropped > 64)
            return away;
        unsigned kept = dropped == 64 ? 0 : (unsigned)(significand >> dropped);
        unsigned long long rest = significand << (64 - dropped), tie = 1ull << 63;
        bool up = nearest ? rest > tie || (rest == tie && kept & 1) : away && rest != 0;
        return ((unsigned)(biased < 1 ? 0 : biased - 1) << FractionBits) + kept + up;
    }

    __host__ __device__ static unsigned encode(bool negative, unsigned long long significand, int exponent,
                                               rounding mode) {
        bool nearest = mode == round_to_nearest, away = mode == (negative ? round_down : round_up);
        unsigned bits = magnitude(significand, exponent, nearest, away);
        if (bits >= infinity)
            bits = nearest || away ? infinity : infinity - 1;
        return negative ? bits | sign : bits;
    }

    template <int Exponent, int Fraction>
    __host__ __device__ static unsigned from_bits(unsigned long long bits, rounding mode) {
        bool negative = bits >> (Exponent + Fraction);
        int biased = (int)(bits >> Fraction) & ((1 << Exponent) - 1);
        unsigned long long fraction = bits & ((1ull << Fraction) - 1);
        if (biased == (1 << Exponent) - 1)
            return fraction ? not_a_number : negative ? sign | infinity : infinity;
        int exponent = (biased ? biased : 1) - ((1 << (Exponent - 1)) - 1) - Fraction;
        return encode(negative, biased ? fraction | 1ull << Fraction : fraction, exponent, mode);
    }

    __host__ __device__ static unsigned from(float x, rounding mode) {
        return from_bits<8, 23>(bits_of(x), mode);
    }
    __host__ __device__ static unsigned from(double x, rounding mode) {
        return from_bits<11, 52>(bits_of(x), mode);
    }
    __host__ __device__ static unsigned from(unsigned long long x, rounding mode) {
        return encode(false, x, 0, mode);
    }
    __host__ __device__ static unsigned from(long long x, rounding mode) {
        return encode(x < 0, x < 0 ? 0 - (unsigned long long)x : (unsigned long long)x, 0, mode);
    }

    // Reads the top exponent as an ordinary one.
    __host__ __device__ static float finite_value(unsigned bits) {
        unsigned size = bits & (sign - 1);
        float value = size >> FractionBits ? float_of((size << (23 - FractionBits)) + ((127u - bias) << 23))
                                           : size * float_of((128u - bias - FractionBits) << 23);
        return bits & sign ? -value : value;
    }

    __host__ __device__ static float value(unsigned bits) {
        if ((bits & infinity) != infinity)
            return finite_value(bits);
        return float_of((bits & (sign - 1)) != infinity ? 0x7fffffffu
                        : bits & sign                   ? 0xff800000u
                                                        : 0x7f800000u);
    }
};

typedef narrow_format<5, 10> half_format;
typedef narrow_format<8, 7> bfloat16_format;

inline float widen_half(unsigned short bits) {
    return half_format::value(bits);
}
inline unsigned short nearest_half(float x) {
    return (unsigned short)half_format::from(x, round_to_nearest);
}
inline float widen_bfloat16(unsigned short bits) {
    return float_of((unsigned)bits << 16);
}
inline unsigned short nearest_bfloat16(float x) {
    return (unsigned short)bfloat16_format::from(x, round_to_nearest);
}

// a * b + c for narrow operands, rounded to odd, so that rounding it again to their format is rounding once.
inline float fma_to_odd(float a, float b, float c) {
    float product = a * b;
    float sum = product + c;
    float excess = excess_of_sum(product, c, sum);
    unsigned bits = bits_of(sum);
    if (excess == 0 || sum - sum != 0 || bits & 1)
        return sum;
    return float_of((excess > 0) == (sum > 0) ? bits + 1 : bits - 1);
}

// The common operations, which devices have instructions for. A pair is the two halves of a word.
#define CU2PORT_PAIR_OPERATION(kind, name, symbol)                                                           \
    CU2PORT_DEVICE_SIDE(__device__ unsigned name##_##kind##_pair(unsigned, unsigned)                         \
                            CU2PORT_BUILTIN(cu_##name##_##kind##_pair, III);)                                \
    inline unsigned name##_##kind##_pair(unsigned a, unsigned b) {                                           \
        return nearest_##kind##_pair(widen_##kind(a) symbol widen_##kind(b),                                 \
                                     widen_##kind(a >> 16) symbol widen_##kind(b >> 16));                    \
    }
#define CU2PORT_NARROW_OPERATIONS(kind)                                                                      \
    CU2PORT_DEVICE_SIDE(__device__ float widen_##kind(unsigned short) CU2PORT_BUILTIN(cu_widen_##kind, fS);  \
                        __device__ unsigned short nearest_##kind(float)                                      \
                            CU2PORT_BUILTIN(cu_nearest_##kind, Sf);                                          \
                        __device__ unsigned nearest_##kind##_pair(float, float)                              \
                            CU2PORT_BUILTIN(cu_nearest_##kind##_pair, Iff);                                  \
                        __device__ unsigned fma_##kind##_pair(unsigned, unsigned, unsigned)                  \
                            CU2PORT_BUILTIN(cu_fma_##kind##_pair, IIII);)                                    \
    __device__ unsigned atomic_add_##kind##_pair(unsigned *, unsigned)                                       \
        CU2PORT_BUILTIN(cu_atomic_add_##kind##_pair, IpII);                                                  \
    inline unsigned nearest_##kind##_pair(float low, float high) {                                           \
        return (unsigned)nearest_##kind(high) << 16 | nearest_##kind(low);                                   \
    }                                                                                                        \
    inline unsigned fma_##kind##_pair(unsigned a, unsigned b, unsigned c) {                                  \
        return nearest_##kind##_pair(                                                                        \
            fma_to_odd(widen_##kind(a), widen_##kind(b), widen_##kind(c)),                                   \
            fma_to_odd(widen_##kind(a >> 16), widen_##kind(b >> 16), widen_##kind(c >> 16)));                \
    }                                                                                                        \
    CU2PORT_PAIR_OPERATION(kind, add, +)                                                                     \
    CU2PORT_PAIR_OPERATION(kind, subtract, -)                                                                \
    CU2PORT_PAIR_OPERATION(kind, multiply, *)

CU2PORT_NARROW_OPERATIONS(half)
CU2PORT_NARROW_OPERATIONS(bfloat16)

#undef CU2PORT_PAIR_OPERATION
#undef CU2PORT_NARROW_OPERATIONS

// Rounds, then saturates; NaN gives 0, or the sign bit alone in 64 bits.
template <class Integer> __host__ __device__ inline Integer narrow_to_integer(float x, rounding mode) {
    const bool is_signed = (Integer)-1 < 0;
    const Integer top_bit = (Integer)(1ull << (8 * sizeof(Integer) - 1));
    const Integer lowest = is_signed ? top_bit : 0, highest = (Integer)~lowest;
    if (x != x)
        return sizeof(Integer) == 8 ? top_bit : 0;
    x = mode == round_to_nearest ? rintf(x)
        : mode == round_up       ? ceilf(x)
        : mode == round_down     ? floorf(x)
                                 : truncf(x);
    return x <= (float)lowest ? lowest : x >= (float)highest ? highest : (Integer)x;
}

} // namespace cu2port

#endif
