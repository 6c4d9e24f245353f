// A warp's products and loads of matrices, with the lanes' elements where the PTX ISA puts them. Lane 4g + q
// holds the qth word of rows g and g + 8 of A and of column g of B, for each half of the inner dimension; and
// columns 2q and 2q + 1 of those rows of the result.
#ifndef CU2PORT_DEVICE_TENSOR_H
#define CU2PORT_DEVICE_TENSOR_H

#ifndef __HIP__ // HIP output borrows this header
#include "narrow.h"
#endif

namespace cu2port {
namespace tensor {

#ifndef __HIP__
__device__ bool has_cores() CU2PORT_BUILTIN(cu_has_tensor_cores, i);
__device__ inline unsigned shared_address(const char *row) {
    return (unsigned)(primitive::address_of(row) - shared_origin());
}
#endif
__device__ void load_on_cores(unsigned *words, const char *row, int count, int transposes)
    CU2PORT_BUILTIN(cu_load_matrices, vpIpcii);

// Each kind of factor: the word that packs it, the type of its sums, a word's part of one, and the
// instruction that adds a product of 16 x 8 (8 x 8 for doubles).
#define CU2PORT_KIND(name, Packed, Total, signature, part)                                                   \
    __device__ void multiply_##name(Total *sums, const Packed *a, const Packed *b)                           \
        CU2PORT_BUILTIN(cu_mma_##name, signature);                                                           \
    struct name {                                                                                            \
        typedef Packed Word;                                                                                 \
        typedef Total Sum;                                                                                   \
        __device__ static Sum add(Sum sum, Word a, Word b) {                                                 \
            return part;                                                                                     \
        }                                                                                                    \
        __device__ static void on_cores(Sum *sums, const Word *a, const Word *b) {                           \
            multiply_##name(sums, a, b);                                                                     \
        }                                                                                                    \
    };

CU2PORT_KIND(f16, unsigned, float, vpfpIpI,
             sum + widen_half(a) * widen_half(b) + widen_half(a >> 16) * widen_half(b >> 16))
CU2PORT_KIND(bf16, unsigned, float, vpfpIpI,
             sum + widen_bfloat16(a) * widen_bfloat16(b) + widen_bfloat16(a >> 16) * widen_bfloat16(b >> 16))
CU2PORT_KIND(tf32, unsigned, float, vpfpIpI, sum + float_of(a & 0xffffe000u) * float_of(b & 0xffffe000u))
CU2PORT_KIND(s8, unsigned, int, vpipIpI, __dp4a((int)a, (int)b, sum))
CU2PORT_KIND(u8, unsigned, int, vpipIpI, (int)__dp4a(a, b, (unsigned)sum))
CU2PORT_KIND(f64, double, double, vpdpdpd, fma(a, b, sum))

#undef CU2PORT_KIND

// Adds a product to sums[2 * r + c]. A's words are a[2 * half + r], and those that a smaller shape lacks are
// zero.
template <class Kind, int Rows, int Halves>
__device__ inline void multiply_by_shuffles(typename Kind::Sum *sums, const typename Kind::Word *a,
                                            const typename Kind::Word *b) {
    int g = lane_id() % 32 / 4, q = lane_id() % 4;
    for (int step = 0; step < 4 * Halves; step++) {
        typename Kind::Word first = __shfl_sync(~0u, b[step / 4], 8 * q + step % 4, 32);
        typename Kind::Word second = __shfl_sync(~0u, b[step / 4], 8 * q + 4 + step % 4, 32);
#pragma unroll
        for (int r = 0; r < Rows; r++) {
            typename Kind::Word row = __shfl_sync(~0u, a[step / 4 * 2 + r], 4 * g + step % 4, 32);
            sums[2 * r] = Kind::add(sums[2 * r], row, first);
            sums[2 * r + 1] = Kind::add(sums[2 * r + 1], row, second);
        }
    }
}

#ifdef __HIP__
template <class T, int Count> struct Registers {
    T at[Count];
};

// A kernel may unroll thousands of products, and hipcc takes minutes over that many copies of the shuffles.
template <class Kind, int Rows, int Halves, class Sums, class A, class B>
__device__ __attribute__((noinline)) Sums multiply_apart(Sums sums, A a, B b) {
    multiply_by_shuffles<Kind, Rows, Halves>(sums.at, a.at, b.at);
    return sums;
}

template <int Count, class T> __device__ inline Registers<T, Count> in_registers(const T *values) {
    Registers<T, Count> copy;
    __builtin_memcpy(copy.at, values, sizeof copy.at);
    return copy;
}
#endif

template <class Kind, int Rows, int Halves>
__device__ inline void multiply(typename Kind::Sum *sums, const typename Kind::Word *a,
                                const typename Kind::Word *b) {
#ifdef __HIP__
    auto result = multiply_apart<Kind, Rows, Halves>(
        in_registers<2 * Rows>(sums), in_registers<2 * (Halves - 1) + Rows>(a), in_registers<Halves>(b));
    __builtin_memcpy(sums, result.at, sizeof result.at);
#else
    if (has_cores()) {
        __syncwarp();
        Kind::on_cores(sums, a, b);
    } else {
        multiply_by_shuffles<Kind, Rows, Halves>(sums, a, b);
    }
#endif
}

// PTX's mma with sums in halves, two to a word. They are rounded once, at the end.
template <int Halves>
__device__ inline void multiply_into_halves(unsigned *pairs, const unsigned *a, const unsigned *b) {
    float sums[4] = {widen_half(pairs[0]), widen_half(pairs[0] >> 16), widen_half(pairs[1]),
                     widen_half(pairs[1] >> 16)};
    multiply<f16, 2, Halves>(sums, a, b);
    pairs[0] = nearest_half_pair(sums[0], sums[1]);
    pairs[1] = nearest_half_pair(sums[2], sums[3]);
}

// PTX's ldmatrix. Lane 8m + r points to row r of matrix m, which has eight 16-bit elements.
template <int Count, bool Transposes> __device__ inline void load(unsigned *words, const char *row) {
    __syncwarp();
    if (has_cores()) {
        load_on_cores(words, row, Count, Transposes);
    } else {
        unsigned address = shared_address(row);
        int g = lane_id() % 32 / 4, q = lane_id() % 4;
        for (int m = 0; m < Count; m++) {
            unsigned low = Transposes ? __shfl_sync(~0u, address, 8 * m + 2 * q, 32) + 2 * g
                                      : __shfl_sync(~0u, address, 8 * m + g, 32) + 4 * q;
            unsigned high = Transposes ? __shfl_sync(~0u, address, 8 * m + 2 * q + 1, 32) + 2 * g : low + 2;
            words[m] = *(const unsigned short *)__cvta_shared_to_generic(low) |
                       (unsigned)*(const unsigned short *)__cvta_shared_to_generic(high) << 16;
        }
    }
    __syncwarp();
}

} // namespace tensor
} // namespace cu2port

#endif
