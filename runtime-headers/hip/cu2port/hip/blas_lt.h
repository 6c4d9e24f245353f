// hipBLASLt, and the attributes that only tune cuBLASLt's choice of a kernel, which have no effect.
#ifndef CU2PORT_HIP_BLAS_LT_H
#define CU2PORT_HIP_BLAS_LT_H

#include "blas.h"

#include <hipblaslt/hipblaslt.h>

#ifdef __cplusplus
extern "C++" {

enum cu2port_matmul_hint { cu2port_MATMUL_DESC_FAST_ACCUM, cu2port_MATMUL_DESC_SM_COUNT_TARGET };

enum cu2port_alignment_hint {
    cu2port_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES,
    cu2port_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
    cu2port_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
    cu2port_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES
};

inline hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, cu2port_matmul_hint,
                                                       const void *value, size_t) {
    return value ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

inline hipblasStatus_t hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t,
                                                             cu2port_alignment_hint, const void *value,
                                                             size_t) {
    return value ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

} // extern "C++"
#endif
#endif
