// SpGEMM: the product of two sparse matrices.
#include <stdlib.h>

#include "pattern.h"

struct cusparseSpGEMMDescr {
    Entries entries; // of the product, between the calls that compute and copy it
    int64_t term_count;
};

// Where each row's entries start, and where the last one's end. The caller frees it.
static size_t *row_offsets(Entries b, int64_t b_rows) {
    size_t *ends = cu2port_new(((size_t)b_rows + 1) * sizeof(size_t));
    for (size_t e = 0; e < b.count; e++)
        ends[b.items[e].row + 1]++;
    for (int64_t row = 0; row < b_rows; row++)
        ends[row + 1] += ends[row];
    return ends;
}

// Both are sorted by rows.
static Entries multiply(Scalar alpha, Entries a, Entries b, const size_t *ends) {
    Entries terms = {0};
    Entries product = {0};
    for (size_t e = 0; e < a.count; e++) {
        Entry left = a.items[e];
        for (size_t f = ends[left.column]; f < ends[left.column + 1]; f++)
            add_term(&terms, left.row, b.items[f].column, times(times(alpha, left.value), b.items[f].value));
        if (e + 1 == a.count || a.items[e + 1].row != left.row)
            cu2port_sparse_gather_terms(&product, &terms);
    }
    free(terms.items);
    return product;
}

// Counts the terms, and unless alpha is null adds them up into the product's entries.
static void work_out(Exchange *exchange, const Scalar *alpha, const Sparse *a, const Sparse *b,
                     cusparseSpGEMMDescr_t product) {
    Entries left = cu2port_sparse_read(exchange, a);
    Entries right = cu2port_sparse_read(exchange, b);
    size_t *offsets = row_offsets(right, b->layout.rows);
    product->term_count = 0;
    for (size_t e = 0; e < left.count; e++)
        product->term_count += (int64_t)(offsets[left.items[e].column + 1] - offsets[left.items[e].column]);
    if (alpha) {
        free(product->entries.items);
        product->entries = multiply(*alpha, left, right, offsets);
    }
    free(offsets);
    free(left.items);
    free(right.items);
}

static bool is_plain_csr(const Sparse *a, cudaDataType type) {
    return !a->layout.has_row_indices && !a->layout.is_transposed && a->batch <= 1 &&
           a->layout.type == (int32_t)type;
}

// Like cuSPARSE, it takes no transposes.
static Exchange begin_product(CU2PORT_SPGEMM_PATTERNS) {
    (void)algorithm;
    if (!a || !b || !c || !product)
        return cu2port_sparse_begin(handle, false);
    Exchange exchange = cu2port_sparse_begin(handle, a->layout.columns == b->layout.rows &&
                                                         c->layout.rows == a->layout.rows &&
                                                         c->layout.columns == b->layout.columns);
    if (!exchange.status && (a_op || b_op || !is_plain_csr(a, c->layout.type) ||
                             !is_plain_csr(b, c->layout.type) || !is_plain_csr(c, c->layout.type)))
        exchange.status = CUSPARSE_STATUS_NOT_SUPPORTED;
    return exchange;
}

#define BEGIN_PRODUCT() begin_product(handle, a_op, b_op, a, b, c, algorithm, product)

// Only a product whose pattern is known can be added to c.
static Exchange begin_values(CU2PORT_SPGEMM, bool may_add) {
    Exchange exchange = BEGIN_PRODUCT();
    if (exchange.status || !alpha || !c)
        return (Exchange){handle, exchange.status ? exchange.status : CUSPARSE_STATUS_INVALID_VALUE};
    bool adds = !scalar_equals(cu2port_sparse_read_factor(&exchange, beta, type), 0);
    if (!exchange.status && ((adds && !may_add) || c->layout.type != (int32_t)type))
        exchange.status = CUSPARSE_STATUS_NOT_SUPPORTED;
    return exchange;
}

