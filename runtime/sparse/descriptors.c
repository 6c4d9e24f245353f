// Makes handles and descriptors, and names statuses.
#include <stdlib.h>
#include <string.h>

#include "sparse.h"

cusparseStatus_t cu2port_sparse_status(cudaError_t error) {
    if (error == cudaErrorInvalidValue)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (error == cudaErrorMemoryAllocation)
        return CUSPARSE_STATUS_ALLOC_FAILED;
    return error ? CUSPARSE_STATUS_EXECUTION_FAILED : CUSPARSE_STATUS_SUCCESS;
}

#define STATUS(name, text) [CUSPARSE_STATUS_##name] = {"CUSPARSE_STATUS_" #name, text}
static const char *const statuses[][2] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library is not initialized"),
    STATUS(ALLOC_FAILED, "memory could not be allocated"),
    STATUS(INVALID_VALUE, "an argument is invalid"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    STATUS(MAPPING_ERROR, "device memory could not be reached"),
    STATUS(EXECUTION_FAILED, "the work failed on the device"),
    STATUS(INTERNAL_ERROR, "an internal operation failed"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "this type of matrix is not supported"),
    STATUS(ZERO_PIVOT, "a pivot is zero"),
    STATUS(NOT_SUPPORTED, "this is not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "resources are insufficient"),
};

const char *cusparseGetErrorName(cusparseStatus_t status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status][0] : "unrecognized error code";
}

const char *cusparseGetErrorString(cusparseStatus_t status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status][1] : "unrecognized error code";
}

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
    if (!cu2port_job_can_start())
        return CUSPARSE_STATUS_NOT_INITIALIZED;
    return WHEN(handle, *handle = cu2port_new(sizeof **handle));
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
    return WHEN(handle, free(handle));
}

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version) {
    return WHEN(handle && version, *version = CUSPARSE_VERSION);
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
    return WHEN(handle, handle->stream = stream);
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream) {
    return WHEN(handle && stream, *stream = handle->stream);
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
    return WHEN(handle && (unsigned)mode <= CUSPARSE_POINTER_MODE_DEVICE, handle->pointer_mode = mode);
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode) {
    return WHEN(handle && mode, *mode = handle->pointer_mode);
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *traits) {
    return WHEN(traits, *traits = cu2port_new(sizeof **traits));
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t traits) {
    return WHEN(true, free(traits));
}

#define DEFINE_TRAIT(Name, Type, member, last)                                                               \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t traits, Type value) {                           \
        return WHEN(traits && (unsigned)value <= (last), traits->member = value);                            \
    }                                                                                                        \
    Type cusparseGetMat##Name(cusparseMatDescr_t traits) {                                                   \
        return traits->member;                                                                               \
    }

