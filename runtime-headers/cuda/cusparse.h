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
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum {
    CUSPARSE_SPGEMM_DEFAULT,
    CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC,
    CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC,
    CUSPARSE_SPGEMM_ALG1,
    CUSPARSE_SPGEMM_ALG2,
    CUSPARSE_SPGEMM_ALG3
} cusparseSpGEMMAlg_t;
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
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
typedef struct cusparseSpGEMMDescr *cusparseSpGEMMDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;

CU2PORT_BEGIN_C

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);
cusparseStatus_t cusparseGetProperty(libraryPropertyType property, int *value);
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
    cusparseStatus_t cusparseCreate##Const##SpVec(                                                           \
        cusparse##Const##SpVecDescr_t *x, int64_t size, int64_t count, Pointer indices, Pointer values,      \
        cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type);                        \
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
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t outer_stride,
                                            int64_t stride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t stride);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t b, int count, int64_t stride);
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t x);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t a, void *values);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t x, void *values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t b, void *values);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t x, void **values);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t b, void **values);
cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t a, void **values);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t a, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base);
#define CU2PORT_SPARSE_PARTS                                                                                 \
    cusparseSpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count, void **outer, void **inner,     \
        void **values
cusparseStatus_t cusparseCsrGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *outer_type,
                                cusparseIndexType_t *inner_type, cusparseIndexBase_t *base,
                                cudaDataType *type);
cusparseStatus_t cusparseCscGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *outer_type,
                                cusparseIndexType_t *inner_type, cusparseIndexBase_t *base,
                                cudaDataType *type);
cusparseStatus_t cusparseCooGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *indices_type,
                                cusparseIndexBase_t *base, cudaDataType *type);
cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t x, int64_t *size, void **values, cudaDataType *type);
cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t b, int64_t *rows, int64_t *columns, int64_t *ld,
                                  void **values, cudaDataType *type, cusparseOrder_t *order);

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

#define CU2PORT_SDDMM                                                                                        \
    cusparseHandle_t handle, cusparseOperation_t a_op, cusparseOperation_t b_op, const void *alpha,          \
        cusparseConstDnMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta, cusparseSpMatDescr_t c,  \
        cudaDataType type, cusparseSDDMMAlg_t algorithm
cusparseStatus_t cusparseSDDMM_bufferSize(CU2PORT_SDDMM, size_t *size);
cusparseStatus_t cusparseSDDMM_preprocess(CU2PORT_SDDMM, void *buffer);
cusparseStatus_t cusparseSDDMM(CU2PORT_SDDMM, void *buffer);

#define CU2PORT_SPVV                                                                                         \
    cusparseHandle_t handle, cusparseOperation_t op, cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y
cusparseStatus_t cusparseSpVV_bufferSize(CU2PORT_SPVV, const void *result, cudaDataType type, size_t *size);
cusparseStatus_t cusparseSpVV(CU2PORT_SPVV, void *result, cudaDataType type, void *buffer);
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x,
                               const void *beta, cusparseDnVecDescr_t y);
cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y, cusparseSpVecDescr_t x);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y);

#define CU2PORT_TO_DENSE                                                                                     \
    cusparseHandle_t handle, cusparseConstSpMatDescr_t a, cusparseDnMatDescr_t b,                            \
        cusparseSparseToDenseAlg_t algorithm
cusparseStatus_t cusparseSparseToDense_bufferSize(CU2PORT_TO_DENSE, size_t *size);
cusparseStatus_t cusparseSparseToDense(CU2PORT_TO_DENSE, void *buffer);

/* These make a new pattern of entries. The host does that, so they wait for the stream. */
#define CU2PORT_TO_SPARSE                                                                                    \
    cusparseHandle_t handle, cusparseConstDnMatDescr_t b, cusparseSpMatDescr_t a,                            \
        cusparseDenseToSparseAlg_t algorithm
cusparseStatus_t cusparseDenseToSparse_bufferSize(CU2PORT_TO_SPARSE, size_t *size);
cusparseStatus_t cusparseDenseToSparse_analysis(CU2PORT_TO_SPARSE, void *buffer);
cusparseStatus_t cusparseDenseToSparse_convert(CU2PORT_TO_SPARSE, void *buffer);

