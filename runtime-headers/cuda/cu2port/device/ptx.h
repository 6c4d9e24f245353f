// The meaning of PTX instructions, for the code that cu2port writes in place of an asm statement.
// It uses only what both CUDA and HIP offer with no #include.
#ifndef CU2PORT_DEVICE_PTX_H
#define CU2PORT_DEVICE_PTX_H

#define CU2PORT_PTX __device__ inline

namespace cu2port {
namespace ptx {

// A register of any type. A signed value is extended with its sign.
typedef unsigned long long reg;

template <class T> CU2PORT_PTX reg bits(T value) {
    return (reg)value;
}
CU2PORT_PTX reg bits(float value) {
    return __float_as_uint(value);
}
CU2PORT_PTX reg bits(double value) {
    return (reg)__double_as_longlong(value);
}

template <class T> CU2PORT_PTX void set(T &target, reg value) {
    target = (T)value;
}
CU2PORT_PTX void set(float &target, reg value) {
    target = __uint_as_float((unsigned)value);
}
CU2PORT_PTX void set(double &target, reg value) {
    target = __longlong_as_double((long long)value);
}
template <class T> CU2PORT_PTX void set(volatile T &target, reg value) {
    T plain;
    ptx::set(plain, value);
    target = plain;
}

template <class T, class From> CU2PORT_PTX T as(From value) {
    T result;
    ptx::set(result, ptx::bits(value));
    return result;
}

// Memory

CU2PORT_PTX void *from_shared(reg address) {
    return __cvta_shared_to_generic(address);
}
CU2PORT_PTX reg to_shared(const void *pointer) {
    return __cvta_generic_to_shared(pointer);
}
template <class T, class Base> CU2PORT_PTX T *at(Base base, long long offset, int index) {
    return (T *)((char *)base + offset) + index;
}
// Done at once, so that there is nothing to wait for. `size` is 4, 8 or 16, and both addresses are aligned to
// it.
CU2PORT_PTX void copy_and_pad(char *to, const char *from, unsigned size, unsigned copied) {
    for (unsigned at = 0; at < size; at += 4) {
        unsigned word = 0;
        if (at + 4 <= copied)
            word = *(const unsigned *)(from + at);
        else
            for (unsigned byte = at; byte < copied; byte++)
                word |= (unsigned)(unsigned char)from[byte] << 8 * (byte - at);
        *(unsigned *)(to + at) = word;
    }
}
CU2PORT_PTX void fence() {
    __threadfence();
}
template <class T> CU2PORT_PTX T load_ordered(const T *address) {
    T value = *(const volatile T *)address;
    fence();
    return value;
}
template <class T> CU2PORT_PTX void store_ordered(T *address, T value) {
    fence();
    *(volatile T *)address = value;
}

#define CU2PORT_PTX_ATOMIC(name, function)                                                                   \
    template <class T> CU2PORT_PTX T name(T *address, T value) {                                             \
        return function(address, value);                                                                     \
    }
CU2PORT_PTX_ATOMIC(atomic_add, atomicAdd)
CU2PORT_PTX_ATOMIC(atomic_and, atomicAnd)
CU2PORT_PTX_ATOMIC(atomic_decrement, atomicDec)
CU2PORT_PTX_ATOMIC(atomic_exchange, atomicExch)
CU2PORT_PTX_ATOMIC(atomic_increment, atomicInc)
CU2PORT_PTX_ATOMIC(atomic_max, atomicMax)
CU2PORT_PTX_ATOMIC(atomic_min, atomicMin)
CU2PORT_PTX_ATOMIC(atomic_or, atomicOr)
CU2PORT_PTX_ATOMIC(atomic_xor, atomicXor)
#undef CU2PORT_PTX_ATOMIC

template <class T> CU2PORT_PTX T atomic_compare_exchange(T *address, T expected, T value) {
    return atomicCAS(address, expected, value);
}

// Integers. All arithmetic wraps.

template <class T> CU2PORT_PTX bool is_signed() {
    return (T)-1 < (T)1;
}
template <class T> CU2PORT_PTX reg unsigned_bits(T value) {
    return (reg)value & ~0ull >> (64 - 8 * sizeof(T));
}
template <class T> CU2PORT_PTX T highest() {
    return (T)(unsigned_bits((T)-1) >> is_signed<T>());
}
template <class T> CU2PORT_PTX T lowest() {
    return (T)~highest<T>();
}
template <class T> CU2PORT_PTX T add(T a, T b) {
    return (T)((reg)a + (reg)b);
}
template <class T> CU2PORT_PTX T subtract(T a, T b) {
    return (T)((reg)a - (reg)b);
}
template <class T> CU2PORT_PTX T multiply(T a, T b) {
    return (T)((reg)a * (reg)b);
}
template <class T> CU2PORT_PTX T multiply_high(T a, T b) {
    return (T)((reg)a * (reg)b >> 8 * sizeof(T));
}
CU2PORT_PTX reg multiply_high(reg a, reg b) {
    return __umul64hi(a, b);
}
CU2PORT_PTX long long multiply_high(long long a, long long b) {
    return __mul64hi(a, b);
}
template <class T> CU2PORT_PTX T add_carrying(T a, T b, bool carry_in, bool &carry_out) {
    T sum = add(add(a, b), (T)carry_in);
    carry_out = carry_in ? unsigned_bits(sum) <= unsigned_bits(a) : unsigned_bits(sum) < unsigned_bits(a);
    return sum;
}
template <class T> CU2PORT_PTX T subtract_borrowing(T a, T b, bool borrow_in, bool &borrow_out) {
    borrow_out = borrow_in ? unsigned_bits(a) <= unsigned_bits(b) : unsigned_bits(a) < unsigned_bits(b);
    return subtract(subtract(a, b), (T)borrow_in);
}
template <class T, class From> CU2PORT_PTX T clamp(From value) {
    if (is_signed<From>() && (long long)value < 0)
        return (long long)value < (long long)lowest<T>() ? lowest<T>() : (T)value;
    return (reg)value > (reg)highest<T>() ? highest<T>() : (T)value;
}
// A NaN loses, and -0 is less than +0.
template <class T> CU2PORT_PTX T smaller(T a, T b) {
    return a == b ? as<T>(bits(a) | bits(b)) : b < a || a != a ? b : a;
}
template <class T> CU2PORT_PTX T larger(T a, T b) {
    return a == b ? as<T>(bits(a) & bits(b)) : b > a || a != a ? b : a;
}

// Bits. A shift by the width or more moves every bit out.

template <class T> CU2PORT_PTX T shift_left(T value, unsigned count) {
    return count < 8 * sizeof(T) ? (T)((reg)value << count) : 0;
}
template <class T> CU2PORT_PTX T shift_right(T value, unsigned count) {
    return count < 8 * sizeof(T) ? (T)(value >> count)
           : is_signed<T>()      ? (T)(value >> (8 * sizeof(T) - 1))
                                 : 0;
}
CU2PORT_PTX reg join(unsigned low, unsigned high) {
    return (reg)high << 32 | low;
}
template <class T> CU2PORT_PTX T extract_field(T value, unsigned position, unsigned length) {
    const unsigned width = 8 * sizeof(T);
    unsigned spare = width - smaller(length & 0xff, width);
    return shift_right(shift_left(shift_right(value, position & 0xff), spare), spare);
}
template <class T> CU2PORT_PTX T insert_field(T field, T into, unsigned position, unsigned length) {
    T mask = shift_left((T)(shift_left((T)1, length & 0xff) - 1), position & 0xff);
    return (into & ~mask) | (shift_left(field, position & 0xff) & mask);
}
template <class T> CU2PORT_PTX unsigned leading_zeros(T value) {
    return __clzll((long long)unsigned_bits(value)) - (64 - 8 * sizeof(T));
}
template <class T> CU2PORT_PTX unsigned highest_bit(T value, bool as_shift) {
    if (is_signed<T>() && (long long)value < 0)
        value = ~value;
    return !value ? ~0u : as_shift ? leading_zeros(value) : 8 * sizeof(T) - 1 - leading_zeros(value);
}
template <class T> CU2PORT_PTX unsigned count_ones(T value) {
    return __popcll(value);
}
template <class T> CU2PORT_PTX T reverse(T value) {
    return (T)(__brevll(value) >> (64 - 8 * sizeof(T)));
}
CU2PORT_PTX unsigned look_up(unsigned a, unsigned b, unsigned c, unsigned table) {
    unsigned result = 0;
#pragma unroll
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}
// The top bit of a selector's digit asks for the byte's sign in all eight bits.
CU2PORT_PTX unsigned permute(unsigned low, unsigned high, unsigned selector) {
    unsigned result = 0;
#pragma unroll
    for (int i = 0; i < 4; i++, selector >>= 4) {
        unsigned byte = (unsigned)(join(low, high) >> 8 * (selector & 7)) & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}
template <class A, class B> CU2PORT_PTX unsigned dot_bytes(A a, B b, unsigned sum) {
    for (unsigned position = 0; position < 32; position += 8)
        sum += (unsigned)extract_field(a, position, 8) * (unsigned)extract_field(b, position, 8);
    return sum;
}
CU2PORT_PTX unsigned sum_byte_distances(unsigned a, unsigned b, unsigned sum) {
    for (int i = 0; i < 4; i++, a >>= 8, b >>= 8)
        sum += larger(a & 0xff, b & 0xff) - smaller(a & 0xff, b & 0xff);
    return sum;
}

// Floating point

#define CU2PORT_PTX_MATH(name, function)                                                                     \
    CU2PORT_PTX float name(float x) {                                                                        \
        return function##f(x);                                                                               \
    }                                                                                                        \
    CU2PORT_PTX double name(double x) {                                                                      \
        return function(x);                                                                                  \
    }
CU2PORT_PTX_MATH(cosine, cos)
CU2PORT_PTX_MATH(hyperbolic_tangent, tanh)
CU2PORT_PTX_MATH(logarithm, log2)
CU2PORT_PTX_MATH(magnitude, fabs)
CU2PORT_PTX_MATH(power_of_two, exp2)
CU2PORT_PTX_MATH(root, sqrt)
CU2PORT_PTX_MATH(round_down, floor)
CU2PORT_PTX_MATH(round_to_even, rint)
CU2PORT_PTX_MATH(round_to_zero, trunc)
CU2PORT_PTX_MATH(round_up, ceil)
CU2PORT_PTX_MATH(sine, sin)
#undef CU2PORT_PTX_MATH

// PTX's mul.rn is never fused with a sum.
template <class T> CU2PORT_PTX T product(T a, T b) {
#pragma clang fp contract(off)
    return a * b;
}
CU2PORT_PTX float fused(float a, float b, float c) {
    return fmaf(a, b, c);
}
CU2PORT_PTX double fused(double a, double b, double c) {
    return fma(a, b, c);
}
template <class T> CU2PORT_PTX T with_sign(T value, T sign) {
    return as<T>(bits(magnitude(value)) | (bits(sign) & 1ull << (8 * sizeof(T) - 1)));
}
CU2PORT_PTX float flush(float x) {
    return bits(x) & 0x7f800000 ? x : with_sign(0.0f, x);
}
CU2PORT_PTX double flush(double x) {
    return x;
}
template <class T> CU2PORT_PTX T saturate(T x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}
template <class T, class Real> CU2PORT_PTX T to_integer(Real x) {
    if (x != x)
        return sizeof(T) == 8 || sizeof(Real) == 8 ? (T)(1ull << (8 * sizeof(T) - 1)) : 0;
    return x >= (Real)highest<T>() ? highest<T>() : x <= (Real)lowest<T>() ? lowest<T>() : (T)x;
}

CU2PORT_PTX float from_half(reg half_bits, bool flushes) {
    unsigned size = half_bits & 0x7fff;
    float value = size >= 0x7c00  ? as<float>(size << 13 | 0x7f800000)
                  : size >= 0x400 ? as<float>((size << 13) + ((127 - 15) << 23))
                  : flushes       ? 0
                                  : size / 16777216.0f;
    return half_bits & 0x8000 ? -value : value;
}
// Scales to units in the last place, and rounds once. A carry out of the fraction raises the exponent.
template <class Real> CU2PORT_PTX reg rounded_to_half(Real x, bool flushes) {
    if (x != x)
        return 0x7fff;
    Real size = smaller(magnitude(x), (Real)65536);
    int exponent = larger((int)(bits((float)size) >> 23) - 127, -14);
    unsigned units = (unsigned)round_to_even(size * as<float>((127 + 10 - exponent) << 23));
    unsigned rounded = ((exponent + 14) << 10) + units;
    return (bits(x) >> (8 * sizeof x - 1) << 15) | (flushes && rounded < 0x400 ? 0 : rounded);
}
CU2PORT_PTX reg to_half(double x, bool flushes) {
    return rounded_to_half(x, flushes);
}
template <class T> CU2PORT_PTX reg to_half(T x, bool flushes) {
    return rounded_to_half((float)x, flushes);
}

// Threads. PTX's warps have 32 lanes.

CU2PORT_PTX unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
CU2PORT_PTX unsigned lane() {
    return thread_rank() % 32;
}
CU2PORT_PTX void trap() {
    __builtin_trap();
}
// With no count of threads, every barrier waits for the whole block.
CU2PORT_PTX void block_barrier(unsigned) {
    __syncthreads();
}
CU2PORT_PTX void warp_barrier(unsigned mask) {
    __syncwarp(mask);
}
CU2PORT_PTX unsigned active_lanes() {
    return __activemask();
}
CU2PORT_PTX unsigned ballot(unsigned mask, bool predicate) {
    return __ballot_sync(mask, predicate);
}

enum shuffle_mode { up, down, across, indexed };

// `control` packs the last lane that may be read, and above it the lane bits that name a segment.
CU2PORT_PTX unsigned shuffle(shuffle_mode mode, unsigned value, unsigned operand, unsigned control,
                             unsigned mask, bool &in_range) {
    int self = lane(), step = operand & 31, segment = control >> 8 & 31;
    int bound = (self & segment) | (control & 31 & ~segment);
    int source = mode == up       ? self - step
                 : mode == down   ? self + step
                 : mode == across ? self ^ step
                                  : (self & segment) | (step & ~segment);
    in_range = mode == up ? source >= bound : source <= bound;
    return __shfl_sync(mask, value, in_range ? source : self, 32);
}

// Four neighbouring lanes hold a row of a matrix of 8 by 8 elements of 16 bits.
CU2PORT_PTX unsigned transpose(unsigned word) {
    unsigned source = lane() % 4 * 8 + lane() / 8, shift = lane() / 4 % 2 * 16;
    unsigned low = __shfl_sync(~0u, word, source, 32), high = __shfl_sync(~0u, word, source + 4, 32);
    return (low >> shift & 0xffff) | high >> shift << 16;
}

} // namespace ptx
} // namespace cu2port

#undef CU2PORT_PTX

#endif
