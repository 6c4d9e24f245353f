// Arithmetic on 128-bit integers, which OpenCL C lacks. They are named after LLVM's
// instructions. Each takes its operands by halves, and stores the result's low half and then its high half.
#ifndef CU2PORT_DEVICE_WIDE_H
#define CU2PORT_DEVICE_WIDE_H

namespace cu2port {
namespace wide {

typedef unsigned long long word;

struct number {
    word low, high;
};

__device__ inline bool is_negative(number a) {
    return a.high >> 63;
}
__device__ inline bool is_below(number a, number b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}
__device__ inline number add(number a, number b) {
    return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}
__device__ inline number subtract(number a, number b) {
    return {a.low - b.low, a.high - b.high - (a.low < b.low)};
}
__device__ inline number complement_if(bool is_wanted, number a) {
    return is_wanted ? number{~a.low, ~a.high} : a;
}
__device__ inline number negate_if(bool is_wanted, number a) {
    return is_wanted ? subtract({0, 0}, a) : a;
}
__device__ inline number magnitude(number a) {
    return negate_if(is_negative(a), a);
}
__device__ inline number shift_left(number a, unsigned count) {
    return count >= 64 ? number{0, a.low << (count & 63)}
                       : number{a.low << count, a.high << count | a.low >> 1 >> (63 - count)};
}
__device__ inline number shift_right(number a, unsigned count) {
    return count >= 64 ? number{a.high >> (count & 63), 0}
                       : number{a.low >> count | a.high << 1 << (63 - count), a.high >> count};
}
__device__ inline int length(number a) {
    return a.high ? 128 - __clzll(a.high) : 64 - __clzll(a.low);
}

__device__ inline number divide(number a, number b, bool wants_remainder) {
    if (!a.high && !b.high && b.low)
        return {wants_remainder ? a.low % b.low : a.low / b.low, 0};
    number quotient = {0, 0};
    for (int place = length(a) - length(b); place >= 0; place--) {
        number multiple = shift_left(b, place);
        quotient = shift_left(quotient, 1);
        if (!is_below(a, multiple)) {
            a = subtract(a, multiple);
            quotient.low |= 1;
        }
    }
    return wants_remainder ? a : quotient;
}

// The bits that are dropped stay as one, so that the value is rounded only once.
template <class Real> __device__ inline Real to_real(number a, bool is_signed) {
    bool is_negated = is_signed && is_negative(a);
    a = negate_if(is_negated, a);
    int dropped = a.high ? length(a) - 64 : 0;
    word kept = shift_right(a, dropped).low | (dropped && a.low << (64 - dropped));
    Real size = ldexp((Real)kept, dropped);
    return is_negated ? -size : size;
}

__device__ inline number from_real(double x, bool is_signed) {
    const double unit = 18446744073709551616.0;
    if (!(is_signed ? fabs(x) >= 1 : x >= 1))
        return {0, 0};
    if (fabs(x) >= (is_signed ? unit * unit / 2 : unit * unit))
        return complement_if(x < 0, {~0ull, ~0ull >> is_signed});
    word high = (word)(fabs(x) / unit);
    return negate_if(x < 0, {(word)(fabs(x) - high * unit), high});
}

#define CU2PORT_WIDE(name, ...)                                                                              \
    extern "C" __device__ void cu2port_wide_##name(word *out, word a_low, word a_high, word b_low,           \
                                                   word b_high) {                                            \
        const number a = {a_low, a_high}, b = {b_low, b_high}, result = __VA_ARGS__;                         \
        out[0] = result.low;                                                                                 \
        out[1] = result.high;                                                                                \
    }

CU2PORT_WIDE(add, add(a, b))
CU2PORT_WIDE(sub, subtract(a, b))
CU2PORT_WIDE(mul, {a.low * b.low, __umul64hi(a.low, b.low) + a.low *b.high + a.high *b.low})
CU2PORT_WIDE(udiv, divide(a, b, false))
CU2PORT_WIDE(urem, divide(a, b, true))
CU2PORT_WIDE(sdiv, negate_if(is_negative(a) != is_negative(b), divide(magnitude(a), magnitude(b), false)))
CU2PORT_WIDE(srem, negate_if(is_negative(a), divide(magnitude(a), magnitude(b), true)))
CU2PORT_WIDE(shl, shift_left(a, b.low))
CU2PORT_WIDE(lshr, shift_right(a, b.low))
CU2PORT_WIDE(ashr, complement_if(is_negative(a), shift_right(complement_if(is_negative(a), a), b.low)))
CU2PORT_WIDE(and, {a.low & b.low, a.high & b.high})
CU2PORT_WIDE(or, {a.low | b.low, a.high | b.high})
CU2PORT_WIDE(xor, {
                      a.low ^ b.low, a.high ^ b.high})
CU2PORT_WIDE(eq, {a.low == b.low && a.high == b.high, 0})
CU2PORT_WIDE(ult, {is_below(a, b), 0})
CU2PORT_WIDE(slt, {is_negative(a) == is_negative(b) ? is_below(a, b) : is_negative(a), 0})
CU2PORT_WIDE(sext, {a.low, 0 - (a.low >> 63)})
// Floating point passes as its bits, in the low half.
CU2PORT_WIDE(unsigned_to_float, {__float_as_uint(to_real<float>(a, false)), 0})
CU2PORT_WIDE(signed_to_float, {__float_as_uint(to_real<float>(a, true)), 0})
CU2PORT_WIDE(unsigned_to_double, {(word)__double_as_longlong(to_real<double>(a, false)), 0})
CU2PORT_WIDE(signed_to_double, {(word)__double_as_longlong(to_real<double>(a, true)), 0})
CU2PORT_WIDE(double_to_unsigned, from_real(__longlong_as_double(a.low), false))
CU2PORT_WIDE(double_to_signed, from_real(__longlong_as_double(a.low), true))

#undef CU2PORT_WIDE

} // namespace wide
} // namespace cu2port

#endif