#define CU2PORT_TO_CSC                                                                                       \
    cusparseHandle_t handle, int m, int n, int count, const void *values, const int *offsets,                \
        const int *columns, void *new_values, int *new_offsets, int *rows, cudaDataType type,                \
        cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(CU2PORT_TO_CSC, size_t *size);
cusparseStatus_t cusparseCsr2cscEx2(CU2PORT_TO_CSC, void *buffer);
cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rows, int count, int m, int *offsets,
                                  cusparseIndexBase_t base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int count, int m, int *rows,
                                  cusparseIndexBase_t base);

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int count, int *permutation);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size);
cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size);
cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int m, int n, int count, cusparseMatDescr_t traits,
                                  const int *offsets, int *columns, int *permutation, void *buffer);
cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int m, int n, int count, int *rows,
                                       int *columns, int *permutation, void *buffer);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size);
cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int m, int n, int count, cusparseMatDescr_t traits,
                                  const int *offsets, int *rows, int *permutation, void *buffer);
cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int m, int n, int count, int *rows,
                                          int *columns, int *permutation, void *buffer);

#define CU2PORT_SPGEMM                                                                                       \
    cusparseHandle_t handle, cusparseOperation_t a_op, cusparseOperation_t b_op, const void *alpha,          \
        cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void *beta, cusparseSpMatDescr_t c,  \
        cudaDataType type, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t product
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *product);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t product);
cusparseStatus_t cusparseSpGEMM_workEstimation(CU2PORT_SPGEMM, size_t *size, void *buffer);
cusparseStatus_t cusparseSpGEMM_estimateMemory(CU2PORT_SPGEMM, float share, size_t *size, void *buffer,
                                               size_t *compute_size);
cusparseStatus_t cusparseSpGEMM_compute(CU2PORT_SPGEMM, size_t *size, void *buffer);
cusparseStatus_t cusparseSpGEMM_copy(CU2PORT_SPGEMM);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t product, int64_t *count);

#define CU2PORT_SPGEMM_PATTERNS                                                                              \
    cusparseHandle_t handle, cusparseOperation_t a_op, cusparseOperation_t b_op,                             \
        cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, cusparseSpMatDescr_t c,                    \
        cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t product
cusparseStatus_t cusparseSpGEMMreuse_workEstimation(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer);
cusparseStatus_t cusparseSpGEMMreuse_nnz(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer,
                                         size_t *second_size, void *second, size_t *third_size, void *third);
cusparseStatus_t cusparseSpGEMMreuse_copy(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer);
cusparseStatus_t cusparseSpGEMMreuse_compute(CU2PORT_SPGEMM);

#define CU2PORT_TERM(T, x, factor)                                                                           \
    const T *factor, cusparseMatDescr_t x##_traits, int x##_count, const T *x##_values,                      \
        const int *x##_offsets, const int *x##_columns
#define CU2PORT_SUM(T)                                                                                       \
    cusparseHandle_t handle, int m, int n, CU2PORT_TERM(T, a, alpha), CU2PORT_TERM(T, b, beta),              \
        cusparseMatDescr_t traits
#define CU2PORT_PATTERN_CALLS(P, T)                                                                          \
    cusparseStatus_t cusparse##P##nnz(cusparseHandle_t handle, cusparseDirection_t direction, int m, int n,  \
                                      cusparseMatDescr_t traits, const T *values, int ld, int *counts,       \
                                      int *total);                                                           \
    cusparseStatus_t cusparse##P##csrgeam2_bufferSizeExt(                                                    \
        CU2PORT_SUM(T), const T *values, const int *offsets, const int *columns, size_t *size);              \
    cusparseStatus_t cusparse##P##csrgeam2(CU2PORT_SUM(T), T *values, int *offsets, int *columns,            \
                                           void *buffer)
