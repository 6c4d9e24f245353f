// csrgeam2: the sum of two sparse matrices.
#include <stdlib.h>

#include "pattern.h"

// With no values to write, it needs no factors.
static cusparseStatus_t add(Exchange exchange, const void *const factors[2], const Sparse operands[2],
                            Sparse c, int *total) {
    Entries terms = {0};
    Entries sums = {0};
    for (int i = 0; i < 2; i++) {
        Scalar factor =
            c.values ? cu2port_sparse_read_factor(&exchange, factors[i], c.layout.type) : (Scalar){0, 0};
        Entries entries = cu2port_sparse_read(&exchange, &operands[i]);
        for (size_t e = 0; e < entries.count; e++)
            add_term(&terms, entries.items[e].row, entries.items[e].column,
                     times(factor, entries.items[e].value));
        free(entries.items);
    }
    cu2port_sparse_gather_terms(&sums, &terms);
    free(terms.items);
    if (total)
        cu2port_sparse_copy(&exchange, total, &(int){(int)sums.count}, sizeof(int));
    cu2port_sparse_write(&exchange, &c, sums);
    return exchange.status;
}

#define IS_VALID_SUM (a_traits && b_traits && traits && m >= 0 && n >= 0 && a_count >= 0 && b_count >= 0)
#define OPERAND(x, type, values)                                                                             \
    csr_of(m, n, x##_count, type, x##_traits->base, x##_offsets, x##_columns, values)

cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a_traits,
                                      int a_count, const int *a_offsets, const int *a_columns,
                                      cusparseMatDescr_t b_traits, int b_count, const int *b_offsets,
                                      const int *b_columns, cusparseMatDescr_t traits, int *offsets,
                                      int *total, void *buffer) {
    (void)buffer;
    if (!IS_VALID_SUM)
        return CUSPARSE_STATUS_INVALID_VALUE;
    return add(cu2port_sparse_begin(handle, true), (const void *[]){NULL, NULL},
               (Sparse[]){OPERAND(a, CUDA_R_32F, NULL), OPERAND(b, CUDA_R_32F, NULL)},
               csr_of(m, n, 0, CUDA_R_32F, traits->base, offsets, NULL, NULL), total);
}

#define DEFINE_SUM(P, T, type)                                                                               \
    cusparseStatus_t cusparse##P##csrgeam2_bufferSizeExt(                                                    \
        CU2PORT_SUM(T), const T *values, const int *offsets, const int *columns, size_t *size) {             \
        return cu2port_sparse_measure(cu2port_sparse_begin(handle, IS_VALID_SUM).status, size);              \
    }                                                                                                        \
    cusparseStatus_t cusparse##P##csrgeam2(CU2PORT_SUM(T), T *values, int *offsets, int *columns,            \
                                           void *buffer) {                                                   \
        if (!IS_VALID_SUM)                                                                                   \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                            \
        return add(cu2port_sparse_begin(handle, true), (const void *[]){alpha, beta},                        \
                   (Sparse[]){OPERAND(a, type, a_values), OPERAND(b, type, b_values)},                       \
                   csr_of(m, n, 0, type, traits->base, offsets, columns, values), NULL);                     \
    }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
DEFINE_SUM(S, float, CUDA_R_32F)
DEFINE_SUM(D, double, CUDA_R_64F)
DEFINE_SUM(C, cuComplex, CUDA_C_32F)
DEFINE_SUM(Z, cuDoubleComplex, CUDA_C_64F)
#pragma GCC diagnostic pop
