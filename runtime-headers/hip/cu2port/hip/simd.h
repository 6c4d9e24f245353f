// CUDA's operations on the two halves or four bytes of a word, which HIP lacks.
#ifndef CU2PORT_HIP_SIMD_H
#define CU2PORT_HIP_SIMD_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIPCC__)
extern "C++" {

namespace cu2port_hip {

__device__ inline int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

} // namespace cu2port_hip

// The expression makes one element of the result from elements a and b, whose type spans low to high.
#define CU2PORT_HIP_ELEMENTWISE(name, Element, least, greatest, expression) \
    __device__ inline unsigned name(unsigned x, unsigned y) { \
        using cu2port_hip::clamp; \
        enum { low = (least), high = (greatest), bits = 8 * sizeof(Element) }; \
        unsigned result = 0; \
        for (int shift = 0; shift < 32; shift += bits) { \
            int a = (Element)(x >> shift), b = (Element)(y >> shift); \
            result |= ((unsigned)(expression) & ((1u << bits) - 1)) << shift; \
        } \
        return result; \
    }
#define CU2PORT_HIP_SIGNED(halves, bytes, expression) \
    CU2PORT_HIP_ELEMENTWISE(halves, short, -32768, 32767, expression) \
    CU2PORT_HIP_ELEMENTWISE(bytes, signed char, -128, 127, expression)
#define CU2PORT_HIP_UNSIGNED(halves, bytes, expression) \
    CU2PORT_HIP_ELEMENTWISE(halves, unsigned short, 0, 65535, expression) \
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

#define CU2PORT_HIP_UNARY(name, expression) \
    __device__ inline unsigned name(unsigned x) { \
        return expression; \
    }

CU2PORT_HIP_UNARY(cu2port_vneg2, cu2port_vsub2(0, x))
CU2PORT_HIP_UNARY(cu2port_vneg4, cu2port_vsub4(0, x))
CU2PORT_HIP_UNARY(cu2port_vnegss2, cu2port_vsubss2(0, x))
CU2PORT_HIP_UNARY(cu2port_vnegss4, cu2port_vsubss4(0, x))
CU2PORT_HIP_UNARY(cu2port_vabs2, cu2port_vabsdiffs2(x, 0))
CU2PORT_HIP_UNARY(cu2port_vabs4, cu2port_vabsdiffs4(x, 0))
CU2PORT_HIP_UNARY(cu2port_vabsss2, cu2port_vmaxs2(x, cu2port_vnegss2(x)))
CU2PORT_HIP_UNARY(cu2port_vabsss4, cu2port_vmaxs4(x, cu2port_vnegss4(x)))

#define CU2PORT_HIP_SUM(name, differences, bits) \
    __device__ inline unsigned name(unsigned x, unsigned y) { \
        unsigned elements = differences(x, y), sum = 0; \
        for (int shift = 0; shift < 32; shift += (bits)) \
            sum += elements >> shift & ((1u << (bits)) - 1); \
        return sum; \
    }

CU2PORT_HIP_SUM(cu2port_vsads2, cu2port_vabsdiffs2, 16)
CU2PORT_HIP_SUM(cu2port_vsadu2, cu2port_vabsdiffu2, 16)
CU2PORT_HIP_SUM(cu2port_vsads4, cu2port_vabsdiffs4, 8)
CU2PORT_HIP_SUM(cu2port_vsadu4, cu2port_vabsdiffu4, 8)

#undef CU2PORT_HIP_ELEMENTWISE
#undef CU2PORT_HIP_SIGNED
#undef CU2PORT_HIP_UNSIGNED
#undef CU2PORT_HIP_UNARY
#undef CU2PORT_HIP_SUM

} // extern "C++"
#endif
#endif
