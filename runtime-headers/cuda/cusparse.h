/* cuSPARSE. Only what cu2port's runtime implements is declared. */
#ifndef CUSPARSE_H_
#define CUSPARSE_H_

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 0
#define CUSPARSE_VER_PATCH 0
#define CUSPARSE_VERSION 12000
#define CUSPARSEAPI /* programs test for this name */

typedef enum {
    CUSPARSE_STATUS_SUCCESS,
    CUSPARSE_STATUS_NOT_INITIALIZED,
    CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_INVALID_VALUE,
    CUSPARSE_STATUS_ARCH_MISMATCH,
    CUSPARSE_STATUS_MAPPING_ERROR,
    CUSPARSE_STATUS_EXECUTION_FAILED,
    CUSPARSE_STATUS_INTERNAL_ERROR,
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
    CUSPARSE_STATUS_ZERO_PIVOT,
    CUSPARSE_STATUS_NOT_SUPPORTED,
    CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;

typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum {
    CUSPARSE_MATRIX_TYPE_GENERAL,
    CUSPARSE_MATRIX_TYPE_SYMMETRIC,
    CUSPARSE_MATRIX_TYPE_HERMITIAN,
    CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum {
    CUSPARSE_OPERATION_NON_TRANSPOSE,
    CUSPARSE_OPERATION_TRANSPOSE,
    CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum { CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL } cusparseSolvePolicy_t;
typedef enum { CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO } cusparseFormat_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;

typedef enum {
    CUSPARSE_SPMV_ALG_DEFAULT = 0,
    CUSPARSE_MV_ALG_DEFAULT = 0,
    CUSPARSE_SPMV_COO_ALG1 = 1,
    CUSPARSE_SPMV_CSR_ALG1 = 2,
    CUSPARSE_SPMV_CSR_ALG2 = 3,
    CUSPARSE_SPMV_COO_ALG2 = 4
} cusparseSpMVAlg_t;

typedef enum {
    CUSPARSE_SPMM_ALG_DEFAULT = 0,
    CUSPARSE_SPMM_COO_ALG1 = 1,
    CUSPARSE_SPMM_COO_ALG2 = 2,
    CUSPARSE_SPMM_COO_ALG3 = 3,
    CUSPARSE_SPMM_CSR_ALG1 = 4,
    CUSPARSE_SPMM_COO_ALG4 = 5,
    CUSPARSE_SPMM_CSR_ALG2 = 6,
    CUSPARSE_SPMM_CSR_ALG3 = 12
} cusparseSpMMAlg_t;

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;

CU2PORT_BEGIN_C

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode);
const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *traits);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t traits);
#define CU2PORT_TRAIT(Name, Type)                                                                            \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t traits, Type value);                            \
    Type cusparseGetMat##Name(cusparseMatDescr_t traits)
CU2PORT_TRAIT(Type, cusparseMatrixType_t);
CU2PORT_TRAIT(FillMode, cusparseFillMode_t);
CU2PORT_TRAIT(DiagType, cusparseDiagType_t);
CU2PORT_TRAIT(IndexBase, cusparseIndexBase_t);
#undef CU2PORT_TRAIT

#define CU2PORT_CREATORS(Const, Pointer)                                                                     \
    cusparseStatus_t cusparseCreate##Const##Csr(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t outer_type, cusparseIndexType_t inner_type,       \
        cusparseIndexBase_t base, cudaDataType type);                                                        \
    cusparseStatus_t cusparseCreate##Const##Csc(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t outer_type, cusparseIndexType_t inner_type,       \
        cusparseIndexBase_t base, cudaDataType type);                                                        \
    cusparseStatus_t cusparseCreate##Const##Coo(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t index_type, cusparseIndexBase_t base,             \
        cudaDataType type);                                                                                  \
    cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *x, int64_t size,            \
                                                  Pointer values, cudaDataType type);                        \
    cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t *b, int64_t rows,            \
                                                  int64_t columns, int64_t ld, Pointer values,               \
                                                  cudaDataType type, cusparseOrder_t order)
CU2PORT_CREATORS(, void *);
CU2PORT_CREATORS(Const, const void *);
#undef CU2PORT_CREATORS

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t a);
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t x);
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t b);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns,
                                      int64_t *count);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t a, cusparseSpMatAttribute_t attribute,
                                           void *value, size_t size);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t a, void *values);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t x, void *values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t b, void *values);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t x, void **values);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t b, void **values);

/* Calls take their own scratch memory. The buffer that they ask for is small, and is not touched. */
#define CU2PORT_SPMV                                                                                         \
    cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a,         \
        cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType type,            \
        cusparseSpMVAlg_t algorithm
cusparseStatus_t cusparseSpMV_bufferSize(CU2PORT_SPMV, size_t *size);
cusparseStatus_t cusparseSpMV_preprocess(CU2PORT_SPMV, void *buffer);
cusparseStatus_t cusparseSpMV(CU2PORT_SPMV, void *buffer);

#define CU2PORT_SPMM                                                                                         \
    cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t b_op, const void *alpha,            \
        cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c,  \
        cudaDataType type, cusparseSpMMAlg_t algorithm
cusparseStatus_t cusparseSpMM_bufferSize(CU2PORT_SPMM, size_t *size);
cusparseStatus_t cusparseSpMM_preprocess(CU2PORT_SPMM, void *buffer);
cusparseStatus_t cusparseSpMM(CU2PORT_SPMM, void *buffer);

#define CU2PORT_SPSV                                                                                         \
    cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a,         \
        cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType type, cusparseSpSVAlg_t algorithm, \
        cusparseSpSVDescr_t analysis
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *analysis);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t analysis);
cusparseStatus_t cusparseSpSV_bufferSize(CU2PORT_SPSV, size_t *size);
cusparseStatus_t cusparseSpSV_analysis(CU2PORT_SPSV, void *buffer);
cusparseStatus_t cusparseSpSV_solve(CU2PORT_SPSV);

#define CU2PORT_SPSM                                                                                         \
    cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t b_op, const void *alpha,            \
        cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType type, \
        cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t analysis
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *analysis);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t analysis);
cusparseStatus_t cusparseSpSM_bufferSize(CU2PORT_SPSM, size_t *size);
cusparseStatus_t cusparseSpSM_analysis(CU2PORT_SPSM, void *buffer);
cusparseStatus_t cusparseSpSM_solve(CU2PORT_SPSM);

cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *info);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t info);
cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t info, int *position);
#define CU2PORT_ILU(Values)                                                                                  \
    cusparseHandle_t handle, int m, int count, cusparseMatDescr_t traits, Values *values,                    \
        const int *offsets, const int *columns, csrilu02Info_t info
#define CU2PORT_ILU_CALLS(P, T)                                                                              \
    cusparseStatus_t cusparse##P##csrilu02_bufferSize(CU2PORT_ILU(T), int *size);                            \
    cusparseStatus_t cusparse##P##csrilu02_analysis(CU2PORT_ILU(const T), cusparseSolvePolicy_t policy,      \
                                                    void *buffer);                                           \
    cusparseStatus_t cusparse##P##csrilu02(CU2PORT_ILU(T), cusparseSolvePolicy_t policy, void *buffer)
CU2PORT_ILU_CALLS(S, float);
CU2PORT_ILU_CALLS(D, double);
CU2PORT_ILU_CALLS(C, cuComplex);
CU2PORT_ILU_CALLS(Z, cuDoubleComplex);
#undef CU2PORT_ILU_CALLS

CU2PORT_END_C

#endif
