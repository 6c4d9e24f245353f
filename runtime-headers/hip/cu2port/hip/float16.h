// The operations that halves and bfloat16s share, where HIP's are missing or give other results. No include
// guard: half.h and bfloat16.h each read this once, having defined
//     CU2PORT_HIP_ONE, CU2PORT_HIP_TWO    the type and its pair
//     CU2PORT_HIP_NAME(head, tail)        head, then `half` or `bfloat16`, then tail
//     CU2PORT_HIP_OPERATORS               unless the program opts out of them

#define CU2PORT_HIP_BOTH __host__ __device__ inline CU2PORT_CORRECTED
#define CU2PORT_HIP_WIDE CU2PORT_HIP_NAME(__, 2float)
#define CU2PORT_HIP_NARROW CU2PORT_HIP_NAME(__float2, )

// Conversions

CU2PORT_HIP_BOTH CU2PORT_HIP_ONE CU2PORT_HIP_NAME(__ushort_as_, )(unsigned short bits) {
    return cu2port_hip::same_bits<CU2PORT_HIP_ONE>(bits);
}
CU2PORT_HIP_BOTH CU2PORT_HIP_ONE CU2PORT_HIP_NAME(__short_as_, )(short bits) {
    return cu2port_hip::same_bits<CU2PORT_HIP_ONE>(bits);
}
CU2PORT_HIP_BOTH unsigned short CU2PORT_HIP_NAME(__, _as_ushort)(CU2PORT_HIP_ONE a) {
    return cu2port_hip::same_bits<unsigned short>(a);
}
CU2PORT_HIP_BOTH short CU2PORT_HIP_NAME(__, _as_short)(CU2PORT_HIP_ONE a) {
    return cu2port_hip::same_bits<short>(a);
}

#define CU2PORT_HIP_FROM(name, Type, mode)                                                                   \
    CU2PORT_HIP_BOTH CU2PORT_HIP_ONE name(Type value) {                                                      \
        float x = cu2port_hip::to_odd(value);                                                                \
        CU2PORT_HIP_ONE nearest = CU2PORT_HIP_NARROW(x);                                                     \
        return cu2port_hip::redirect(nearest, (double)x - CU2PORT_HIP_WIDE(nearest), cu2port_hip::mode);     \
    }
#define CU2PORT_HIP_TO(word, Type, mode)                                                                     \
    CU2PORT_HIP_BOTH Type CU2PORT_HIP_NAME(__, 2##word##_##mode)(CU2PORT_HIP_ONE a) {                        \
        return cu2port_hip::to_integer<Type>(CU2PORT_HIP_WIDE(a), cu2port_hip::mode);                        \
    }
