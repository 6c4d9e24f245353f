// Sums and products whose result is sparse. An entry stays in the pattern even when its terms cancel.
#include <stdlib.h>

#include "pattern.h"

struct cusparseSpGEMMDescr {
    Entries entries; // of the product, between the calls that compute and copy it
};

static Scalar times(Scalar a, Scalar b) {
    if (a.imaginary == 0 && b.imaginary == 0)
        return (Scalar){a.real * b.real, 0};
    return (Scalar){a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

static void add_term(Entries *terms, int64_t row, int64_t column, Scalar value) {
    cu2port_sparse_append(terms, (Entry){row, column, (int64_t)terms->count, value});
}

// Adds up the terms of each place, appends the sums to `sums`, and leaves no terms.
static void gather_terms(Entries *sums, Entries *terms) {
    cu2port_sparse_sort(terms);
    for (size_t e = 0; e < terms->count; e++) {
        Entry term = terms->items[e];
        Entry *last = sums->count > 0 ? &sums->items[sums->count - 1] : NULL;
        if (last && last->row == term.row && last->column == term.column)
            last->value =
                (Scalar){last->value.real + term.value.real, last->value.imaginary + term.value.imaginary};
        else
            cu2port_sparse_append(sums, term);
    }
    terms->count = 0;
}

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
    gather_terms(&sums, &terms);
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

// Both are sorted by rows.
static Entries multiply(Scalar alpha, Entries a, Entries b, int64_t b_rows) {
    size_t *ends = cu2port_new(((size_t)b_rows + 1) * sizeof(size_t));
    for (size_t e = 0; e < b.count; e++)
        ends[b.items[e].row + 1]++;
    for (int64_t row = 0; row < b_rows; row++)
        ends[row + 1] += ends[row];
    Entries terms = {0};
    Entries product = {0};
    for (size_t e = 0; e < a.count; e++) {
        Entry left = a.items[e];
        for (size_t f = ends[left.column]; f < ends[left.column + 1]; f++)
            add_term(&terms, left.row, b.items[f].column, times(times(alpha, left.value), b.items[f].value));
        if (e + 1 == a.count || a.items[e + 1].row != left.row)
            gather_terms(&product, &terms);
    }
    free(terms.items);
    free(ends);
    return product;
}

static bool is_plain_csr(const Sparse *a, cudaDataType type) {
    return !a->layout.has_row_indices && !a->layout.is_transposed && a->batch <= 1 &&
           a->layout.type == (int32_t)type;
}

// Like cuSPARSE, it takes no transposes. It takes no beta either, which needs c to have the product's
// pattern.
static Exchange begin_product(CU2PORT_SPGEMM) {
    (void)algorithm;
    Exchange exchange = cu2port_sparse_begin(
        handle, alpha && a && b && c && product && a->layout.columns == b->layout.rows &&
                    c->layout.rows == a->layout.rows && c->layout.columns == b->layout.columns);
    bool adds = !scalar_equals(cu2port_sparse_read_factor(&exchange, beta, type), 0);
    if (!exchange.status &&
        (a_op || b_op || adds || !is_plain_csr(a, type) || !is_plain_csr(b, type) || !is_plain_csr(c, type)))
        exchange.status = CUSPARSE_STATUS_NOT_SUPPORTED;
    return exchange;
}

#define BEGIN_PRODUCT() begin_product(handle, a_op, b_op, alpha, a, b, beta, c, type, algorithm, product)

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *product) {
    return cu2port_sparse_status(ANSWER(product, cu2port_new(sizeof **product)));
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t product) {
    if (product)
        free(product->entries.items);
    free(product);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpGEMM_workEstimation(CU2PORT_SPGEMM, size_t *size, void *buffer) {
    return buffer ? BEGIN_PRODUCT().status : cu2port_sparse_measure(BEGIN_PRODUCT().status, size);
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(CU2PORT_SPGEMM, float share, size_t *size, void *buffer,
                                               size_t *compute_size) {
    if (!(share > 0 && share <= 1) && algorithm == CUSPARSE_SPGEMM_ALG3)
        return CUSPARSE_STATUS_INVALID_VALUE;
    return cu2port_sparse_measure(BEGIN_PRODUCT().status, buffer ? compute_size : size);
}

cusparseStatus_t cusparseSpGEMM_compute(CU2PORT_SPGEMM, size_t *size, void *buffer) {
    Exchange exchange = BEGIN_PRODUCT();
    if (exchange.status || !buffer)
        return cu2port_sparse_measure(exchange.status, size);
    Entries left = cu2port_sparse_read(&exchange, a);
    Entries right = cu2port_sparse_read(&exchange, b);
    free(product->entries.items);
    product->entries =
        multiply(cu2port_sparse_read_factor(&exchange, alpha, type), left, right, b->layout.rows);
    c->layout.count = (int64_t)product->entries.count;
    free(left.items);
    free(right.items);
    return exchange.status;
}

cusparseStatus_t cusparseSpGEMM_copy(CU2PORT_SPGEMM) {
    Exchange exchange = BEGIN_PRODUCT();
    if (exchange.status)
        return exchange.status;
    Entries copy = product->entries;
    copy.items = cu2port_duplicate(copy.items, copy.count * sizeof(Entry));
    cu2port_sparse_write(&exchange, c, copy);
    return exchange.status;
}
