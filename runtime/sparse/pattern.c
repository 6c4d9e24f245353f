// Reads and writes the entries of a matrix in any format.
#include "pattern.h"

#include <stdlib.h>

Exchange cu2port_sparse_begin(cusparseHandle_t handle, bool is_valid) {
    return (Exchange){handle, handle && is_valid ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE};
}

void cu2port_sparse_copy(Exchange *exchange, const void *to, const void *from, size_t size) {
    if (exchange->status)
        return;
    cudaStream_t stream = exchange->handle->stream;
    cudaError_t error = cudaMemcpyAsync((void *)to, from, size, cudaMemcpyDefault, stream);
    exchange->status = cu2port_sparse_status(error ? error : cudaStreamSynchronize(stream));
}

// The caller frees the result, which is zeros for a null array.
static char *fetch(Exchange *exchange, const void *array, size_t size) {
    char *copy = cu2port_new(size);
    if (array)
        cu2port_sparse_copy(exchange, copy, array, size);
    return copy;
}

static void deliver(Exchange *exchange, const void *array, char *copy, size_t size) {
    if (array)
        cu2port_sparse_copy(exchange, array, copy, size);
    free(copy);
}

static void require_plain_type(Exchange *exchange, cudaDataType type) {
    if (!exchange->status && (cu2port_type_size(type) == 0 || cu2port_type_widened(type) != type))
        exchange->status = CUSPARSE_STATUS_NOT_SUPPORTED;
}

Scalar cu2port_sparse_read_factor(Exchange *exchange, const void *factor, cudaDataType type) {
    Scalar bytes = {0, 0};
    require_plain_type(exchange, type);
    cu2port_sparse_copy(exchange, &bytes, factor, cu2port_type_size(type));
    return cu2port_scalar_read(&bytes, type);
}

void cu2port_sparse_append(Entries *entries, Entry entry) {
    if (entries->count == entries->capacity) {
        entries->capacity = larger(2 * entries->capacity, 64);
        Entry *items = realloc(entries->items, entries->capacity * sizeof entry);
        if (!items)
            cu2port_out_of_memory();
        entries->items = items;
    }
    entries->items[entries->count++] = entry;
}

static int compare(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    int64_t difference = a->row != b->row         ? a->row - b->row
                         : a->column != b->column ? a->column - b->column
                                                  : a->origin - b->origin;
    return (difference > 0) - (difference < 0);
}

void cu2port_sparse_sort(Entries *entries) {
    for (size_t i = 1; i < entries->count; i++)
        if (compare(&entries->items[i - 1], &entries->items[i]) > 0)
            qsort(entries->items, entries->count, sizeof(Entry), compare);
}

void cu2port_sparse_gather_terms(Entries *sums, Entries *terms) {
    cu2port_sparse_sort(terms);
    for (size_t e = 0; e < terms->count; e++) {
        Entry term = terms->items[e];
        Entry *last = sums->count > 0 ? &sums->items[sums->count - 1] : NULL;
        if (last && last->row == term.row && last->column == term.column)
            last->value = plus(last->value, term.value);
        else
            cu2port_sparse_append(sums, term);
    }
    terms->count = 0;
}

static int64_t index_at(const char *array, bool is_wide, size_t i) {
    return is_wide ? ((const int64_t *)array)[i] : ((const int32_t *)array)[i];
}

static void set_index(char *array, bool is_wide, size_t i, int64_t value) {
    if (is_wide)
        ((int64_t *)array)[i] = value;
    else
        ((int32_t *)array)[i] = (int32_t)value;
}

static size_t outer_size(const SparseLayout *layout, size_t count) {
    return (layout->has_row_indices ? count : (size_t)layout->rows + 1) *
           (sizeof(int32_t) << layout->is_outer_wide);
}

static Entry oriented(const SparseLayout *layout, Entry entry) {
    return layout->is_transposed ? (Entry){entry.column, entry.row, entry.origin, entry.value} : entry;
}