#define CU2PORT_HIP_MODE(word, Type, mode)                                                                   \
    CU2PORT_HIP_FROM(CU2PORT_HIP_NAME(__##word##2, _##mode), Type, mode)                                     \
    CU2PORT_HIP_TO(word, Type, mode)
#define CU2PORT_HIP_INTEGER(word, Type)                                                                      \
    CU2PORT_HIP_MODE(word, Type, rn)                                                                         \
    CU2PORT_HIP_MODE(word, Type, rz)                                                                         \
    CU2PORT_HIP_MODE(word, Type, ru)                                                                         \
    CU2PORT_HIP_MODE(word, Type, rd)

CU2PORT_HIP_FROM(CU2PORT_HIP_NAME(__double2, ), double, rn)
CU2PORT_HIP_FROM(CU2PORT_HIP_NAME(__float2, _rz), float, rz)
CU2PORT_HIP_FROM(CU2PORT_HIP_NAME(__float2, _ru), float, ru)
CU2PORT_HIP_FROM(CU2PORT_HIP_NAME(__float2, _rd), float, rd)
CU2PORT_HIP_TO(char, signed char, rz)
CU2PORT_HIP_TO(uchar, unsigned char, rz)
CU2PORT_HIP_INTEGER(short, short)
CU2PORT_HIP_INTEGER(ushort, unsigned short)
CU2PORT_HIP_INTEGER(int, int)
CU2PORT_HIP_INTEGER(uint, unsigned)
CU2PORT_HIP_INTEGER(ll, long long)
CU2PORT_HIP_INTEGER(ull, unsigned long long)

#undef CU2PORT_HIP_FROM
#undef CU2PORT_HIP_TO
#undef CU2PORT_HIP_MODE
#undef CU2PORT_HIP_INTEGER

// Comparisons

#define CU2PORT_HIP_COMPARISON(name, test)                                                                   \
    CU2PORT_HIP_BOTH bool __h##name(CU2PORT_HIP_ONE a, CU2PORT_HIP_ONE b) {                                  \
        float x = CU2PORT_HIP_WIDE(a), y = CU2PORT_HIP_WIDE(b);                                              \
        return test;                                                                                         \
    }                                                                                                        \
    CU2PORT_HIP_BOTH bool __hb##name##2(CU2PORT_HIP_TWO a, CU2PORT_HIP_TWO b) {                              \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                                   \
    }                                                                                                        \
    CU2PORT_HIP_BOTH CU2PORT_HIP_TWO __h##name##2(CU2PORT_HIP_TWO a, CU2PORT_HIP_TWO b) {                    \
        return CU2PORT_HIP_TWO(CU2PORT_HIP_NARROW(__h##name(a.x, b.x)),                                      \
                               CU2PORT_HIP_NARROW(__h##name(a.y, b.y)));                                     \
    }

CU2PORT_HIP_COMPARISON(eq, x == y)
CU2PORT_HIP_COMPARISON(ne, (x < y || x > y))
CU2PORT_HIP_COMPARISON(lt, x < y)
CU2PORT_HIP_COMPARISON(le, x <= y)
CU2PORT_HIP_COMPARISON(gt, x > y)
CU2PORT_HIP_COMPARISON(ge, x >= y)
CU2PORT_HIP_COMPARISON(equ, !(x < y || x > y))
CU2PORT_HIP_COMPARISON(neu, x != y)
CU2PORT_HIP_COMPARISON(ltu, !(x >= y))
CU2PORT_HIP_COMPARISON(leu, !(x > y))
CU2PORT_HIP_COMPARISON(gtu, !(x <= y))
CU2PORT_HIP_COMPARISON(geu, !(x < y))

#undef CU2PORT_HIP_COMPARISON

CU2PORT_HIP_BOTH CU2PORT_HIP_TWO __hisnan2(CU2PORT_HIP_TWO a) {
    return __hneu2(a, a);
}
CU2PORT_HIP_BOTH int __hisinf(CU2PORT_HIP_ONE a) {
    return __builtin_isinf_sign(CU2PORT_HIP_WIDE(a));
}

#ifdef CU2PORT_HIP_OPERATORS
#define CU2PORT_HIP_RELATION(symbol, name)                                                                   \
    CU2PORT_HIP_BOTH bool operator symbol(const CU2PORT_HIP_ONE &a, const CU2PORT_HIP_ONE &b) {              \
        return __h##name(a, b);                                                                              \
    }                                                                                                        \
    CU2PORT_HIP_BOTH bool operator symbol(const CU2PORT_HIP_TWO &a, const CU2PORT_HIP_TWO &b) {              \
        return __hb##name##2(a, b);                                                                          \
    }

CU2PORT_HIP_RELATION(==, eq)
CU2PORT_HIP_RELATION(!=, neu)
CU2PORT_HIP_RELATION(<, lt)
CU2PORT_HIP_RELATION(<=, le)
CU2PORT_HIP_RELATION(>, gt)
CU2PORT_HIP_RELATION(>=, ge)

#undef CU2PORT_HIP_RELATION
#endif

// Arithmetic. `value` is an expression of the operands a, b and c.

#define CU2PORT_HIP_UNARY(one, two, value)                                                                   \
    CU2PORT_HIP_BOTH CU2PORT_HIP_ONE one(CU2PORT_HIP_ONE a) {                                                \
        return value;                                                                                        \
    }                                                                                                        \
    CU2PORT_HIP_BOTH CU2PORT_HIP_TWO two(CU2PORT_HIP_TWO a) {                                                \
        return CU2PORT_HIP_TWO(one(a.x), one(a.y));                                                          \
    }
#define CU2PORT_HIP_BINARY(one, two, value)                                                                  \
    CU2PORT_HIP_BOTH CU2PORT_HIP_ONE one(CU2PORT_HIP_ONE a, CU2PORT_HIP_ONE b) {                             \
        return value;                                                                                        \
    }                                                                                                        \
    CU2PORT_HIP_BOTH CU2PORT_HIP_TWO two(CU2PORT_HIP_TWO a, CU2PORT_HIP_TWO b) {                             \
        return CU2PORT_HIP_TWO(one(a.x, b.x), one(a.y, b.y));                                                \
    }
#define CU2PORT_HIP_FUSED(one, two, value)                                                                   \
    __device__ inline CU2PORT_CORRECTED CU2PORT_HIP_ONE one(CU2PORT_HIP_ONE a, CU2PORT_HIP_ONE b,            \
                                                            CU2PORT_HIP_ONE c) {                             \
        return value;                                                                                        \
    }                                                                                                        \
    __device__ inline CU2PORT_CORRECTED CU2PORT_HIP_TWO two(CU2PORT_HIP_TWO a, CU2PORT_HIP_TWO b,            \
                                                            CU2PORT_HIP_TWO c) {                             \
        return CU2PORT_HIP_TWO(one(a.x, b.x, c.x), one(a.y, b.y, c.y));                                      \
    }

namespace cu2port_hip {

__host__ __device__ inline CU2PORT_HIP_ONE saturated(CU2PORT_HIP_ONE a) {
    float x = CU2PORT_HIP_WIDE(a);
    return x > 1 ? CU2PORT_HIP_NARROW(1) : x > 0 ? a : CU2PORT_HIP_NARROW(0);
}
__host__ __device__ inline CU2PORT_HIP_ONE rectified(CU2PORT_HIP_ONE a) {
    return CU2PORT_HIP_WIDE(a) < 0 ? CU2PORT_HIP_NARROW(0) : a;
}
// Here -0 is less than +0.
__host__ __device__ inline bool precedes(CU2PORT_HIP_ONE a, CU2PORT_HIP_ONE b) {
    return __hlt(a, b) || (__heq(a, b) && same_bits<short>(a) < 0);
}

} // namespace cu2port_hip

CU2PORT_HIP_BINARY(__hmax, __hmax2, __hneu(a, a) || cu2port_hip::precedes(a, b) ? b : a)
CU2PORT_HIP_BINARY(__hmin, __hmin2, __hneu(a, a) || cu2port_hip::precedes(b, a) ? b : a)
CU2PORT_HIP_BINARY(__hmax_nan, __hmax2_nan, __hneu(b, b) || cu2port_hip::precedes(a, b) ? b : a)
CU2PORT_HIP_BINARY(__hmin_nan, __hmin2_nan, __hneu(b, b) || cu2port_hip::precedes(b, a) ? b : a)
CU2PORT_HIP_BINARY(__hadd_sat, __hadd2_sat, cu2port_hip::saturated(__hadd(a, b)))
CU2PORT_HIP_BINARY(__hsub_sat, __hsub2_sat, cu2port_hip::saturated(__hsub(a, b)))
CU2PORT_HIP_BINARY(__hmul_sat, __hmul2_sat, cu2port_hip::saturated(__hmul(a, b)))
CU2PORT_HIP_FUSED(__hfma_sat, __hfma2_sat, cu2port_hip::saturated(__hfma(a, b, c)))
CU2PORT_HIP_FUSED(__hfma_relu, __hfma2_relu, cu2port_hip::rectified(__hfma(a, b, c)))
CU2PORT_HIP_UNARY(hrcp, h2rcp, CU2PORT_HIP_NARROW(1 / CU2PORT_HIP_WIDE(a)))

__device__ inline CU2PORT_CORRECTED CU2PORT_HIP_TWO __hcmadd(CU2PORT_HIP_TWO a, CU2PORT_HIP_TWO b,
                                                             CU2PORT_HIP_TWO c) {
    return CU2PORT_HIP_TWO(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                           __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#undef CU2PORT_HIP_UNARY
#undef CU2PORT_HIP_BINARY
#undef CU2PORT_HIP_FUSED
#undef CU2PORT_HIP_BOTH
#undef CU2PORT_HIP_WIDE
#undef CU2PORT_HIP_NARROW
#undef CU2PORT_HIP_ONE
#undef CU2PORT_HIP_TWO
#undef CU2PORT_HIP_NAME
#undef CU2PORT_HIP_OPERATORS
