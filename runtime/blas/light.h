// cuBLASLt's descriptors. Each field has the size that the API gives its attribute.
#ifndef CU2PORT_BLAS_LIGHT_H
#define CU2PORT_BLAS_LIGHT_H

#include "call.h"
#include "cublasLt.h"

typedef struct cublasLtMatrixLayoutOpaque {
    int32_t type, order, count;
    int64_t rows, columns, ld, stride;
} LightLayout;

typedef struct cublasLtMatmulDescOpaque {
    int32_t compute, scale_type, pointer_mode, transa, transb, transc, epilogue;
    int32_t bias_type; // negative for the default
    const void *bias;
    int64_t bias_stride;
    void *auxiliary; // what GELU was applied to, of D's size and type
    int64_t auxiliary_ld, auxiliary_stride;
    const float *a_scale, *b_scale, *c_scale, *d_scale;
    float *d_peak;
    int32_t multiprocessors; // these two are hints
    int8_t may_accumulate_fast;
} LightMatmul;

#endif