CU2PORT_PATTERN_CALLS(S, float);
CU2PORT_PATTERN_CALLS(D, double);
CU2PORT_PATTERN_CALLS(C, cuComplex);
CU2PORT_PATTERN_CALLS(Z, cuDoubleComplex);
#undef CU2PORT_PATTERN_CALLS
cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a_traits,
                                      int a_count, const int *a_offsets, const int *a_columns,
                                      cusparseMatDescr_t b_traits, int b_count, const int *b_offsets,
                                      const int *b_columns, cusparseMatDescr_t traits, int *offsets,
                                      int *total, void *buffer);

/* The incomplete factorizations, csrilu02 and csric02. */
#define CU2PORT_INCOMPLETE(name, Values)                                                                     \
    cusparseHandle_t handle, int m, int count, cusparseMatDescr_t traits, Values *values,                    \
        const int *offsets, const int *columns, csr##name##Info_t info
#define CU2PORT_STEPS(name, P, T)                                                                            \
    cusparseStatus_t cusparse##P##csr##name##_bufferSize(CU2PORT_INCOMPLETE(name, T), int *size);            \
    cusparseStatus_t cusparse##P##csr##name##_analysis(CU2PORT_INCOMPLETE(name, const T),                    \
                                                       cusparseSolvePolicy_t policy, void *buffer);          \
    cusparseStatus_t cusparse##P##csr##name(CU2PORT_INCOMPLETE(name, T), cusparseSolvePolicy_t policy,       \
                                            void *buffer)
#define CU2PORT_FACTORIZATION(name)                                                                          \
    typedef struct csr##name##Info *csr##name##Info_t;                                                       \
    cusparseStatus_t cusparseCreateCsr##name##Info(csr##name##Info_t *info);                                 \
    cusparseStatus_t cusparseDestroyCsr##name##Info(csr##name##Info_t info);                                 \
    cusparseStatus_t cusparseXcsr##name##_zeroPivot(cusparseHandle_t handle, csr##name##Info_t info,         \
                                                    int *position);                                          \
    CU2PORT_STEPS(name, S, float);                                                                           \
    CU2PORT_STEPS(name, D, double);                                                                          \
    CU2PORT_STEPS(name, C, cuComplex);                                                                       \
    CU2PORT_STEPS(name, Z, cuDoubleComplex)
CU2PORT_FACTORIZATION(ilu02);
CU2PORT_FACTORIZATION(ic02);
#undef CU2PORT_FACTORIZATION
#undef CU2PORT_STEPS

/* Tridiagonal systems. X is the type of the right-hand sides, which a query of a buffer's size only reads. */
#define CU2PORT_BANDS(T, X) const T *lower, const T *middle, const T *upper, X *x
#define CU2PORT_GTSV(T, X) cusparseHandle_t handle, int m, int count, CU2PORT_BANDS(T, X), int ld
#define CU2PORT_GTSV_STRIDED(T, X) cusparseHandle_t handle, int m, CU2PORT_BANDS(T, X), int count, int stride
#define CU2PORT_GTSV_INTERLEAVED(T, X)                                                                       \
    cusparseHandle_t handle, int algorithm, int m, CU2PORT_BANDS(T, X), int count
#define CU2PORT_SOLVER(name, parameters, T)                                                                  \
    cusparseStatus_t name##_bufferSizeExt(parameters(T, const T), size_t *size);                             \
    cusparseStatus_t name(parameters(T, T), void *buffer)
#define CU2PORT_SOLVERS(P, T)                                                                                \
    CU2PORT_SOLVER(cusparse##P##gtsv2, CU2PORT_GTSV, T);                                                     \
    CU2PORT_SOLVER(cusparse##P##gtsv2_nopivot, CU2PORT_GTSV, T);                                             \
    CU2PORT_SOLVER(cusparse##P##gtsv2StridedBatch, CU2PORT_GTSV_STRIDED, T);                                 \
    CU2PORT_SOLVER(cusparse##P##gtsvInterleavedBatch, CU2PORT_GTSV_INTERLEAVED, T)
CU2PORT_SOLVERS(S, float);
CU2PORT_SOLVERS(D, double);
CU2PORT_SOLVERS(C, cuComplex);
CU2PORT_SOLVERS(Z, cuDoubleComplex);
#undef CU2PORT_SOLVERS
#undef CU2PORT_SOLVER

CU2PORT_END_C

#endif
