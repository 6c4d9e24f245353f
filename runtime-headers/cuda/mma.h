// Warp matrix operations by plain arithmetic. A lane owns the same elements of the accumulator as on sm_80,
// and loads the whole rows of A and columns of B that they need, so a product takes no communication.
#ifndef CU2PORT_MMA_H
#define CU2PORT_MMA_H

#include "cuda_bf16.h"

#if defined(__cplusplus) && defined(__CUDACC__)
#pragma GCC system_header

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

// Rounds to ten bits of fraction, ties away from zero.
__device__ inline float __float_to_tf32(float x) {
    return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000u) & 0xffffe000u) : x;
}

namespace detail {

// How an element is stored, and the type in which it is multiplied and summed.
template <class Stored, class Wide> struct stored_as {
    typedef Stored stored;
    typedef Wide wide;
};
template <class T> struct element;
template <> struct element<__half> : stored_as<__half, float> {};
template <> struct element<__nv_bfloat16> : stored_as<__nv_bfloat16, float> {};
template <> struct element<precision::tf32> : stored_as<float, float> {};
template <> struct element<float> : stored_as<float, float> {};
template <> struct element<double> : stored_as<double, double> {};
template <> struct element<signed char> : stored_as<signed char, long long> {};
template <> struct element<unsigned char> : stored_as<unsigned char, long long> {};
template <> struct element<int> : stored_as<int, long long> {};

__device__ inline float widen(__half x) {
    return __half2float(x);
}
__device__ inline float widen(__nv_bfloat16 x) {
    return __bfloat162float(x);
}
template <class T> __device__ inline T widen(T x) {
    return x;
}

// A float factor is a tf32, whose low bits the hardware does not read.
__device__ inline float widen_factor(float x) {
    return __uint_as_float(__float_as_uint(x) & 0xffffe000u);
}
template <class T> __device__ inline typename element<T>::wide widen_factor(T x) {
    return widen(x);
}

__device__ inline void narrow(__half &to, float sum, bool finite) {
    to = __float2half(!finite ? sum : sum != sum ? 0 : fminf(fmaxf(sum, -65504.0f), 65504.0f));
}
__device__ inline void narrow(float &to, float sum, bool finite) {
    to = !finite ? sum : sum != sum ? 0 : fminf(fmaxf(sum, -__FLT_MAX__), __FLT_MAX__);
}
__device__ inline void narrow(double &to, double sum, bool) {
    to = sum;
}
__device__ inline void narrow(int &to, long long sum, bool finite) {
    to = (int)(finite ? min(max(sum, -__INT_MAX__ - 1LL), (long long)__INT_MAX__) : sum);
}

// A lane has one row in each eight, and two neighbouring columns in each eight.
__device__ inline unsigned own_row(unsigned lane, unsigned index) {
    return lane % 32 / 4 + 8 * index;
}
__device__ inline unsigned own_column(unsigned lane, unsigned index) {
    return lane % 4 * 2 + index % 2 + index / 2 * 8;
}

// Where element i of a lane's fragment lies in the matrix.
template <class Use, int M, int N, int K> struct shape;
template <int M, int N, int K> struct shape<matrix_a, M, N, K> {
    static constexpr int count = M / 8 * K;
    __device__ static unsigned row(unsigned lane, unsigned i) {
        return own_row(lane, i / K);
    }
    __device__ static unsigned column(unsigned lane, unsigned i) {
        return i % K;
    }
};
template <int M, int N, int K> struct shape<matrix_b, M, N, K> {
    static constexpr int count = N / 4 * K;
    __device__ static unsigned row(unsigned lane, unsigned i) {
        return i % K;
    }
    __device__ static unsigned column(unsigned lane, unsigned i) {
        return own_column(lane, i / K);
    }
};
template <int M, int N, int K> struct shape<accumulator, M, N, K> {
    static constexpr int count = M * N / 32;
    __device__ static unsigned row_index(unsigned i) {
        return i / 2 % (M / 8);
    }
    __device__ static unsigned column_index(unsigned i) {
        return i % 2 + i / (M / 4) * 2;
    }
    __device__ static unsigned row(unsigned lane, unsigned i) {
        return own_row(lane, row_index(i));
    }
    __device__ static unsigned column(unsigned lane, unsigned i) {
        return own_column(lane, column_index(i));
    }
};

template <class Shape>
__device__ inline size_t place(unsigned lane, unsigned i, unsigned stride, layout_t layout) {
    size_t row = Shape::row(lane, i), column = Shape::column(lane, i);
    return layout == mem_row_major ? row * stride + column : column * stride + row;
}

template <class Shape, class T>
CU2PORT_APART __device__ void load(T *elements, const T *matrix, unsigned lane, unsigned stride,
                                   layout_t layout) {
    for (int i = 0; i < Shape::count; i++)
        elements[i] = matrix[place<Shape>(lane, i, stride, layout)];
}

template <class Shape, class T>
CU2PORT_APART __device__ void store(T *matrix, const T *elements, unsigned lane, unsigned stride,
                                    layout_t layout) {
    for (int i = 0; i < Shape::count; i++)
        matrix[place<Shape>(lane, i, stride, layout)] = elements[i];
}

__device__ inline layout_t layout_of(row_major *) {
    return mem_row_major;
}
__device__ inline layout_t layout_of(col_major *) {
    return mem_col_major;
}

} // namespace detail

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef typename detail::element<T>::stored element_type, storage_element_type;
    typedef detail::shape<Use, M, N, K> shape;
    enum { num_elements = shape::count, num_storage_elements = num_elements };

    element_type x[num_elements];
};

