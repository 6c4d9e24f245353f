// The compiler's __builtin_ functions that OpenCL C lacks, for the source importer. Integers are unsigned.
#ifndef CU2PORT_DEVICE_COMPILER_H
#define CU2PORT_DEVICE_COMPILER_H

namespace cu2port {
namespace compiler {

template <class T> __device__ inline T reverse_bits(T value) {
    return (T)(__brevll(value) >> (64 - 8 * sizeof(T)));
}
template <class T> __device__ inline T swap_bytes(T value) {
    T swapped = 0;
#pragma unroll
    for (unsigned shift = 0; shift < 8 * sizeof(T); shift += 8)
        swapped = (T)(swapped << 8 | (value >> shift & 0xff));
    return swapped;
}
template <class T> __device__ inline T rotate_left(T value, T count) {
    const unsigned last = 8 * sizeof(T) - 1;
    return (T)(value << (count & last) | value >> (-count & last));
}
template <class T> __device__ inline T rotate_right(T value, T count) {
    return rotate_left(value, (T)-count);
}
template <class T> __device__ inline int count_ones(T value) {
    return sizeof(T) > 4 ? __popcll(value) : __popc((unsigned)value);
}
template <class T> __device__ inline int leading_zeros(T value) {
    return sizeof(T) > 4 ? __clzll((long long)value) : __clz((int)value);
}
template <class T> __device__ inline int trailing_zeros(T value) {
    return count_ones((T)(~value & (value - 1)));
}

template <class T> __device__ inline bool is_nan(T x) {
    return isnan(x);
}
template <class T> __device__ inline bool is_infinite(T x) {
    return isinf(x);
}
template <class T> __device__ inline bool is_finite(T x) {
    return isfinite(x);
}
__device__ inline bool is_normal(float x) {
    return isfinite(x) && __float_as_uint(x) << 1 >> 24;
}
__device__ inline bool is_normal(double x) {
    return isfinite(x) && (unsigned long long)__double_as_longlong(x) << 1 >> 53;
}

template <class T> __device__ inline bool add_overflows(T a, T b, T *sum) {
    return (*sum = a + b) < a;
}
template <class T> __device__ inline bool subtract_overflows(T a, T b, T *difference) {
    return (*difference = a - b) > a;
}
template <class T> __device__ inline bool multiply_overflows(T a, T b, T *product) {
    *product = a * b;
    return sizeof(T) > 4 ? __umul64hi(a, b) : __umulhi((unsigned)a, (unsigned)b);
}

} // namespace compiler
} // namespace cu2port

#endif
