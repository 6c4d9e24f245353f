// The last row: each operation in plain OpenCL C. A section is skipped where another row has defined its first name.

//@ CU_CONVERSION
// PTX saturates, and has a set value for NaN. OpenCL promises 0 for it, but PoCL and Oclgrind do not give that.
#define CU_CONVERSION(From, To, for_nan) \
    static To cu_##From##_to_##To(From value) { return value != value ? for_nan : convert_##To##_sat(value); }

//@ cu_float_to_int
CU_CONVERSION(float, int, 0)

//@ cu_float_to_uint
CU_CONVERSION(float, uint, 0)

//@ cu_float_to_long
CU_CONVERSION(float, long, LONG_MIN)

//@ cu_float_to_ulong
CU_CONVERSION(float, ulong, 1UL << 63)

//@ cu_double_to_int doubles
CU_CONVERSION(double, int, INT_MIN)

//@ cu_double_to_uint doubles
CU_CONVERSION(double, uint, 1u << 31)

//@ cu_double_to_long doubles
CU_CONVERSION(double, long, LONG_MIN)

//@ cu_double_to_ulong doubles
CU_CONVERSION(double, ulong, 1UL << 63)

//@ CU_SHIFT
// As in CUDA, a count of the width or more shifts every bit out.
#define CU_SHIFT(way, T, symbol, beyond) \
    static T cu_shift_##way##_##T(T value, uint count) { return count < 8 * sizeof(T) ? value symbol count : beyond; }

//@ cu_shift_left_int
CU_SHIFT(left, int, <<, 0)

//@ cu_shift_left_uint
CU_SHIFT(left, uint, <<, 0)

//@ cu_shift_left_long
CU_SHIFT(left, long, <<, 0)

//@ cu_shift_left_ulong
CU_SHIFT(left, ulong, <<, 0)

//@ cu_shift_right_int
CU_SHIFT(right, int, >>, value >> 31)

//@ cu_shift_right_uint
CU_SHIFT(right, uint, >>, 0)

//@ cu_shift_right_long
CU_SHIFT(right, long, >>, value >> 63)

//@ cu_shift_right_ulong
CU_SHIFT(right, ulong, >>, 0)

//@ cu_dot4
static int cu_dot4(int a, int b, int sum) {
    int4 products = convert_int4(as_char4(a)) * convert_int4(as_char4(b));
    return (uint)sum + (products.x + products.y + products.z + products.w);
}

//@ cu_dot4_unsigned
static uint cu_dot4_unsigned(uint a, uint b, uint sum) {
    uint4 products = convert_uint4(as_uchar4(a)) * convert_uint4(as_uchar4(b));
    return sum + products.x + products.y + products.z + products.w;
}

//@ cu_pick_bytes
static uint cu_pick_bytes(uint low, uint high, uint selector) {
    ulong bytes = upsample(high, low);
    return (uchar)(bytes >> 8 * (selector & 7)) | (uchar)(bytes >> 8 * (selector >> 4 & 7)) << 8 |
           (uchar)(bytes >> 8 * (selector >> 8 & 7)) << 16 | (uint)(bytes >> 8 * (selector >> 12 & 7)) << 24;
}

//@ cu_widen_half
static float cu_widen_half(ushort bits) {
    return vload_half(0, (const half *)&bits);
}

//@ cu_nearest_half
static ushort cu_nearest_half(float x) {
    ushort bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return x != x ? 0x7fff : bits;
}

//@ cu_widen_bfloat16
#define cu_widen_bfloat16(bits) as_float((uint)(bits) << 16)

//@ cu_nearest_bfloat16
static ushort cu_nearest_bfloat16(float x) {
    return x != x ? 0x7fff : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
}

//@ cu_nearest_half_pair
#define cu_nearest_half_pair(low, high) ((uint)cu_nearest_half(high) << 16 | cu_nearest_half(low))

//@ cu_nearest_bfloat16_pair
#define cu_nearest_bfloat16_pair(low, high) ((uint)cu_nearest_bfloat16(high) << 16 | cu_nearest_bfloat16(low))

//@ cu_fma_to_odd
// Rounded to odd, so that rounding it again to 16 bits is rounding once.
static float cu_fma_to_odd(float a, float b, float c) {
    float product = a * b, sum = product + c;
    float excess = fabs(product) >= fabs(c) ? c - (sum - product) : product - (sum - c);
    bool stays = excess == 0 || sum - sum != 0 || as_uint(sum) & 1;
    return as_float(as_uint(sum) + (stays ? 0 : (excess > 0) == (sum > 0) ? 1 : -1));
}

//@ CU_PAIRS
// A pair of 16-bit numbers is a uint. A float has over twice their precision, so rounding twice does no harm.
#define CU_PAIRS(kind, name, symbol) \
    static uint cu_##name##_##kind##_pair(uint a, uint b) { \
        return cu_nearest_##kind##_pair(cu_widen_##kind((ushort)a) symbol cu_widen_##kind((ushort)b), \
                                        cu_widen_##kind(a >> 16) symbol cu_widen_##kind(b >> 16)); \
    }

