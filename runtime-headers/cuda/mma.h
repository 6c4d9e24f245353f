// Warp matrix operations. A lane owns the same elements of the accumulator as on sm_80. With tensor cores, a
// factor's first elements are those that they take. With none, a lane loads the whole rows of A and columns
// of B that it needs, so a product takes no communication.
#ifndef CU2PORT_MMA_H
#define CU2PORT_MMA_H

#ifndef __HIP__ // HIP output borrows this header
#include "cuda_bf16.h"
#endif

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))
#pragma GCC system_header

#include "cu2port/device/tensor.h"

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
template <class Stored, class Wide, class Kind = void> struct stored_as {
    typedef Stored stored;
    typedef Wide wide;
    typedef Kind kind;
};
template <class T> struct element;
template <> struct element<__half> : stored_as<__half, float, cu2port::tensor::f16> {};
template <> struct element<__nv_bfloat16> : stored_as<__nv_bfloat16, float, cu2port::tensor::bf16> {};
template <> struct element<precision::tf32> : stored_as<float, float, cu2port::tensor::tf32> {};
template <> struct element<float> : stored_as<float, float> {};
template <> struct element<double> : stored_as<double, double, cu2port::tensor::f64> {};
template <> struct element<signed char> : stored_as<signed char, long long, cu2port::tensor::s8> {};
template <> struct element<unsigned char> : stored_as<unsigned char, long long, cu2port::tensor::u8> {};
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
    static constexpr int count = M / 8 * K, lines = M;
    static constexpr layout_t along_lines = mem_row_major;
    __device__ static unsigned row(unsigned lane, unsigned i) {
        return own_row(lane, i / K);
    }
    __device__ static unsigned column(unsigned lane, unsigned i) {
        return i % K;
    }
};
template <int M, int N, int K> struct shape<matrix_b, M, N, K> {
    static constexpr int count = N / 4 * K, lines = N;
    static constexpr layout_t along_lines = mem_col_major;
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

// The tests define CU2PORT_TILES_BY_SHUFFLES, to run the tensor cores' layout on any device.
#ifdef CU2PORT_TILES_BY_SHUFFLES
#define CU2PORT_HAS_TILES true
#define CU2PORT_MULTIPLY_TILES cu2port::tensor::multiply_by_shuffles<Kind, sizeof(Sum) == 8 ? 1 : 2, Halves>
#else
#define CU2PORT_HAS_TILES cu2port::tensor::has_cores()
#define CU2PORT_MULTIPLY_TILES Kind::on_cores
#endif

// Neighbours in memory, which CUDA's rules for a matrix's address and stride leave aligned.
template <class T, int Count> struct alignas(Count * sizeof(T)) neighbours {
    T at[Count];
};

// A word's worth of each half of the inner dimension, for each eight of the `Lines` rows or columns.
template <int Lines, int K, class T>
__device__ inline void load_tiles(T *elements, const T *matrix, unsigned stride, bool is_along_lines) {
    constexpr int each = sizeof(T) < 4 ? 4 / sizeof(T) : 1, halves = K / 4 / each;
    unsigned g = cu2port::lane_id() % 32 / 4, q = cu2port::lane_id() % 4;
    matrix += is_along_lines ? g * stride + q * each : q * each * stride + g;
#pragma unroll
    for (int word = 0; word < Lines / 8 * halves; word++) {
        unsigned line = word / halves * 8, k = word % halves * 4 * each;
        neighbours<T, each> found;
        if (is_along_lines)
            found = *(const neighbours<T, each> *)(matrix + line * stride + k);
#pragma unroll
        for (int i = 0; i < each; i++)
            elements[word * each + i] = is_along_lines ? found.at[i] : matrix[(k + i) * stride + line];
    }
}

template <class Shape, class T>
__device__ inline void load_sums(T *elements, const T *matrix, unsigned stride, layout_t layout) {
#pragma unroll
    for (int i = 0; i < Shape::count; i++)
        elements[i] = matrix[place<Shape>(cu2port::lane_id(), i, stride, layout)];
}

template <class Shape, class T>
__device__ inline void store_sums(T *matrix, const T *elements, unsigned stride, layout_t layout) {
#pragma unroll
    for (int i = 0; i < Shape::count; i += 2) {
        T *first = matrix + place<Shape>(cu2port::lane_id(), i, stride, layout);
        neighbours<T, 2> pair = {{elements[i], elements[i + 1]}};
        if (layout == mem_row_major)
            *(neighbours<T, 2> *)first = pair;
        else
            first[0] = pair.at[0], first[stride] = pair.at[1];
    }
}

__device__ inline unsigned word_of(const __half *x, int word) {
    return (unsigned)__half_as_ushort(x[2 * word + 1]) << 16 | __half_as_ushort(x[2 * word]);
}
__device__ inline unsigned word_of(const __nv_bfloat16 *x, int word) {
    return (unsigned)__bfloat16_as_ushort(x[2 * word + 1]) << 16 | __bfloat16_as_ushort(x[2 * word]);
}
__device__ inline unsigned word_of(const float *x, int word) {
    return __float_as_uint(x[word]);
}
__device__ inline double word_of(const double *x, int word) {
    return x[word];
}
template <class Byte> __device__ inline unsigned word_of(const Byte *x, int word) {
    x += 4 * word;
    return (x[0] & 255u) | (x[1] & 255u) << 8 | (x[2] & 255u) << 16 | (x[3] & 255u) << 24;
}

template <int M, int N, int Halves, class Kind, class D, class T, class C>
__device__ inline void multiply_tiles(D *d, const T *a, const T *b, const C *c, bool finite) {
    typedef typename Kind::Sum Sum;
    constexpr int rows = M < 16 ? 1 : 2;
#pragma unroll
    for (int first = 0; first < M * N / 32; first += 2 * rows) {
        int row = first / 2 % (M / 8), column = first / (M / 4);
        typename Kind::Word left[4] = {}, right[2] = {};
        Sum sums[4] = {};
        // A sum of integers that saturates is made apart, since it does so only at the end.
        bool is_apart = finite && sizeof(T) == 1;
#pragma unroll
        for (int i = 0; i < 2 * rows; i++) {
            sums[i] = is_apart ? 0 : widen(c[first + i]);
            if (i % 2 < Halves) {
                left[i % 2 * 2 + i / 2] = word_of(a, (row + i / 2) * Halves + i % 2);
                right[i % 2] = word_of(b, column * Halves + i % 2);
            }
        }
        CU2PORT_MULTIPLY_TILES(sums, left, right);
#pragma unroll
        for (int i = 0; i < 2 * rows; i++)
            narrow(d[first + i],
                   (typename element<T>::wide)sums[i] + (is_apart ? widen(c[first + i]) : -Sum()), finite);
    }
}

template <int M, int N, int K, class D, class T, class C>
CU2PORT_APART __device__ void multiply_lines(D *d, const T *a, const T *b, const C *c, bool finite) {
    typedef shape<accumulator, M, N, K> shape;
    typedef typename element<T>::wide Wide;
    Wide rows[M / 8 * K], columns[N / 4 * K];
    for (int i = 0; i < M / 8 * K; i++)
        rows[i] = widen_factor(a[i]);
    for (int i = 0; i < N / 4 * K; i++)
        columns[i] = widen_factor(b[i]);
    for (int i = 0; i < shape::count; i++) {
        Wide sum = widen(c[i]);
        for (int k = 0; k < K; k++)
            sum += rows[shape::row_index(i) * K + k] * columns[shape::column_index(i) * K + k];
        narrow(d[i], sum, finite);
    }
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
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; i++)
        fragment.x[i] = value;
}

