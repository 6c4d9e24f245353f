// hipBLAS, with the declarations that match cuBLAS's: HIP's complex types, data types and compute types.
#ifndef CU2PORT_HIP_BLAS_H
#define CU2PORT_HIP_BLAS_H

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifdef __cplusplus
#include "half.h"
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#endif

#include <hipblas/hipblas.h>

// hipBLAS finds its own.
static inline hipblasStatus_t cu2port_SetWorkspace(hipblasHandle_t handle, void *workspace, size_t size) {
    (void)workspace, (void)size;
    return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

#endif