DEFINE_TRAIT(Type, cusparseMatrixType_t, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
DEFINE_TRAIT(FillMode, cusparseFillMode_t, fill, CUSPARSE_FILL_MODE_UPPER)
DEFINE_TRAIT(DiagType, cusparseDiagType_t, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
DEFINE_TRAIT(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ONE)

static bool is_index_type(cusparseIndexType_t type) {
    return type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I;
}

static cusparseStatus_t create_sparse(Sparse **a, Sparse made, cusparseIndexType_t outer_type,
                                      cusparseIndexType_t inner_type) {
    SparseLayout *layout = &made.layout;
    if (!is_index_type(outer_type) || !is_index_type(inner_type) || cu2port_type_size(layout->type) == 0)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    layout->is_outer_wide = outer_type == CUSPARSE_INDEX_64I;
    layout->is_inner_wide = inner_type == CUSPARSE_INDEX_64I;
    layout->is_upper = layout->is_transposed;
    return WHEN(a && layout->rows >= 0 && layout->columns >= 0 && layout->count >= 0 &&
                    (unsigned)layout->base <= CUSPARSE_INDEX_BASE_ONE,
                *a = cu2port_duplicate(&made, sizeof made));
}

static cusparseStatus_t create_dense(void *descriptor, int64_t rows, int64_t columns, int64_t ld,
                                     const void *values, cudaDataType type, cusparseOrder_t order) {
    bool is_by_rows = order == CUSPARSE_ORDER_ROW;
    Dense made = {{rows, columns, is_by_rows ? ld : 1, is_by_rows ? 1 : ld, type, false},
                  .values = values,
                  .order = order};
    if (cu2port_type_size(type) == 0)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    if (!descriptor || rows < 0 || columns < 0 || ld < (is_by_rows ? columns : rows) ||
        (!is_by_rows && order != CUSPARSE_ORDER_COL))
        return CUSPARSE_STATUS_INVALID_VALUE;
    void *copy = cu2port_duplicate(&made, sizeof made);
    memcpy(descriptor, (void *)&copy, sizeof copy);
    return CUSPARSE_STATUS_SUCCESS;
}

#define DEFINE_CREATORS(Const, Pointer)                                                                      \
    cusparseStatus_t cusparseCreate##Const##Csr(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t outer_type, cusparseIndexType_t inner_type,       \
        cusparseIndexBase_t base, cudaDataType type) {                                                       \
        Sparse made = {{rows, columns, count, type, .base = base}, .outer = outer, inner, values};           \
        return create_sparse((Sparse **)a, made, outer_type, inner_type);                                    \
    }                                                                                                        \
    cusparseStatus_t cusparseCreate##Const##Csc(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t outer_type, cusparseIndexType_t inner_type,       \
        cusparseIndexBase_t base, cudaDataType type) {                                                       \
        Sparse made = {                                                                                      \
            {columns, rows, count, type, base, .is_transposed = true}, .outer = outer, inner, values};       \
        return create_sparse((Sparse **)a, made, outer_type, inner_type);                                    \
    }                                                                                                        \
    cusparseStatus_t cusparseCreate##Const##Coo(                                                             \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count, Pointer outer,       \
        Pointer inner, Pointer values, cusparseIndexType_t index_type, cusparseIndexBase_t base,             \
        cudaDataType type) {                                                                                 \
        Sparse made = {                                                                                      \
            {rows, columns, count, type, base, .has_row_indices = true}, .outer = outer, inner, values};     \
        return create_sparse((Sparse **)a, made, index_type, index_type);                                    \
    }                                                                                                        \
    cusparseStatus_t cusparseCreate##Const##SpVec(                                                           \
        cusparse##Const##SpVecDescr_t *x, int64_t size, int64_t count, Pointer indices, Pointer values,      \
        cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type) {                       \
        return cusparseCreate##Const##Coo((cusparse##Const##SpMatDescr_t *)x, size, 1, count, indices, NULL, \
                                          values, index_type, base, type);                                   \
    }                                                                                                        \
    cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *x, int64_t size,            \
                                                  Pointer values, cudaDataType type) {                       \
        return create_dense(x, size, 1, size, values, type, CUSPARSE_ORDER_COL);                             \
    }                                                                                                        \
    cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t *b, int64_t rows,            \
                                                  int64_t columns, int64_t ld, Pointer values,               \
                                                  cudaDataType type, cusparseOrder_t order) {                \
        return create_dense(b, rows, columns, ld, values, type, order);                                      \
    }

DEFINE_CREATORS(, void *)
DEFINE_CREATORS(Const, const void *)

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t a) {
    return WHEN(a, free((void *)a));
}

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t x) {
    return WHEN(x, free((void *)x));
}

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t b) {
    return WHEN(b, free((void *)b));
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t a, cusparseSpMatAttribute_t attribute,
                                           void *value, size_t size) {
    if (!a || !value || size != sizeof(int) || *(unsigned *)value > 1)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (attribute == CUSPARSE_SPMAT_FILL_MODE)
        return WHEN(true, a->layout.is_upper = *(int *)value != a->layout.is_transposed);
    return WHEN(attribute == CUSPARSE_SPMAT_DIAG_TYPE, a->layout.has_unit_diagonal = *(int *)value);
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values) {
    return WHEN(a, (a->outer = outer, a->inner = inner, a->values = values));
}

cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t a, void *values) {
    return WHEN(a, a->values = values);
}

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t x, void *values) {
    return WHEN(x, x->dense.values = values);
}

cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t b, void *values) {
    return WHEN(b, b->dense.values = values);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values) {
    return cusparseCsrSetPointers(a, outer, inner, values);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner, void *values) {
    return cusparseCsrSetPointers(a, outer, inner, values);
}

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t x) {
    return WHEN(x, free((void *)x));
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t outer_stride,
                                            int64_t stride) {
    return WHEN(a && count > 0 && outer_stride >= 0 && stride >= 0,
                (a->batch = count, a->outer_stride = outer_stride, a->stride = stride));
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t stride) {
    return cusparseCsrSetStridedBatch(a, count, stride, stride);
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t b, int count, int64_t stride) {
    return WHEN(b && count > 0 && stride >= 0, (b->dense.batch = count, b->dense.stride = stride));
}

cusparseStatus_t cu2port_sparse_measure(cusparseStatus_t status, size_t *size) {
    return ANSWER(size, BUFFER_SIZE) ? CUSPARSE_STATUS_INVALID_VALUE : status;
}
