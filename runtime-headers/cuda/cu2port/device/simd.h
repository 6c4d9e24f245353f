// Operations on two halfwords or four bytes packed in a word, and the three-way minima of dynamic
// programming.
#ifndef CU2PORT_DEVICE_SIMD_H
#define CU2PORT_DEVICE_SIMD_H

#include "math.h"

namespace cu2port {

template <class Lane> __host__ __device__ inline int saturate(int value) {
    const int span = 1 << 8 * sizeof(Lane);
    const int lowest = (Lane)-1 < 0 ? -span / 2 : 0;
    return min(max(value, lowest), lowest + span - 1);
}

} // namespace cu2port

// `value` is an expression of the lanes x and y.
#define CU2PORT_LANES(name, Type, parameters, second, value)                                                 \
    CU2PORT_YIELDING __host__ __device__ unsigned name parameters {                                          \
        typedef Type Lane;                                                                                   \
        const unsigned width = 8 * sizeof(Lane);                                                             \
        unsigned result = 0;                                                                                 \
        for (unsigned shift = 0; shift < 32; shift += width) {                                               \
            int x = (Lane)(a >> shift), y = (Lane)(second >> shift);                                         \
            result |= ((unsigned)(value) & ((1u << width) - 1)) << shift;                                    \
        }                                                                                                    \
        return result;                                                                                       \
    }
