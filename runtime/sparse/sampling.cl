// The kernels that take a work-item for each entry of a sparse matrix, and go to its place in dense ones.
"\n#define LOCATE(a, e, i, j) long e = get_global_id(0); if (e >= (a.has_row_indices ? a.count : ROW_START(a, a.rows))) return; \\\n"
"long major = row_of(BYTES(a##_outer), &a, e), minor = COLUMN(a, e); \\\n"
"long i = a.is_transposed ? minor : major, j = a.is_transposed ? major : minor\n"
OPENCL_TEXT(
long row_of(__global const char *outer, const SparseLayout *a, long e) {
    if (a->has_row_indices)
        return index_at(outer, a->is_outer_wide, e) - a->base;
    long low = 0, high = a->rows;
    while (high - low > 1) {
        long middle = (low + high) / 2;
        if (row_start(outer, a, middle) <= e)
            low = middle;
        else
            high = middle;
    }
    return low;
}

__kernel void spread(T alpha, SPARSE(a), T beta, DENSE(b)) {
    LOCATE(a, e, i, j);
    blend(BYTES(b), b.type, PLACE(b, i, j), alpha, VALUE(a, e), beta);
}

__kernel void collect(SPARSE(a), DENSE(b)) {
    LOCATE(a, e, i, j);
    store(BYTES(a_values), a.type, e, ELEMENT(b, i, j));
}

// By one work-item, in short sums so that the error stays small.
__kernel void dot_entries(SPARSE(a), DENSE(b), VIEW(result)) {
    if (get_global_id(0) > 0)
        return;
    T total = 0;
    for (long e = 0; e < a.count;) {
        T sum = 0;
        for (long end = min(e + 1024, a.count); e < end; e++)
            sum += times(VALUE(a, e), ELEMENT(b, row_of(BYTES(a_outer), &a, e), 0));
        total += sum;
    }
    *ARRAY(T, result) = total;
}

__kernel void sample_product(T alpha, DENSE(a), DENSE(b), T beta, SPARSE(c)) {
    LOCATE(c, e, i, j);
    T sum = 0;
    for (long l = 0; l < a.columns; l++)
        sum += times(ELEMENT(a, i, l), ELEMENT(b, l, j));
    blend(BYTES(c_values), c.type, e, alpha, sum, beta);
}
)
