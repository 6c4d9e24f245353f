// Reads the layouts of sparse.h.
"\n#define SPARSE(name) VIEW(name##_outer), VIEW(name##_inner), VIEW(name##_values), SparseLayout name\n"
"#define DENSE(name) VIEW(name), DenseLayout name\n"
"#define COLUMN(a, e) (a##_inner_buffer ? index_at(BYTES(a##_inner), a.is_inner_wide, e) - a.base : 0)\n"
"#define VALUE(a, e) oriented(load(BYTES(a##_values), a.type, e), a.is_conjugated)\n"
"#define ROW_START(a, i) row_start(BYTES(a##_outer), &a, i)\n"
"#define PLACE(b, i, j) ((i) * b.row_step + (j) * b.column_step)\n"
"#define ELEMENT(b, i, j) oriented(load(BYTES(b), b.type, PLACE(b, i, j)), b.is_conjugated)\n"
OPENCL_TEXT(
T oriented(T z, int is_conjugated) { return is_conjugated ? conjugate(z) : z; }

long index_at(__global const char *p, int is_wide, long i) {
    return is_wide ? ((__global const long *)p)[i] : ((__global const int *)p)[i];
}

// Row indices must be sorted.
long row_start(__global const char *outer, const SparseLayout *a, long row) {
    if (!a->has_row_indices)
        return a->count ? index_at(outer, a->is_outer_wide, row) - a->base : 0;
    long low = 0, high = a->count;
    while (low < high) {
        long middle = (low + high) / 2;
        if (index_at(outer, a->is_outer_wide, middle) - a->base < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
)