// Lanes read what others wrote and the reverse, so loads and stores wait for the warp on both sides.
template <int M, int N, int K, class T>
__device__ inline void load_matrix_sync(fragment<accumulator, M, N, K, T> &sums,
                                        const typename detail::element<T>::stored *matrix, unsigned stride,
                                        layout_t layout) {
    typedef detail::shape<accumulator, M, N, K> shape;
    __syncwarp();
    if (CU2PORT_HAS_TILES)
        detail::load_sums<shape>(sums.x, matrix, stride, layout);
    else
        detail::load<shape>(sums.x, matrix, cu2port::lane_id(), stride, layout);
    __syncwarp();
}

template <class Use, int M, int N, int K, class T, class Layout>
__device__ inline void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &factor,
                                        const typename detail::element<T>::stored *matrix, unsigned stride) {
    typedef detail::shape<Use, M, N, K> shape;
    layout_t layout = detail::layout_of((Layout *)nullptr);
    __syncwarp();
    if (CU2PORT_HAS_TILES)
        detail::load_tiles<shape::lines, K>(factor.x, matrix, stride, layout == shape::along_lines);
    else
        detail::load<shape>(factor.x, matrix, cu2port::lane_id(), stride, layout);
    __syncwarp();
}

template <int M, int N, int K, class T>
__device__ inline void store_matrix_sync(T *matrix, const fragment<accumulator, M, N, K, T> &sums,
                                         unsigned stride, layout_t layout) {
    typedef detail::shape<accumulator, M, N, K> shape;
    __syncwarp();
    if (CU2PORT_HAS_TILES)
        detail::store_sums<shape>(matrix, sums.x, stride, layout);
    else
        detail::store<shape>(matrix, sums.x, cu2port::lane_id(), stride, layout);
    __syncwarp();
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
__device__ inline void mma_sync(fragment<accumulator, M, N, K, D> &d,
                                const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                                const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                                const fragment<accumulator, M, N, K, C> &c, bool finite = false) {
    constexpr int halves = sizeof(a.x[0]) == 2 || sizeof(a.x[0]) == 4 ? 2 : 1;
    if (CU2PORT_HAS_TILES)
        detail::multiply_tiles<M, N, halves, typename detail::element<T>::kind>(d.x, a.x, b.x, c.x, finite);
    else
        detail::multiply_lines<M, N, K>(d.x, a.x, b.x, c.x, finite);
}

#undef CU2PORT_HAS_TILES
#undef CU2PORT_MULTIPLY_TILES

} // namespace wmma
} // namespace nvcuda

#endif
#endif
