// A matrix's entries on the host, for the calls that make a new pattern. Those are irregular, and a program
// makes them once where it multiplies many times. After the first error, these functions do nothing.
#ifndef CU2PORT_SPARSE_PATTERN_H
#define CU2PORT_SPARSE_PATTERN_H

#include "sparse.h"

typedef struct {
    int64_t row, column; // from zero
    int64_t origin;      // its place in the arrays that it was read from
    Scalar value;
} Entry;

typedef struct {
    Entry *items;
    size_t count, capacity;
} Entries;

// One call's copies between the host and the device.
typedef struct {
    cusparseHandle_t handle;
    cusparseStatus_t status;
} Exchange;

Exchange cu2port_sparse_begin(cusparseHandle_t handle, bool is_valid);
// Either side may be on the host or on the device.
void cu2port_sparse_copy(Exchange *exchange, const void *to, const void *from, size_t size);
Scalar cu2port_sparse_read_factor(Exchange *exchange, const void *factor, cudaDataType type);

void cu2port_sparse_append(Entries *entries, Entry entry);
// By row and then column; equal places keep their order.
void cu2port_sparse_sort(Entries *entries);
// Adds up the terms of each place, appends the sums to `sums`, and leaves no terms. An entry stays in the
// pattern even when its terms cancel.
void cu2port_sparse_gather_terms(Entries *sums, Entries *terms);

// The caller frees the items. What an array that is null would hold is zero.
Entries cu2port_sparse_read(Exchange *exchange, const Sparse *a);
// Those that are not zero, by rows.
Entries cu2port_sparse_read_dense(Exchange *exchange, const Dense *b);
// Sorts the entries as `a` stores them, writes those of its arrays that are not null, and frees the entries.
void cu2port_sparse_write(Exchange *exchange, const Sparse *a, Entries entries);

static inline Scalar plus(Scalar a, Scalar b) {
    return (Scalar){a.real + b.real, a.imaginary + b.imaginary};
}

static inline Scalar times(Scalar a, Scalar b) {
    if (a.imaginary == 0 && b.imaginary == 0)
        return (Scalar){a.real * b.real, 0};
    return (Scalar){a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

static inline void add_term(Entries *terms, int64_t row, int64_t column, Scalar value) {
    cu2port_sparse_append(terms, (Entry){row, column, (int64_t)terms->count, value});
}

static inline Sparse csr_of(int m, int n, int count, cudaDataType type, cusparseIndexBase_t base,
                            const int *offsets, const int *columns, const void *values) {
    return (Sparse){{m, n, count, type, .base = base}, .outer = offsets, columns, values};
}

#endif
