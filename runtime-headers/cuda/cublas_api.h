/* cuBLAS. Only what cu2port's runtime implements is declared. */
#ifndef CUBLAS_API_H_ /* programs test for this name */
#define CUBLAS_API_H_

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120000
#define CUBLASWINAPI

typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

#define CU2PORT_ALGORITHMS(X)                                                                                \
    X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9), X(10), X(11), X(12), X(13), X(14), X(15)
#define CU2PORT_PLAIN(number) CUBLAS_GEMM_ALGO##number
#define CU2PORT_TENSOR(number) CUBLAS_GEMM_ALGO##number##_TENSOR_OP
typedef enum {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CU2PORT_ALGORITHMS(CU2PORT_PLAIN),
    CUBLAS_GEMM_ALGO16,
    CUBLAS_GEMM_ALGO17,
    CUBLAS_GEMM_ALGO18,
    CUBLAS_GEMM_ALGO19,
    CUBLAS_GEMM_ALGO20,
    CUBLAS_GEMM_ALGO21,
    CUBLAS_GEMM_ALGO22,
    CUBLAS_GEMM_ALGO23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CU2PORT_ALGORITHMS(CU2PORT_TENSOR)
} cublasGemmAlgo_t;
#undef CU2PORT_ALGORITHMS
#undef CU2PORT_PLAIN
#undef CU2PORT_TENSOR

typedef enum {
    CUBLAS_DEFAULT_MATH = 0,
    CUBLAS_TENSOR_OP_MATH = 1,
    CUBLAS_PEDANTIC_MATH = 2,
    CUBLAS_TF32_TENSOR_OP_MATH = 3,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC = 65,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC = 69,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC = 71,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32I_PEDANTIC = 73,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
typedef __half cu2port_half;
#else
typedef __half_raw cu2port_half;
#endif

/* A routine that the API without handles also has is linked as NAME_v2. That API's header sets
 * CU2PORT_CUBLAS_LEGACY, and gives the plain name its own meaning. */
#define CU2PORT_LIST(...) __VA_ARGS__
#define CU2PORT_QUOTE(text) #text
#define CU2PORT_LABEL(prefix, name) __asm__(CU2PORT_QUOTE(prefix) name)
#ifdef CU2PORT_CUBLAS_LEGACY
#define CU2PORT_BLAS_V2(name, ...) cublasStatus_t cublas##name##_v2(__VA_ARGS__)
#else
#define CU2PORT_BLAS_V2(name, ...)                                                                           \
    cublasStatus_t cublas##name##_v2(__VA_ARGS__);                                                           \
    cublasStatus_t cublas##name(__VA_ARGS__) CU2PORT_LABEL(__USER_LABEL_PREFIX__, "cublas" #name "_v2")
#endif

CU2PORT_BEGIN_C

CU2PORT_BLAS_V2(Create, cublasHandle_t *handle);
CU2PORT_BLAS_V2(Destroy, cublasHandle_t handle);
CU2PORT_BLAS_V2(GetVersion, cublasHandle_t handle, int *version);
CU2PORT_BLAS_V2(SetStream, cublasHandle_t handle, cudaStream_t stream);
CU2PORT_BLAS_V2(GetStream, cublasHandle_t handle, cudaStream_t *stream);
CU2PORT_BLAS_V2(SetPointerMode, cublasHandle_t handle, cublasPointerMode_t mode);
CU2PORT_BLAS_V2(GetPointerMode, cublasHandle_t handle, cublasPointerMode_t *mode);
CU2PORT_BLAS_V2(SetWorkspace, cublasHandle_t handle, void *workspace, size_t size);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasGetProperty(libraryPropertyType property, int *value);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int size, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasGetVector(int n, int size, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *a, int lda, void *b, int ldb);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *a, int lda, void *b, int ldb);
cublasStatus_t cublasSetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void *a, int lda, void *b, int ldb,
                                    cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int size, const void *a, int lda, void *b, int ldb,
                                    cudaStream_t stream);

#define CU2PORT_ROUTINE_V2(name, parameters, meaning)                                                        \
    CU2PORT_BLAS_V2(name, cublasHandle_t handle, CU2PORT_LIST parameters);
#define CU2PORT_ROUTINE(name, parameters, meaning)                                                           \
    cublasStatus_t cublas##name(cublasHandle_t handle, CU2PORT_LIST parameters);
#include "cu2port/cublas_routines.def"
#undef CU2PORT_ROUTINE_V2
#undef CU2PORT_ROUTINE

CU2PORT_END_C

/* Before cuBLAS 11, the compute type was a data type. */
static inline cublasComputeType_t cu2port_compute_type(cudaDataType type) {
    if (type == CUDA_R_32F || type == CUDA_C_32F)
        return CUBLAS_COMPUTE_32F;
    if (type == CUDA_R_64F || type == CUDA_C_64F)
        return CUBLAS_COMPUTE_64F;
    return type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_16F;
}

#ifdef __cplusplus
extern "C++" {
static inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k, const void *alpha,
                                          const void *a, cudaDataType a_type, int lda, const void *b,
                                          cudaDataType b_type, int ldb, const void *beta, void *c,
                                          cudaDataType c_type, int ldc, cudaDataType compute,
                                          cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c,
                        c_type, ldc, cu2port_compute_type(compute), algorithm);
}

static inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                                 cublasOperation_t transb, int m, int n, int k,
                                                 const void *alpha, const void *const a[],
                                                 cudaDataType a_type, int lda, const void *const b[],
                                                 cudaDataType b_type, int ldb, const void *beta,
                                                 void *const c[], cudaDataType c_type, int ldc, int count,
                                                 cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                               c, c_type, ldc, count, cu2port_compute_type(compute), algorithm);
}

static inline cublasStatus_t
cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                           int n, int k, const void *alpha, const void *a, cudaDataType a_type, int lda,
                           long long a_stride, const void *b, cudaDataType b_type, int ldb,
                           long long b_stride, const void *beta, void *c, cudaDataType c_type, int ldc,
                           long long c_stride, int count, cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, a_stride, b,
                                      b_type, ldb, b_stride, beta, c, c_type, ldc, c_stride, count,
                                      cu2port_compute_type(compute), algorithm);
}
}
#endif

#endif
