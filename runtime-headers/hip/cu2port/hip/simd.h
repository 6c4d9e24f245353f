// CUDA's operations on the two halves or four bytes of a word, which HIP lacks.
#ifndef CU2PORT_HIP_SIMD_H
#define CU2PORT_HIP_SIMD_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIPCC__)
extern "C++" {

namespace cu2port_hip {

template <class T> __host__ __device__ inline T greater(T a, T b) {
    return a < b ? b : a;
}

template <class T> __host__ __device__ inline T lesser(T a, T b) {
    return b < a ? b : a;
}

__host__ __device__ inline int clamp(int value, int low, int high) {
    return lesser(greater(value, low), high);
}

} // namespace cu2port_hip

// The expression makes one element of the result from elements a and b, whose type spans low to high.
#define CU2PORT_HIP_ELEMENTWISE(name, Element, least, greatest, expression)                                  \
    __host__ __device__ inline unsigned name(unsigned x, unsigned y) {                                       \
        using cu2port_hip::clamp;                                                                            \
        enum { low = (least), high = (greatest), bits = 8 * sizeof(Element) };                               \
        unsigned result = 0;                                                                                 \
        for (int shift = 0; shift < 32; shift += bits) {                                                     \
            int a = (Element)(x >> shift), b = (Element)(y >> shift);                                        \
            result |= ((unsigned)(expression) & ((1u << bits) - 1)) << shift;                                \
        }                                                                                                    \
        return result;                                                                                       \
    }
#define CU2PORT_HIP_SIGNED(halves, bytes, expression)                                                        \
    CU2PORT_HIP_ELEMENTWISE(halves, short, -32768, 32767, expression)                                        \
    CU2PORT_HIP_ELEMENTWISE(bytes, signed char, -128, 127, expression)
#define CU2PORT_HIP_UNSIGNED(halves, bytes, expression)                                                      \
    CU2PORT_HIP_ELEMENTWISE(halves, unsigned short, 0, 65535, expression)                                    \
    CU2PORT_HIP_ELEMENTWISE(bytes, unsigned char, 0, 255, expression)

CU2PORT_HIP_UNSIGNED(cu2port_vadd2, cu2port_vadd4, a + b)
CU2PORT_HIP_UNSIGNED(cu2port_vsub2, cu2port_vsub4, a - b)
CU2PORT_HIP_SIGNED(cu2port_vaddss2, cu2port_vaddss4, clamp(a + b, low, high))
CU2PORT_HIP_UNSIGNED(cu2port_vaddus2, cu2port_vaddus4, clamp(a + b, low, high))
CU2PORT_HIP_SIGNED(cu2port_vsubss2, cu2port_vsubss4, clamp(a - b, low, high))
CU2PORT_HIP_UNSIGNED(cu2port_vsubus2, cu2port_vsubus4, clamp(a - b, low, high))
CU2PORT_HIP_SIGNED(cu2port_vavgs2, cu2port_vavgs4, (a + b + (a + b >= 0)) >> 1)
CU2PORT_HIP_UNSIGNED(cu2port_vavgu2, cu2port_vavgu4, (a + b + 1) >> 1)
CU2PORT_HIP_UNSIGNED(cu2port_vhaddu2, cu2port_vhaddu4, (a + b) >> 1)
CU2PORT_HIP_SIGNED(cu2port_vabsdiffs2, cu2port_vabsdiffs4, a < b ? b - a : a - b)
CU2PORT_HIP_UNSIGNED(cu2port_vabsdiffu2, cu2port_vabsdiffu4, a < b ? b - a : a - b)
CU2PORT_HIP_SIGNED(cu2port_vmins2, cu2port_vmins4, b < a ? b : a)
CU2PORT_HIP_UNSIGNED(cu2port_vminu2, cu2port_vminu4, b < a ? b : a)
CU2PORT_HIP_SIGNED(cu2port_vmaxs2, cu2port_vmaxs4, a < b ? b : a)
CU2PORT_HIP_UNSIGNED(cu2port_vmaxu2, cu2port_vmaxu4, a < b ? b : a)
CU2PORT_HIP_UNSIGNED(cu2port_vcmpeq2, cu2port_vcmpeq4, -(a == b))
CU2PORT_HIP_UNSIGNED(cu2port_vcmpne2, cu2port_vcmpne4, -(a != b))
CU2PORT_HIP_SIGNED(cu2port_vcmplts2, cu2port_vcmplts4, -(a < b))
CU2PORT_HIP_UNSIGNED(cu2port_vcmpltu2, cu2port_vcmpltu4, -(a < b))
CU2PORT_HIP_SIGNED(cu2port_vcmples2, cu2port_vcmples4, -(a <= b))
CU2PORT_HIP_UNSIGNED(cu2port_vcmpleu2, cu2port_vcmpleu4, -(a <= b))
CU2PORT_HIP_SIGNED(cu2port_vcmpgts2, cu2port_vcmpgts4, -(a > b))
CU2PORT_HIP_UNSIGNED(cu2port_vcmpgtu2, cu2port_vcmpgtu4, -(a > b))
CU2PORT_HIP_SIGNED(cu2port_vcmpges2, cu2port_vcmpges4, -(a >= b))
CU2PORT_HIP_UNSIGNED(cu2port_vcmpgeu2, cu2port_vcmpgeu4, -(a >= b))
CU2PORT_HIP_UNSIGNED(cu2port_vseteq2, cu2port_vseteq4, a == b)
CU2PORT_HIP_UNSIGNED(cu2port_vsetne2, cu2port_vsetne4, a != b)
CU2PORT_HIP_SIGNED(cu2port_vsetlts2, cu2port_vsetlts4, a < b)
CU2PORT_HIP_UNSIGNED(cu2port_vsetltu2, cu2port_vsetltu4, a < b)
CU2PORT_HIP_SIGNED(cu2port_vsetles2, cu2port_vsetles4, a <= b)
CU2PORT_HIP_UNSIGNED(cu2port_vsetleu2, cu2port_vsetleu4, a <= b)
CU2PORT_HIP_SIGNED(cu2port_vsetgts2, cu2port_vsetgts4, a > b)
CU2PORT_HIP_UNSIGNED(cu2port_vsetgtu2, cu2port_vsetgtu4, a > b)
CU2PORT_HIP_SIGNED(cu2port_vsetges2, cu2port_vsetges4, a >= b)
CU2PORT_HIP_UNSIGNED(cu2port_vsetgeu2, cu2port_vsetgeu4, a >= b)

#define CU2PORT_HIP_UNARY(name, expression)                                                                  \
    __device__ inline unsigned name(unsigned x) {                                                            \
        return expression;                                                                                   \
    }

CU2PORT_HIP_UNARY(cu2port_vneg2, cu2port_vsub2(0, x))
CU2PORT_HIP_UNARY(cu2port_vneg4, cu2port_vsub4(0, x))
CU2PORT_HIP_UNARY(cu2port_vnegss2, cu2port_vsubss2(0, x))
CU2PORT_HIP_UNARY(cu2port_vnegss4, cu2port_vsubss4(0, x))
CU2PORT_HIP_UNARY(cu2port_vabs2, cu2port_vabsdiffs2(x, 0))
CU2PORT_HIP_UNARY(cu2port_vabs4, cu2port_vabsdiffs4(x, 0))
CU2PORT_HIP_UNARY(cu2port_vabsss2, cu2port_vmaxs2(x, cu2port_vnegss2(x)))
CU2PORT_HIP_UNARY(cu2port_vabsss4, cu2port_vmaxs4(x, cu2port_vnegss4(x)))

#define CU2PORT_HIP_SUM(name, differences, bits)                                                             \
    __device__ inline unsigned name(unsigned x, unsigned y) {                                                \
        unsigned elements = differences(x, y), sum = 0;                                                      \
        for (int shift = 0; shift < 32; shift += (bits))                                                     \
            sum += elements >> shift & ((1u << (bits)) - 1);                                                 \
        return sum;                                                                                          \
    }

CU2PORT_HIP_SUM(cu2port_vsads2, cu2port_vabsdiffs2, 16)
CU2PORT_HIP_SUM(cu2port_vsadu2, cu2port_vabsdiffu2, 16)
CU2PORT_HIP_SUM(cu2port_vsads4, cu2port_vabsdiffs4, 8)
CU2PORT_HIP_SUM(cu2port_vsadu4, cu2port_vabsdiffu4, 8)

// The dynamic programming instructions pick among two values, three, or a sum and a third. Those that end
// in _relu also pick zero over a negative result.
#define CU2PORT_HIP_OF_TWO(T, name, expression)                                                              \
    __host__ __device__ inline T name(T a, T b) {                                                            \
        return expression;                                                                                   \
    }
#define CU2PORT_HIP_OF_THREE(T, name, expression)                                                            \
    __host__ __device__ inline T name(T a, T b, T c) {                                                       \
        return expression;                                                                                   \
    }
#define CU2PORT_HIP_WINNER(T, name, wins)                                                                    \
    __host__ __device__ inline T name(T a, T b, bool *first_wins) {                                          \
        *first_wins = a wins b;                                                                              \
        return *first_wins ? a : b;                                                                          \
    }
#define CU2PORT_HIP_WINNERS(Half, name, wins, pick)                                                          \
    __host__ __device__ inline unsigned name(unsigned a, unsigned b, bool *high_wins, bool *low_wins) {      \
        *high_wins = (Half)(a >> 16) wins(Half)(b >> 16);                                                    \
        *low_wins = (Half)a wins(Half) b;                                                                    \
        return pick(a, b);                                                                                   \
    }

CU2PORT_HIP_OF_TWO(int, cu2port_vimax_s32_relu, cu2port_hip::greater(cu2port_hip::greater(a, b), 0))
CU2PORT_HIP_OF_TWO(unsigned, cu2port_vimax_s16x2_relu, cu2port_vmaxs2(cu2port_vmaxs2(a, b), 0))
CU2PORT_HIP_OF_THREE(int, cu2port_vimax3_s32, cu2port_hip::greater(cu2port_hip::greater(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimax3_u32, cu2port_hip::greater(cu2port_hip::greater(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimax3_s16x2, cu2port_vmaxs2(cu2port_vmaxs2(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimax3_u16x2, cu2port_vmaxu2(cu2port_vmaxu2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_vimax3_s32_relu, cu2port_vimax_s32_relu(cu2port_hip::greater(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimax3_s16x2_relu, cu2port_vimax_s16x2_relu(cu2port_vmaxs2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_viaddmax_s32, cu2port_hip::greater((int)((unsigned)a + (unsigned)b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmax_u32, cu2port_hip::greater(a + b, c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmax_s16x2, cu2port_vmaxs2(cu2port_vadd2(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmax_u16x2, cu2port_vmaxu2(cu2port_vadd2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_viaddmax_s32_relu, cu2port_hip::greater(cu2port_viaddmax_s32(a, b, c), 0))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmax_s16x2_relu, cu2port_vimax_s16x2_relu(cu2port_vadd2(a, b), c))
CU2PORT_HIP_WINNER(int, cu2port_vibmax_s32, >=)
CU2PORT_HIP_WINNER(unsigned, cu2port_vibmax_u32, >=)
CU2PORT_HIP_WINNERS(short, cu2port_vibmax_s16x2, >=, cu2port_vmaxs2)
CU2PORT_HIP_WINNERS(unsigned short, cu2port_vibmax_u16x2, >=, cu2port_vmaxu2)

CU2PORT_HIP_OF_TWO(int, cu2port_vimin_s32_relu, cu2port_hip::greater(cu2port_hip::lesser(a, b), 0))
CU2PORT_HIP_OF_TWO(unsigned, cu2port_vimin_s16x2_relu, cu2port_vmaxs2(cu2port_vmins2(a, b), 0))
CU2PORT_HIP_OF_THREE(int, cu2port_vimin3_s32, cu2port_hip::lesser(cu2port_hip::lesser(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimin3_u32, cu2port_hip::lesser(cu2port_hip::lesser(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimin3_s16x2, cu2port_vmins2(cu2port_vmins2(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimin3_u16x2, cu2port_vminu2(cu2port_vminu2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_vimin3_s32_relu, cu2port_vimin_s32_relu(cu2port_hip::lesser(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_vimin3_s16x2_relu, cu2port_vimin_s16x2_relu(cu2port_vmins2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_viaddmin_s32, cu2port_hip::lesser((int)((unsigned)a + (unsigned)b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmin_u32, cu2port_hip::lesser(a + b, c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmin_s16x2, cu2port_vmins2(cu2port_vadd2(a, b), c))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmin_u16x2, cu2port_vminu2(cu2port_vadd2(a, b), c))
CU2PORT_HIP_OF_THREE(int, cu2port_viaddmin_s32_relu, cu2port_hip::greater(cu2port_viaddmin_s32(a, b, c), 0))
CU2PORT_HIP_OF_THREE(unsigned, cu2port_viaddmin_s16x2_relu, cu2port_vimin_s16x2_relu(cu2port_vadd2(a, b), c))
CU2PORT_HIP_WINNER(int, cu2port_vibmin_s32, <=)
CU2PORT_HIP_WINNER(unsigned, cu2port_vibmin_u32, <=)
CU2PORT_HIP_WINNERS(short, cu2port_vibmin_s16x2, <=, cu2port_vmins2)
CU2PORT_HIP_WINNERS(unsigned short, cu2port_vibmin_u16x2, <=, cu2port_vminu2)

#undef CU2PORT_HIP_OF_TWO
#undef CU2PORT_HIP_OF_THREE
#undef CU2PORT_HIP_WINNER
#undef CU2PORT_HIP_WINNERS
#undef CU2PORT_HIP_ELEMENTWISE
#undef CU2PORT_HIP_SIGNED
#undef CU2PORT_HIP_UNSIGNED
#undef CU2PORT_HIP_UNARY
#undef CU2PORT_HIP_SUM

} // extern "C++"
#endif
#endif