//@ CU_FUSED_PAIRS
#define CU_FUSED_PAIRS(kind) \
    static uint cu_fma_##kind##_pair(uint a, uint b, uint c) { \
        return cu_nearest_##kind##_pair( \
            cu_fma_to_odd(cu_widen_##kind((ushort)a), cu_widen_##kind((ushort)b), cu_widen_##kind((ushort)c)), \
            cu_fma_to_odd(cu_widen_##kind(a >> 16), cu_widen_##kind(b >> 16), cu_widen_##kind(c >> 16))); \
    }

//@ cu_add_half_pair
CU_PAIRS(half, add, +) // on cu_widen_half and cu_nearest_half_pair

//@ cu_subtract_half_pair
CU_PAIRS(half, subtract, -) // on cu_widen_half and cu_nearest_half_pair

//@ cu_multiply_half_pair
CU_PAIRS(half, multiply, *) // on cu_widen_half and cu_nearest_half_pair

//@ cu_fma_half_pair
CU_FUSED_PAIRS(half) // on cu_widen_half and cu_nearest_half_pair

//@ cu_add_bfloat16_pair
CU_PAIRS(bfloat16, add, +) // on cu_widen_bfloat16 and cu_nearest_bfloat16_pair

//@ cu_subtract_bfloat16_pair
CU_PAIRS(bfloat16, subtract, -) // on cu_widen_bfloat16 and cu_nearest_bfloat16_pair

//@ cu_multiply_bfloat16_pair
CU_PAIRS(bfloat16, multiply, *) // on cu_widen_bfloat16 and cu_nearest_bfloat16_pair

//@ cu_fma_bfloat16_pair
CU_FUSED_PAIRS(bfloat16) // on cu_widen_bfloat16 and cu_nearest_bfloat16_pair

//@ cu_add_real cu_add_real_64
#define cu_add_real(old, value) ((old) + (value))
#define cu_add_real_64 cu_add_real

//@ cu_count_up
#define cu_count_up(old, limit) ((old) >= (limit) ? 0 : (old) + 1)

//@ cu_count_down
#define cu_count_down(old, limit) ((old) == 0 || (old) > (limit) ? (limit) : (old) - 1)

//@ CU_ATOMIC
// What OpenCL lacks is a loop around compare-and-swap. It starts from a guess, since a plain read would race.
#define CU_ATOMIC_IN(space, T, Word, swap, name, update) \
    __attribute__((overloadable)) T name(volatile space T *p, T value) { \
        Word seen = 0, expected; \
        do { \
            expected = seen; \
            seen = swap((volatile space Word *)p, expected, as_##Word(update(as_##T(expected), value))); \
        } while (seen != expected); \
        return as_##T(seen); \
    }
#define CU_ATOMIC(T, Word, swap, name, update) \
    CU_ATOMIC_IN(__global, T, Word, swap, name, update) CU_ATOMIC_IN(__local, T, Word, swap, name, update)

//@ cu_atomic_add_real
CU_ATOMIC(float, uint, atomic_cmpxchg, cu_atomic_add_real, cu_add_real)

//@ cu_atomic_add_real_64 doubles wide_atomics
CU_ATOMIC(double, ulong, atom_cmpxchg, cu_atomic_add_real_64, cu_add_real_64)

//@ cu_atomic_add_half_pair
CU_ATOMIC(uint, uint, atomic_cmpxchg, cu_atomic_add_half_pair, cu_add_half_pair)

//@ cu_atomic_add_bfloat16_pair
CU_ATOMIC(uint, uint, atomic_cmpxchg, cu_atomic_add_bfloat16_pair, cu_add_bfloat16_pair)

//@ cu_atomic_count_up
CU_ATOMIC(uint, uint, atomic_cmpxchg, cu_atomic_count_up, cu_count_up)

//@ cu_atomic_count_down
CU_ATOMIC(uint, uint, atomic_cmpxchg, cu_atomic_count_down, cu_count_down)

//@ cu_clock
// OpenCL C has no clock. This counter rises by about the cycles that a reading takes, but does not measure time.
#define cu_clock(counter) atom_add(counter, 32UL)

//@ cu_has_tensor_cores
// The instructions stand only where the kernel has asked for them.
#define cu_has_tensor_cores() 0
#define cu_mma_f16(sums, a, b)
#define cu_mma_bf16(sums, a, b)
#define cu_mma_tf32(sums, a, b)
#define cu_mma_s8(sums, a, b)
#define cu_mma_u8(sums, a, b)
#define cu_mma_f64(sums, a, b)
#define cu_load_matrices(words, row, count, transposes)
