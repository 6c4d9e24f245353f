// Integer intrinsics: counting and moving bits, wide and narrow products, dot products.
#ifndef CU2PORT_DEVICE_INTEGERS_H
#define CU2PORT_DEVICE_INTEGERS_H

#include "binding.h"

__device__ int __clz(int) CU2PORT_BUILTIN(clz, ii);
__device__ int __clzll(long long) CU2PORT_BUILTIN(clz, ll);
__device__ int __popc(unsigned) CU2PORT_BUILTIN(popcount, II);
__device__ int __popcll(unsigned long long) CU2PORT_BUILTIN(popcount, LL);
__device__ int __mulhi(int, int) CU2PORT_BUILTIN(mul_hi, iii);
__device__ unsigned __umulhi(unsigned, unsigned) CU2PORT_BUILTIN(mul_hi, III);
__device__ long long __mul64hi(long long, long long) CU2PORT_BUILTIN(mul_hi, lll);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long) CU2PORT_BUILTIN(mul_hi, LLL);
__device__ int __hadd(int, int) CU2PORT_BUILTIN(hadd, iii);
__device__ int __rhadd(int, int) CU2PORT_BUILTIN(rhadd, iii);
__device__ unsigned __uhadd(unsigned, unsigned) CU2PORT_BUILTIN(hadd, III);
__device__ unsigned __urhadd(unsigned, unsigned) CU2PORT_BUILTIN(rhadd, III);

__device__ inline int __ffs(int x) {
    return 32 - __clz((int)((unsigned)x & (0u - (unsigned)x)));
}
__device__ inline int __ffsll(long long x) {
    unsigned long long bits = (unsigned long long)x;
    return 64 - __clzll((long long)(bits & (0 - bits)));
}

__device__ inline unsigned __brev(unsigned x) {
    x = (x >> 1 & 0x55555555u) | (x & 0x55555555u) << 1;
    x = (x >> 2 & 0x33333333u) | (x & 0x33333333u) << 2;
    x = (x >> 4 & 0x0f0f0f0fu) | (x & 0x0f0f0f0fu) << 4;
    x = (x >> 8 & 0x00ff00ffu) | (x & 0x00ff00ffu) << 8;
    return x >> 16 | x << 16;
}

__device__ inline unsigned long long __brevll(unsigned long long x) {
    return (unsigned long long)__brev((unsigned)x) << 32 | __brev((unsigned)(x >> 32));
}

// OpenCL's mul24 is undefined when the top eight bits matter; CUDA's ignores them.
__device__ inline int __mul24(int x, int y) {
    return (int)((unsigned)((int)((unsigned)x << 8) >> 8) * (unsigned)((int)((unsigned)y << 8) >> 8));
}

__device__ inline unsigned __umul24(unsigned x, unsigned y) {
    return (x & 0xffffffu) * (y & 0xffffffu);
}

__device__ inline unsigned __sad(int x, int y, unsigned sum) {
    return sum + (x < y ? (unsigned)y - (unsigned)x : (unsigned)x - (unsigned)y);
}

__device__ inline unsigned __usad(unsigned x, unsigned y, unsigned sum) {
    return sum + (x < y ? y - x : x - y);
}

__device__ unsigned __byte_perm(unsigned, unsigned, unsigned selector) CU2PORT_BUILTIN(cu_pick_bytes, IIII);

__device__ inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((unsigned long long)high << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}

__device__ inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(((unsigned long long)high << 32 | low) >> (shift < 32 ? shift : 32));
}

__device__ inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_lc(low, high, shift & 31);
}
__device__ inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_rc(low, high, shift & 31);
}

// The position of the offset-th set bit, counting from `base` upwards, or downwards if offset is negative.
__device__ inline unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    int step = offset > 0 ? 1 : -1;
    for (unsigned position = base; position < 32; position += (unsigned)step) {
        if (mask >> position & 1)
            offset -= step;
        if (offset == 0)
            return position;
    }
    return ~0u;
}

namespace cu2port {

template <class Short, class Byte>
__device__ inline unsigned dot_shorts_bytes(unsigned a, unsigned b, unsigned sum) {
    return sum + (unsigned)((Short)a * (Byte)b + (Short)(a >> 16) * (Byte)(b >> 8));
}

} // namespace cu2port

__device__ int __dp4a(int, int, int sum) CU2PORT_BUILTIN(cu_dot4, iiii);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned sum) CU2PORT_BUILTIN(cu_dot4_unsigned, IIII);

#define CU2PORT_DOT_PRODUCTS(Int, Short, Byte, Short2, Byte4)                                                \
    __device__ inline Int __dp2a_lo(Int a, Int b, Int sum) {                                                 \
        return (Int)cu2port::dot_shorts_bytes<Short, Byte>((unsigned)a, (unsigned)b, (unsigned)sum);         \
    }                                                                                                        \
    __device__ inline Int __dp2a_hi(Int a, Int b, Int sum) {                                                 \
        return __dp2a_lo(a, b >> 16, sum);                                                                   \
    }                                                                                                        \
    __device__ inline Int __dp4a(Byte4 a, Byte4 b, Int sum) {                                                \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));             \
    }                                                                                                        \
    __device__ inline Int __dp2a_lo(Short2 a, Byte4 b, Int sum) {                                            \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.x + a.y * b.y));                                     \
    }                                                                                                        \
    __device__ inline Int __dp2a_hi(Short2 a, Byte4 b, Int sum) {                                            \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.z + a.y * b.w));                                     \
    }

CU2PORT_DOT_PRODUCTS(int, short, signed char, short2, char4)
CU2PORT_DOT_PRODUCTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

#undef CU2PORT_DOT_PRODUCTS

#endif