Entries cu2port_sparse_read(Exchange *exchange, const Sparse *a) {
    const SparseLayout *layout = &a->layout;
    require_plain_type(exchange, layout->type);
    if (exchange->status)
        return (Entries){0};
    size_t count = (size_t)layout->count;
    size_t size = cu2port_type_size(layout->type);
    char *outer = fetch(exchange, a->outer, outer_size(layout, count));
    if (!layout->has_row_indices && a->outer) // the offsets decide: the count may be that of the arrays' room
        count = smaller(
            count, (size_t)(index_at(outer, layout->is_outer_wide, (size_t)layout->rows) - layout->base));
    char *inner = fetch(exchange, a->inner, count * (sizeof(int32_t) << layout->is_inner_wide));
    char *values = fetch(exchange, a->values, count * size);
    Entries entries = {0};
    int64_t row = 0;
    for (size_t e = 0; e < count && !exchange->status; e++) {
        if (layout->has_row_indices)
            row = index_at(outer, layout->is_outer_wide, e) - layout->base;
        while (!layout->has_row_indices && row < layout->rows &&
               index_at(outer, layout->is_outer_wide, row + 1) - layout->base <= (int64_t)e)
            row++;
        int64_t column = a->inner ? index_at(inner, layout->is_inner_wide, e) - layout->base : 0;
        if (row < 0 || row >= layout->rows || column < 0 || column >= layout->columns)
            exchange->status = CUSPARSE_STATUS_INVALID_VALUE;
        else
            cu2port_sparse_append(
                &entries, oriented(layout, (Entry){row, column, (int64_t)e,
                                                   cu2port_scalar_read(values + e * size, layout->type)}));
    }
    free(outer);
    free(inner);
    free(values);
    return entries;
}

Entries cu2port_sparse_read_dense(Exchange *exchange, const Dense *b) {
    const DenseLayout *layout = &b->layout;
    Entries entries = {0};
    require_plain_type(exchange, layout->type);
    if (exchange->status || layout->rows == 0 || layout->columns == 0)
        return entries;
    size_t size = cu2port_type_size(layout->type);
    size_t span =
        (size_t)((layout->rows - 1) * layout->row_step + (layout->columns - 1) * layout->column_step + 1) *
        size;
    char *values = cu2port_new(span);
    cu2port_sparse_copy(exchange, values, b->values, span);
    for (int64_t i = 0; i < layout->rows; i++)
        for (int64_t j = 0; j < layout->columns; j++) {
            Scalar value = cu2port_scalar_read(
                values + (size_t)(i * layout->row_step + j * layout->column_step) * size, layout->type);
            if (!scalar_equals(value, 0))
                cu2port_sparse_append(&entries, (Entry){i, j, 0, value});
        }
    free(values);
    return entries;
}

static void write_sorted(Exchange *exchange, const Sparse *a, const Entries *entries) {
    const SparseLayout *layout = &a->layout;
    size_t size = cu2port_type_size(layout->type);
    size_t inner_size = entries->count * (sizeof(int32_t) << layout->is_inner_wide);
    char *outer = cu2port_new(outer_size(layout, entries->count));
    char *inner = cu2port_new(inner_size);
    char *values = cu2port_new(entries->count * size);
    for (size_t e = 0, row = 0; e <= entries->count; e++) {
        const Entry *entry = e < entries->count ? &entries->items[e] : NULL;
        for (; !layout->has_row_indices && (int64_t)row <= (entry ? entry->row : layout->rows); row++)
            set_index(outer, layout->is_outer_wide, row, (int64_t)e + layout->base);
        if (!entry)
            break;
        if (layout->has_row_indices)
            set_index(outer, layout->is_outer_wide, e, entry->row + layout->base);
        set_index(inner, layout->is_inner_wide, e, entry->column + layout->base);
        cu2port_scalar_write(values + e * size, layout->type, entry->value);
    }
    deliver(exchange, a->outer, outer, outer_size(layout, entries->count));
    deliver(exchange, a->inner, inner, inner_size);
    deliver(exchange, a->values, values, entries->count * size);
}

void cu2port_sparse_write(Exchange *exchange, const Sparse *a, Entries entries) {
    for (size_t e = 0; e < entries.count; e++)
        entries.items[e] = oriented(&a->layout, entries.items[e]);
    cu2port_sparse_sort(&entries);
    if (!exchange->status)
        write_sorted(exchange, a, &entries);
    free(entries.items);
}
