/* Complex numbers as float2 and double2, for C and C++, on the host and the device. */
#ifndef CU_COMPLEX_H_ /* programs test for this name */
#define CU_COMPLEX_H_

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

/* Division scales both operands first, so that squaring the divisor cannot overflow. */
#define CU2PORT_COMPLEX(Complex, Real, f)                                                                    \
    static inline __host__ __device__ Complex make_##Complex(Real real, Real imaginary) {                    \
        Complex z = {real, imaginary};                                                                       \
        return z;                                                                                            \
    }                                                                                                        \
    static inline __host__ __device__ Real cuCreal##f(Complex z) {                                           \
        return z.x;                                                                                          \
    }                                                                                                        \
    static inline __host__ __device__ Real cuCimag##f(Complex z) {                                           \
        return z.y;                                                                                          \
    }                                                                                                        \
    static inline __host__ __device__ Real cuCabs##f(Complex z) {                                            \
        return hypot##f(z.x, z.y);                                                                           \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuConj##f(Complex z) {                                         \
        return make_##Complex(z.x, -z.y);                                                                    \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuCadd##f(Complex a, Complex b) {                              \
        return make_##Complex(a.x + b.x, a.y + b.y);                                                         \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuCsub##f(Complex a, Complex b) {                              \
        return make_##Complex(a.x - b.x, a.y - b.y);                                                         \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuCmul##f(Complex a, Complex b) {                              \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                 \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuCfma##f(Complex a, Complex b, Complex c) {                   \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                     \
    }                                                                                                        \
    static inline __host__ __device__ Complex cuCdiv##f(Complex a, Complex b) {                              \
        Real scale = fabs##f(b.x) + fabs##f(b.y);                                                            \
        Complex top = make_##Complex(a.x / scale, a.y / scale);                                              \
        Complex bottom = make_##Complex(b.x / scale, b.y / scale);                                           \
        Complex product = cuCmul##f(top, cuConj##f(bottom));                                                 \
        Real square = bottom.x * bottom.x + bottom.y * bottom.y;                                             \
        return make_##Complex(product.x / square, product.y / square);                                       \
    }

CU2PORT_COMPLEX(cuFloatComplex, float, f)
CU2PORT_COMPLEX(cuDoubleComplex, double, )

#undef CU2PORT_COMPLEX

static inline __host__ __device__ cuComplex make_cuComplex(float real, float imaginary) {
    return make_cuFloatComplex(real, imaginary);
}
static inline __host__ __device__ cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return make_cuDoubleComplex(z.x, z.y);
}
static inline __host__ __device__ cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_cuFloatComplex((float)z.x, (float)z.y);
}

#endif