#define BEGIN_VALUES(may_add)                                                                                \
    begin_values(handle, a_op, b_op, alpha, a, b, beta, c, type, algorithm, product, may_add)

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *product) {
    return cu2port_sparse_status(ANSWER(product, cu2port_new(sizeof **product)));
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t product) {
    if (product)
        free(product->entries.items);
    free(product);
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t estimate(Exchange exchange, const Sparse *a, const Sparse *b,
                                 cusparseSpGEMMDescr_t product, size_t *size, const void *buffer) {
    if (exchange.status || !buffer)
        return cu2port_sparse_measure(exchange.status, size);
    work_out(&exchange, NULL, a, b, product);
    return exchange.status;
}

static cusparseStatus_t compute(Exchange exchange, Scalar alpha, const Sparse *a, const Sparse *b, Sparse *c,
                                cusparseSpGEMMDescr_t product) {
    work_out(&exchange, &alpha, a, b, product);
    c->layout.count = (int64_t)product->entries.count;
    return exchange.status;
}

static cusparseStatus_t deliver(Exchange exchange, Sparse c, cusparseSpGEMMDescr_t product) {
    Entries copy = product->entries;
    copy.items = cu2port_duplicate(copy.items, copy.count * sizeof(Entry));
    cu2port_sparse_write(&exchange, &c, copy);
    return exchange.status;
}

cusparseStatus_t cusparseSpGEMM_workEstimation(CU2PORT_SPGEMM, size_t *size, void *buffer) {
    return estimate(BEGIN_VALUES(false), a, b, product, size, buffer);
}

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t product, int64_t *count) {
    return WHEN(product && count, *count = product->term_count);
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(CU2PORT_SPGEMM, float share, size_t *size, void *buffer,
                                               size_t *compute_size) {
    if (!(share > 0 && share <= 1) && algorithm == CUSPARSE_SPGEMM_ALG3)
        return CUSPARSE_STATUS_INVALID_VALUE;
    return cu2port_sparse_measure(BEGIN_VALUES(false).status, buffer ? compute_size : size);
}

cusparseStatus_t cusparseSpGEMM_compute(CU2PORT_SPGEMM, size_t *size, void *buffer) {
    Exchange exchange = BEGIN_VALUES(false);
    Scalar factor = cu2port_sparse_read_factor(&exchange, alpha, type);
    return exchange.status || !buffer ? cu2port_sparse_measure(exchange.status, size)
                                      : compute(exchange, factor, a, b, c, product);
}

cusparseStatus_t cusparseSpGEMM_copy(CU2PORT_SPGEMM) {
    Exchange exchange = BEGIN_VALUES(false);
    return exchange.status ? exchange.status : deliver(exchange, *c, product);
}

// The reusing form finds the pattern first, and then the values as often as it is asked.
cusparseStatus_t cusparseSpGEMMreuse_workEstimation(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer) {
    return estimate(BEGIN_PRODUCT(), a, b, product, size, buffer);
}

cusparseStatus_t cusparseSpGEMMreuse_nnz(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer,
                                         size_t *second_size, void *second, size_t *third_size, void *third) {
    Exchange exchange = BEGIN_PRODUCT();
    if (exchange.status || !(buffer || second || third))
        return cu2port_sparse_measure(
            cu2port_sparse_measure(cu2port_sparse_measure(exchange.status, size), second_size), third_size);
    return compute(exchange, (Scalar){0, 0}, a, b, c, product);
}

cusparseStatus_t cusparseSpGEMMreuse_copy(CU2PORT_SPGEMM_PATTERNS, size_t *size, void *buffer) {
    Exchange exchange = BEGIN_PRODUCT();
    if (exchange.status || !buffer)
        return cu2port_sparse_measure(exchange.status, size);
    return deliver(exchange, (Sparse){c->layout, .outer = c->outer, c->inner}, product);
}

cusparseStatus_t cusparseSpGEMMreuse_compute(CU2PORT_SPGEMM) {
    Exchange exchange = BEGIN_VALUES(true);
    Scalar factor = cu2port_sparse_read_factor(&exchange, alpha, type);
    Scalar kept = cu2port_sparse_read_factor(&exchange, beta, type);
    if (exchange.status)
        return exchange.status;
    work_out(&exchange, &factor, a, b, product);
    Entries old = cu2port_sparse_read(&exchange, c);
    if (!exchange.status && old.count != product->entries.count)
        exchange.status = CUSPARSE_STATUS_INVALID_VALUE;
    for (size_t e = 0; e < old.count && !exchange.status && !scalar_equals(kept, 0); e++)
        product->entries.items[e].value =
            plus(product->entries.items[e].value, times(kept, old.items[e].value));
    free(old.items);
    return deliver(exchange, *c, product);
}