#define CU2PORT_SIGNED(name, value)                                                                          \
    CU2PORT_LANES(name##2, short, (unsigned a, unsigned b), b, value)                                        \
    CU2PORT_LANES(name##4, signed char, (unsigned a, unsigned b), b, value)
#define CU2PORT_UNSIGNED(name, value)                                                                        \
    CU2PORT_LANES(name##2, unsigned short, (unsigned a, unsigned b), b, value)                               \
    CU2PORT_LANES(name##4, unsigned char, (unsigned a, unsigned b), b, value)
#define CU2PORT_BOTH(name, value) CU2PORT_SIGNED(name##s, value) CU2PORT_UNSIGNED(name##u, value)
#define CU2PORT_AGAINST_ZERO(name, value)                                                                    \
    CU2PORT_LANES(name##2, short, (unsigned a), 0, value)                                                    \
    CU2PORT_LANES(name##4, signed char, (unsigned a), 0, value)

CU2PORT_AGAINST_ZERO(__vabs, abs(x - y))
CU2PORT_AGAINST_ZERO(__vabsss, cu2port::saturate<Lane>(abs(x - y)))
CU2PORT_AGAINST_ZERO(__vneg, y - x)
CU2PORT_AGAINST_ZERO(__vnegss, cu2port::saturate<Lane>(y - x))
CU2PORT_UNSIGNED(__vadd, x + y)
CU2PORT_UNSIGNED(__vsub, x - y)
CU2PORT_SIGNED(__vaddss, cu2port::saturate<Lane>(x + y))
CU2PORT_SIGNED(__vsubss, cu2port::saturate<Lane>(x - y))
CU2PORT_UNSIGNED(__vaddus, cu2port::saturate<Lane>(x + y))
CU2PORT_UNSIGNED(__vsubus, cu2port::saturate<Lane>(x - y))
CU2PORT_UNSIGNED(__vhaddu, (x + y) >> 1)
CU2PORT_BOTH(__vavg, (x + y + (x + y >= 0)) >> 1)
CU2PORT_BOTH(__vabsdiff, abs(x - y))
CU2PORT_BOTH(__vmax, max(x, y))
CU2PORT_BOTH(__vmin, min(x, y))
CU2PORT_UNSIGNED(__vcmpeq, -(x == y))
CU2PORT_UNSIGNED(__vcmpne, -(x != y))
CU2PORT_BOTH(__vcmpge, -(x >= y))
CU2PORT_BOTH(__vcmpgt, -(x > y))
CU2PORT_BOTH(__vcmple, -(x <= y))
CU2PORT_BOTH(__vcmplt, -(x < y))
CU2PORT_UNSIGNED(__vseteq, x == y)
CU2PORT_UNSIGNED(__vsetne, x != y)
CU2PORT_BOTH(__vsetge, x >= y)
CU2PORT_BOTH(__vsetgt, x > y)
CU2PORT_BOTH(__vsetle, x <= y)
CU2PORT_BOTH(__vsetlt, x < y)

#undef CU2PORT_LANES
#undef CU2PORT_SIGNED
#undef CU2PORT_UNSIGNED
#undef CU2PORT_BOTH
#undef CU2PORT_AGAINST_ZERO

#define CU2PORT_DIFFERENCE_SUMS(sign)                                                                        \
    CU2PORT_YIELDING __device__ unsigned __vsad##sign##2(unsigned a, unsigned b) {                           \
        unsigned gaps = __vabsdiff##sign##2(a, b);                                                           \
        return (gaps & 0xffff) + (gaps >> 16);                                                               \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ unsigned __vsad##sign##4(unsigned a, unsigned b) {                           \
        unsigned gaps = __vabsdiff##sign##4(a, b);                                                           \
        return (gaps & 0xff) + (gaps >> 8 & 0xff) + (gaps >> 16 & 0xff) + (gaps >> 24);                      \
    }

CU2PORT_DIFFERENCE_SUMS(s)
CU2PORT_DIFFERENCE_SUMS(u)

#undef CU2PORT_DIFFERENCE_SUMS

#define CU2PORT_THREE_WAY(T, name, value)                                                                    \
    CU2PORT_YIELDING __host__ __device__ T name(T a, T b, T c) {                                             \
        return value;                                                                                        \
    }
#define CU2PORT_WITH_WINNER(T, name, pick)                                                                   \
    CU2PORT_YIELDING __host__ __device__ T name(T a, T b, bool *first_won) {                                 \
        *first_won = pick(a, b) == a;                                                                        \
        return pick(a, b);                                                                                   \
    }
#define CU2PORT_WITH_WINNERS(name, pick)                                                                     \
    CU2PORT_YIELDING __host__ __device__ unsigned name(unsigned a, unsigned b, bool *high_won,               \
                                                       bool *low_won) {                                      \
        unsigned winners = pick(a, b);                                                                       \
        *high_won = (winners ^ a) >> 16 == 0;                                                                \
        *low_won = (winners ^ a) << 16 == 0;                                                                 \
        return winners;                                                                                      \
    }
#define CU2PORT_DYNAMIC_PROGRAMMING(pick)                                                                    \
    CU2PORT_YIELDING __host__ __device__ int __vi##pick##_s32_relu(int a, int b) {                           \
        return max(pick(a, b), 0);                                                                           \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ unsigned __vi##pick##_s16x2_relu(unsigned a, unsigned b) {          \
        return __vmaxs2(__v##pick##s2(a, b), 0);                                                             \
    }                                                                                                        \
    CU2PORT_THREE_WAY(int, __vi##pick##3_s32, pick(pick(a, b), c))                                           \
    CU2PORT_THREE_WAY(unsigned, __vi##pick##3_u32, pick(pick(a, b), c))                                      \
    CU2PORT_THREE_WAY(unsigned, __vi##pick##3_s16x2, __v##pick##s2(__v##pick##s2(a, b), c))                  \
    CU2PORT_THREE_WAY(unsigned, __vi##pick##3_u16x2, __v##pick##u2(__v##pick##u2(a, b), c))                  \
    CU2PORT_THREE_WAY(int, __vi##pick##3_s32_relu, __vi##pick##_s32_relu(pick(a, b), c))                     \
    CU2PORT_THREE_WAY(unsigned, __vi##pick##3_s16x2_relu, __vi##pick##_s16x2_relu(__v##pick##s2(a, b), c))   \
    CU2PORT_THREE_WAY(int, __viadd##pick##_s32, pick((int)((unsigned)a + (unsigned)b), c))                   \
    CU2PORT_THREE_WAY(unsigned, __viadd##pick##_u32, pick(a + b, c))                                         \
    CU2PORT_THREE_WAY(unsigned, __viadd##pick##_s16x2, __v##pick##s2(__vadd2(a, b), c))                      \
    CU2PORT_THREE_WAY(unsigned, __viadd##pick##_u16x2, __v##pick##u2(__vadd2(a, b), c))                      \
    CU2PORT_THREE_WAY(int, __viadd##pick##_s32_relu, max(__viadd##pick##_s32(a, b, c), 0))                   \
    CU2PORT_THREE_WAY(unsigned, __viadd##pick##_s16x2_relu, __vi##pick##_s16x2_relu(__vadd2(a, b), c))       \
    CU2PORT_WITH_WINNER(int, __vib##pick##_s32, pick)                                                        \
    CU2PORT_WITH_WINNER(unsigned, __vib##pick##_u32, pick)                                                   \
    CU2PORT_WITH_WINNERS(__vib##pick##_s16x2, __v##pick##s2)                                                 \
    CU2PORT_WITH_WINNERS(__vib##pick##_u16x2, __v##pick##u2)

CU2PORT_DYNAMIC_PROGRAMMING(min)
CU2PORT_DYNAMIC_PROGRAMMING(max)

#undef CU2PORT_THREE_WAY
#undef CU2PORT_WITH_WINNER
#undef CU2PORT_WITH_WINNERS
#undef CU2PORT_DYNAMIC_PROGRAMMING

#endif
