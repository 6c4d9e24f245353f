// The kernels that walk a matrix row by row.
OPENCL_TEXT(
__kernel void multiply(T alpha, SPARSE(a), DENSE(b), T beta, DENSE(c)) {
    long i = get_global_id(0), j = get_global_id(1);
    if (i >= c.rows)
        return;
    T sum = 0;
    for (long e = ROW_START(a, i), end = ROW_START(a, i + 1); e < end; e++)
        sum += times(VALUE(a, e), ELEMENT(b, COLUMN(a, e), j));
    blend(BYTES(c), c.type, PLACE(c, i, j), alpha, sum, beta);
}

// c = alpha b + beta c, where a null b is zero.
__kernel void combine(T alpha, DENSE(b), T beta, DENSE(c)) {
    long i = get_global_id(0), j = get_global_id(1);
    if (i < c.rows)
        blend(BYTES(c), c.type, PLACE(c, i, j), alpha, b_buffer ? ELEMENT(b, i, j) : 0, beta);
}

// In place, with a work-item for each column of c. Entries outside the triangle are passed over. A row of the
// stored matrix is a column of its transpose, so there each solved unknown is taken out of the others.
__kernel void substitute(SPARSE(a), DENSE(c)) {
    if (get_global_id(0) >= c.columns)
        return;
    __global T *x = ARRAY(T, c) + get_global_id(0) * c.column_step;
    for (long step = 0; step < a.rows; step++) {
        long i = a.is_upper == a.is_transposed ? step : a.rows - 1 - step;
        long start = ROW_START(a, i), end = ROW_START(a, i + 1);
        T unknown = x[i * c.row_step], diagonal = 0;
        for (long e = start; e < end; e++) {
            long column = COLUMN(a, e);
            if (column == i)
                diagonal = VALUE(a, e);
            else if (!a.is_transposed && (column > i) == a.is_upper)
                unknown -= times(VALUE(a, e), x[column * c.row_step]);
        }
        x[i * c.row_step] = unknown = a.has_unit_diagonal ? unknown : over(unknown, diagonal);
        for (long e = start; e < end && a.is_transposed; e++) {
            long column = COLUMN(a, e);
            if (column != i && (column > i) == a.is_upper)
                x[column * c.row_step] -= times(VALUE(a, e), unknown);
        }
    }
}
)