template <class Fragment>
__device__ inline void fill_fragment(Fragment &fragment, const typename Fragment::element_type &value) {
    for (int i = 0; i < Fragment::num_elements; i++)
        fragment.x[i] = value;
}

// Lanes read what others wrote and the reverse, so loads and stores wait for the warp on both sides.
template <class Fragment>
__device__ inline void load_matrix_sync(Fragment &fragment, const typename Fragment::element_type *matrix,
                                        unsigned stride, layout_t layout) {
    __syncwarp();
    detail::load<typename Fragment::shape>(fragment.x, matrix, cu2port::lane_id(), stride, layout);
    __syncwarp();
}

template <class Use, int M, int N, int K, class T, class Layout>
__device__ inline void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &factor,
                                        const typename detail::element<T>::stored *matrix, unsigned stride) {
    load_matrix_sync(factor, matrix, stride, detail::layout_of((Layout *)nullptr));
}

template <int M, int N, int K, class T>
__device__ inline void store_matrix_sync(T *matrix, const fragment<accumulator, M, N, K, T> &sums,
                                         unsigned stride, layout_t layout) {
    __syncwarp();
    detail::store<detail::shape<accumulator, M, N, K>>(matrix, sums.x, cu2port::lane_id(), stride, layout);
    __syncwarp();
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
CU2PORT_APART __device__ void mma_sync(fragment<accumulator, M, N, K, D> &d,
                                       const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                                       const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                                       const fragment<accumulator, M, N, K, C> &c, bool finite = false) {
    typedef detail::shape<accumulator, M, N, K> shape;
    typedef typename detail::element<T>::wide Wide;
    Wide rows[M / 8 * K], columns[N / 4 * K];
    for (int i = 0; i < M / 8 * K; i++)
        rows[i] = detail::widen_factor(a.x[i]);
    for (int i = 0; i < N / 4 * K; i++)
        columns[i] = detail::widen_factor(b.x[i]);
    for (int i = 0; i < shape::count; i++) {
        Wide sum = detail::widen(c.x[i]);
        for (int k = 0; k < K; k++)
            sum += rows[shape::row_index(i) * K + k] * columns[shape::column_index(i) * K + k];
        detail::narrow(d.x[i], sum, finite);
    }
}

} // namespace wmma
} // namespace nvcuda

#endif
#endif
