// Counts, sorts, and conversions between formats.
#include <stdlib.h>

#include "pattern.h"

static cusparseStatus_t convert(Exchange exchange, Sparse from, Sparse to) {
    cu2port_sparse_write(&exchange, &to, cu2port_sparse_read(&exchange, &from));
    return exchange.status;
}

static Sparse coo_of(int m, int n, int count, cusparseIndexBase_t base, const int *rows, const int *columns) {
    Sparse a = csr_of(m, n, count, CUDA_R_32F, base, rows, columns, NULL);
    a.layout.has_row_indices = true;
    return a;
}

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rows, int count, int m, int *offsets,
                                  cusparseIndexBase_t base) {
    return convert(cu2port_sparse_begin(handle, count >= 0 && m >= 0 && offsets && (rows || !count)),
                   coo_of(m, 1, count, base, rows, NULL),
                   csr_of(m, 1, count, CUDA_R_32F, base, offsets, NULL, NULL));
}

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int count, int m, int *rows,
                                  cusparseIndexBase_t base) {
    return convert(cu2port_sparse_begin(handle, count >= 0 && m >= 0 && offsets && (rows || !count)),
                   csr_of(m, 1, count, CUDA_R_32F, base, offsets, NULL, NULL),
                   coo_of(m, 1, count, base, rows, NULL));
}

cusparseStatus_t cusparseCsr2cscEx2(CU2PORT_TO_CSC, void *buffer) {
    (void)algorithm, (void)buffer;
    bool has_values = action == CUSPARSE_ACTION_NUMERIC;
    Sparse to = csr_of(n, m, count, type, base, new_offsets, rows, has_values ? new_values : NULL);
    to.layout.is_transposed = true;
    return convert(cu2port_sparse_begin(handle, m >= 0 && n >= 0 && count >= 0),
                   csr_of(m, n, count, type, base, offsets, columns, has_values ? values : NULL), to);
}

// The queries of a buffer's size take all the parameters of their calls, and need none.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define MEASURE() cu2port_sparse_measure(cu2port_sparse_begin(handle, true).status, size)

cusparseStatus_t cusparseCsr2cscEx2_bufferSize(CU2PORT_TO_CSC, size_t *size) {
    return MEASURE();
}

cusparseStatus_t cusparseDenseToSparse_bufferSize(CU2PORT_TO_SPARSE, size_t *size) {
    return MEASURE();
}

cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size) {
    return MEASURE();
}

cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size) {
    return MEASURE();
}

cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int count,
                                                const int *outer, const int *inner, size_t *size) {
    return MEASURE();
}
#pragma GCC diagnostic pop

// The permutation goes along as the values.
static cusparseStatus_t sort(Exchange exchange, Sparse a, const int *permutation) {
    a.layout.type = CUDA_R_32I;
    a.values = permutation;
    return convert(exchange, a, a);
}

cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int m, int n, int count, cusparseMatDescr_t traits,
                                  const int *offsets, int *columns, int *permutation, void *buffer) {
    (void)buffer;
    return sort(cu2port_sparse_begin(handle, traits && m >= 0 && count >= 0),
                csr_of(m, n, count, CUDA_R_32I, traits ? traits->base : 0, offsets, columns, NULL),
                permutation);
}

// It is not told the base, so it allows one more row and column.
cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int m, int n, int count, int *rows,
                                       int *columns, int *permutation, void *buffer) {
    (void)buffer;
    return sort(cu2port_sparse_begin(handle, count >= 0),
                coo_of(m + 1, n + 1, count, CUSPARSE_INDEX_BASE_ZERO, rows, columns), permutation);
}

cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int m, int n, int count, cusparseMatDescr_t traits,
                                  const int *offsets, int *rows, int *permutation, void *buffer) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): it is the transpose that is sorted
    return cusparseXcsrsort(handle, n, m, count, traits, offsets, rows, permutation, buffer);
}

cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int m, int n, int count, int *rows,
                                          int *columns, int *permutation, void *buffer) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): likewise
    return cusparseXcoosortByRow(handle, n, m, count, columns, rows, permutation, buffer);
}

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int count, int *permutation) {
    Exchange exchange = cu2port_sparse_begin(handle, count >= 0);
    size_t size = exchange.status ? 0 : count * sizeof(int);
    int *identity = cu2port_new(size);
    for (size_t i = 0; i < size / sizeof(int); i++)
        identity[i] = (int)i;
    cu2port_sparse_copy(&exchange, permutation, identity, size);
    free(identity);
    return exchange.status;
}

// The analysis gives the count, and the offsets of a compressed format.
static cusparseStatus_t compress(cusparseHandle_t handle, const Dense *b, Sparse *a, bool is_analysis) {
    if (!a || !b || !has_same_size(&a->layout, &b->layout) || a->layout.type != b->layout.type)
        return CUSPARSE_STATUS_INVALID_VALUE;
    Exchange exchange = cu2port_sparse_begin(handle, true);
    Entries entries = cu2port_sparse_read_dense(&exchange, b);
    Sparse written = *a;
    if (is_analysis) {
        a->layout.count = (int64_t)entries.count;
        written = (Sparse){a->layout, .outer = a->layout.has_row_indices ? NULL : a->outer};
    } else if (!exchange.status && a->layout.count != (int64_t)entries.count) {
        exchange.status = CUSPARSE_STATUS_INVALID_VALUE;
    }
    cu2port_sparse_write(&exchange, &written, entries);
    return exchange.status;
}

cusparseStatus_t cusparseDenseToSparse_analysis(CU2PORT_TO_SPARSE, void *buffer) {
    (void)algorithm, (void)buffer;
    return compress(handle, DENSE(b), a, true);
}

cusparseStatus_t cusparseDenseToSparse_convert(CU2PORT_TO_SPARSE, void *buffer) {
    (void)algorithm, (void)buffer;
    return compress(handle, DENSE(b), a, false);
}

static cusparseStatus_t count_entries(cusparseHandle_t handle, cusparseDirection_t direction, Dense b,
                                      int *counts, int *total) {
    const DenseLayout *layout = &b.layout;
    if (layout->rows < 0 || layout->columns < 0 || layout->column_step < layout->rows)
        return CUSPARSE_STATUS_INVALID_VALUE;
    Exchange exchange = cu2port_sparse_begin(handle, (unsigned)direction <= CUSPARSE_DIRECTION_COLUMN);
    Entries entries = cu2port_sparse_read_dense(&exchange, &b);
    size_t size = (size_t)(direction ? layout->columns : layout->rows) * sizeof(int);
    int *found = cu2port_new(size);
    for (size_t e = 0; e < entries.count; e++)
        found[direction ? entries.items[e].column : entries.items[e].row]++;
    cu2port_sparse_copy(&exchange, counts, found, size);
    cu2port_sparse_copy(&exchange, total, &(int){(int)entries.count}, sizeof(int));
    free(found);
    free(entries.items);
    return exchange.status;
}

#define DEFINE_COUNT(P, T, type)                                                                             \
    cusparseStatus_t cusparse##P##nnz(cusparseHandle_t handle, cusparseDirection_t direction, int m, int n,  \
                                      cusparseMatDescr_t traits, const T *values, int ld, int *counts,       \
                                      int *total) {                                                          \
        return count_entries(traits ? handle : NULL, direction,                                              \
                             (Dense){{m, n, 1, ld, type, false}, .values = values}, counts, total);          \
    }

DEFINE_COUNT(S, float, CUDA_R_32F)
DEFINE_COUNT(D, double, CUDA_R_64F)
DEFINE_COUNT(C, cuComplex, CUDA_C_32F)
DEFINE_COUNT(Z, cuDoubleComplex, CUDA_C_64F)
