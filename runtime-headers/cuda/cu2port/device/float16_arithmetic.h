// Arithmetic and comparisons of a 16-bit type and its pair; part of float16_types.h. A float has more than
// twice their precision, so computing in float and rounding again gives the correctly rounded result.

// `value` is a float expression of the operands x, y and z.
#define CU2PORT_UNARY(one, two, value)                                                                       \
    CU2PORT_BOTH_SIDES CU2PORT_ONE one(CU2PORT_ONE a) {                                                      \
        float x = CU2PORT_WIDEN(a);                                                                          \
        return CU2PORT_ROUND(value);                                                                         \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES CU2PORT_TWO two(CU2PORT_TWO a) {                                                      \
        return CU2PORT_TWO(one(a.x), one(a.y));                                                              \
    }
#define CU2PORT_BINARY(one, two, value)                                                                      \
    CU2PORT_BOTH_SIDES CU2PORT_ONE one(CU2PORT_ONE a, CU2PORT_ONE b) {                                       \
        float x = CU2PORT_WIDEN(a), y = CU2PORT_WIDEN(b);                                                    \
        return CU2PORT_ROUND(value);                                                                         \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES CU2PORT_TWO two(CU2PORT_TWO a, CU2PORT_TWO b) {                                       \
        return CU2PORT_TWO(one(a.x, b.x), one(a.y, b.y));                                                    \
    }
#define CU2PORT_SATURATED(value) fminf(fmaxf(value, 0.0f), 1.0f)
#define CU2PORT_EXACT(one, two, operation)                                                                   \
    CU2PORT_BOTH_SIDES CU2PORT_ONE one(CU2PORT_ONE a, CU2PORT_ONE b) {                                       \
        return CU2PORT_OF_BITS(cu2port::CU2PORT_NAME(operation, _pair)(a.__x, b.__x));                       \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES CU2PORT_TWO two(CU2PORT_TWO a, CU2PORT_TWO b) {                                       \
        return CU2PORT_PAIR_OF_BITS(                                                                         \
            cu2port::CU2PORT_NAME(operation, _pair)(cu2port::pair_bits(a), cu2port::pair_bits(b)));          \
    }
#define CU2PORT_ARITHMETIC(name, operation, value)                                                           \
    CU2PORT_EXACT(name, name##2, operation)                                                                  \
    CU2PORT_EXACT(name##_rn, name##2_rn, operation)                                                          \
    CU2PORT_BINARY(name##_sat, name##2_sat, CU2PORT_SATURATED(value))
#define CU2PORT_FUSED(one, two, value)                                                                       \
    CU2PORT_BOTH_SIDES CU2PORT_ONE one(CU2PORT_ONE a, CU2PORT_ONE b, CU2PORT_ONE c) {                        \
        float x = CU2PORT_WIDEN(__hfma(a, b, c));                                                            \
        return CU2PORT_ROUND(value);                                                                         \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES CU2PORT_TWO two(CU2PORT_TWO a, CU2PORT_TWO b, CU2PORT_TWO c) {                        \
        return CU2PORT_TWO(one(a.x, b.x, c.x), one(a.y, b.y, c.y));                                          \
    }

CU2PORT_BOTH_SIDES CU2PORT_ONE __hfma(CU2PORT_ONE a, CU2PORT_ONE b, CU2PORT_ONE c) {
    return CU2PORT_OF_BITS(cu2port::CU2PORT_NAME(fma_, _pair)(a.__x, b.__x, c.__x));
}
CU2PORT_BOTH_SIDES CU2PORT_TWO __hfma2(CU2PORT_TWO a, CU2PORT_TWO b, CU2PORT_TWO c) {
    return CU2PORT_PAIR_OF_BITS(cu2port::CU2PORT_NAME(fma_, _pair)(
        cu2port::pair_bits(a), cu2port::pair_bits(b), cu2port::pair_bits(c)));
}

CU2PORT_ARITHMETIC(__hadd, add_, x + y)
CU2PORT_ARITHMETIC(__hsub, subtract_, x - y)
CU2PORT_ARITHMETIC(__hmul, multiply_, (x * y))
CU2PORT_BINARY(__hdiv, __h2div, x / y)
CU2PORT_BINARY(__hmax, __hmax2, x == y ? (a.__x < b.__x ? x : y) : fmaxf(x, y))
CU2PORT_BINARY(__hmin, __hmin2, x == y ? (a.__x < b.__x ? y : x) : fminf(x, y))
CU2PORT_BINARY(__hmax_nan, __hmax2_nan, x != x || y != y ? x + y : CU2PORT_WIDEN(__hmax(a, b)))
CU2PORT_BINARY(__hmin_nan, __hmin2_nan, x != x || y != y ? x + y : CU2PORT_WIDEN(__hmin(a, b)))
CU2PORT_FUSED(__hfma_sat, __hfma2_sat, CU2PORT_SATURATED(x))
CU2PORT_FUSED(__hfma_relu, __hfma2_relu, x < 0 ? 0.0f : x)
CU2PORT_UNARY(__hneg, __hneg2, -x)
CU2PORT_UNARY(__habs, __habs2, fabsf(x))
CU2PORT_UNARY(hceil, h2ceil, ceilf(x))
CU2PORT_UNARY(hcos, h2cos, cosf(x))
CU2PORT_UNARY(hexp, h2exp, expf(x))
CU2PORT_UNARY(hexp2, h2exp2, exp2f(x))
CU2PORT_UNARY(hfloor, h2floor, floorf(x))
CU2PORT_UNARY(hlog, h2log, logf(x))
CU2PORT_UNARY(hlog10, h2log10, log10f(x))
CU2PORT_UNARY(hlog2, h2log2, log2f(x))
CU2PORT_UNARY(hrint, h2rint, rintf(x))
CU2PORT_UNARY(hsin, h2sin, sinf(x))
CU2PORT_UNARY(hsqrt, h2sqrt, sqrtf(x))
CU2PORT_UNARY(htanh, h2tanh, tanhf(x))
CU2PORT_UNARY(htrunc, h2trunc, truncf(x))
CU2PORT_UNARY(hexp10, h2exp10, powf(10.0f, x))
CU2PORT_UNARY(hrcp, h2rcp, 1 / x)
CU2PORT_UNARY(hrsqrt, h2rsqrt, 1 / sqrtf(x))

#undef CU2PORT_UNARY
#undef CU2PORT_BINARY
#undef CU2PORT_EXACT
#undef CU2PORT_FUSED
#undef CU2PORT_SATURATED
#undef CU2PORT_ARITHMETIC

CU2PORT_BOTH_SIDES CU2PORT_TWO __hcmadd(CU2PORT_TWO a, CU2PORT_TWO b, CU2PORT_TWO c) {
    return CU2PORT_TWO(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                       __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#define CU2PORT_COMPARISON(name, test)                                                                       \
    CU2PORT_BOTH_SIDES bool __h##name(CU2PORT_ONE a, CU2PORT_ONE b) {                                        \
        float x = CU2PORT_WIDEN(a), y = CU2PORT_WIDEN(b);                                                    \
        return test;                                                                                         \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES bool __hb##name##2(CU2PORT_TWO a, CU2PORT_TWO b) {                                    \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                                   \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES CU2PORT_TWO __h##name##2(CU2PORT_TWO a, CU2PORT_TWO b) {                              \
        return CU2PORT_NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));                      \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES unsigned __h##name##2_mask(CU2PORT_TWO a, CU2PORT_TWO b) {                            \
        return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);                \
    }

CU2PORT_COMPARISON(eq, x == y)
CU2PORT_COMPARISON(ne, (x < y || x > y))
CU2PORT_COMPARISON(lt, x < y)
CU2PORT_COMPARISON(le, x <= y)
CU2PORT_COMPARISON(gt, x > y)
CU2PORT_COMPARISON(ge, x >= y)
CU2PORT_COMPARISON(equ, !(x < y || x > y))
CU2PORT_COMPARISON(neu, x != y)
CU2PORT_COMPARISON(ltu, !(x >= y))
CU2PORT_COMPARISON(leu, !(x > y))
CU2PORT_COMPARISON(gtu, !(x <= y))
CU2PORT_COMPARISON(geu, !(x < y))

#undef CU2PORT_COMPARISON

CU2PORT_BOTH_SIDES bool __hisnan(CU2PORT_ONE a) {
    return (a.__x & 0x7fffu) > CU2PORT_FORMAT::infinity;
}
CU2PORT_BOTH_SIDES CU2PORT_TWO __hisnan2(CU2PORT_TWO a) {
    return __hneu2(a, a);
}
CU2PORT_BOTH_SIDES int __hisinf(CU2PORT_ONE a) {
    return (a.__x & 0x7fffu) != CU2PORT_FORMAT::infinity ? 0 : a.__x >> 15 ? -1 : 1;
}

#define CU2PORT_OPERATOR(T, symbol, function)                                                                \
    CU2PORT_BOTH_SIDES T operator symbol(const T &a, const T &b) {                                           \
        return function(a, b);                                                                               \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES T &operator symbol##=(T & a, const T & b) {                                           \
        a = function(a, b);                                                                                  \
        return a;                                                                                            \
    }
#define CU2PORT_STEP(T, symbol, function, one)                                                               \
    CU2PORT_BOTH_SIDES T &operator symbol(T & a) {                                                           \
        a = function(a, one);                                                                                \
        return a;                                                                                            \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES T operator symbol(T &a, int) {                                                        \
        T old = a;                                                                                           \
        a = function(a, one);                                                                                \
        return old;                                                                                          \
    }
#define CU2PORT_RELATION(T, symbol, function)                                                                \
    CU2PORT_BOTH_SIDES bool operator symbol(const T &a, const T &b) {                                        \
        return function(a, b);                                                                               \
    }
#define CU2PORT_OPERATORS(T, pair, every, one)                                                               \
    CU2PORT_OPERATOR(T, +, __hadd##pair)                                                                     \
    CU2PORT_OPERATOR(T, -, __hsub##pair)                                                                     \
    CU2PORT_OPERATOR(T, *, __hmul##pair)                                                                     \
    CU2PORT_OPERATOR(T, /, __h##pair##div)                                                                   \
    CU2PORT_STEP(T, ++, __hadd##pair, one)                                                                   \
    CU2PORT_STEP(T, --, __hsub##pair, one)                                                                   \
    CU2PORT_RELATION(T, ==, every##eq##pair)                                                                 \
    CU2PORT_RELATION(T, !=, every##neu##pair)                                                                \
    CU2PORT_RELATION(T, <, every##lt##pair)                                                                  \
    CU2PORT_RELATION(T, <=, every##le##pair)                                                                 \
    CU2PORT_RELATION(T, >, every##gt##pair)                                                                  \
    CU2PORT_RELATION(T, >=, every##ge##pair)                                                                 \
    CU2PORT_BOTH_SIDES T operator+(const T &a) {                                                             \
        return a;                                                                                            \
    }                                                                                                        \
    CU2PORT_BOTH_SIDES T operator-(const T &a) {                                                             \
        return __hneg##pair(a);                                                                              \
    }

#if CU2PORT_ONE_OPERATORS
CU2PORT_OPERATORS(CU2PORT_ONE, , __h, CU2PORT_ROUND(1.0f))
#endif
#if CU2PORT_TWO_OPERATORS
CU2PORT_OPERATORS(CU2PORT_TWO, 2, __hb, CU2PORT_NAME(__float2, 2_rn)(1.0f))
#endif

#undef CU2PORT_OPERATOR
#undef CU2PORT_STEP
#undef CU2PORT_RELATION
#undef CU2PORT_OPERATORS
