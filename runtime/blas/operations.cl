// The kernels of operations.c.
OPENCL_TEXT(
__kernel void combine(T alpha, MATRIX(a), T beta, MATRIX(b), MATRIX(c)) {
    long i = get_global_id(0), j = get_global_id(1);
    if (i >= c.rows || !is_stored(&c, i, j))
        return;
    T z = a.is_absent ? 0 : scaled(alpha, element(OPERAND(a), i, j));
    if (!b.is_absent)
        z += scaled(beta, element(OPERAND(b), i, j));
    set_element(OPERAND(c), i, j, z);
}

// combine, for contiguous vectors of the job's type.
__kernel void combine_contiguous(long n, T alpha, VIEW(a), long has_b, T beta, VIEW(b), VIEW(c)) {
    long i = get_global_id(0);
    if (i >= n)
        return;
    T z = scaled(alpha, ARRAY(T, a)[i]);
    ARRAY(T, c)[i] = has_b ? z + scaled(beta, ARRAY(T, b)[i]) : z;
}

__kernel void multiply(T alpha, MATRIX(a), MATRIX(b), T beta, MATRIX(c)) {
    long i = get_global_id(0), j = get_global_id(1);
    if (i >= c.rows || !is_stored(&c, i, j))
        return;
    T sum = 0;
    if (is_dense(&a) && is_dense(&b)) {
        __global const T *row = ARRAY(T, a) + place(&a, i, 0), *column = ARRAY(T, b) + place(&b, 0, j);
        for (long l = 0; l < a.columns; l++)
            sum += times(row[l * a.column_step], column[l * b.row_step]);
    } else {
        long end = min(row_end(&a, i), column_end(&b, j));
        for (long l = max(row_start(&a, i), column_start(&b, j)); l < end; l++)
            sum += times(element(OPERAND(a), i, l), element(OPERAND(b), l, j));
    }
    sum = scaled(alpha, sum);
    set_element(OPERAND(c), i, j, equals(beta, 0) ? sum : sum + scaled(beta, element(OPERAND(c), i, j)));
}

// A work-item for each column of b.
__kernel void substitute(MATRIX(a), MATRIX(b)) {
    long j = get_global_id(0);
    bool is_lower = a.above == 0;
    for (long step = 0; step < b.rows && j < b.columns; step++) {
        long i = is_lower ? step : b.rows - 1 - step;
        T z = ARRAY(T, b)[place(&b, i, j)];
        long end = is_lower ? i : row_end(&a, i);
        for (long l = is_lower ? row_start(&a, i) : i + 1; l < end; l++)
            z -= times(element(OPERAND(a), i, l), ARRAY(T, b)[place(&b, l, j)]);
        ARRAY(T, b)[place(&b, i, j)] = a.has_unit_diagonal ? z : over(z, element(OPERAND(a), i, i));
    }
}

// (x, y) becomes (xx x + xy y, yx x + yy y), or (y, x).
__kernel void rotate_pairs(MATRIX(x), MATRIX(y), long is_swap, T xx, T xy, T yx, T yy) {
    long i = get_global_id(0);
    if (i >= x.rows)
        return;
    __global T *p = ARRAY(T, x) + place(&x, i, 0), *q = ARRAY(T, y) + place(&y, i, 0);
    T u = *p, v = *q;
    *p = is_swap ? v : scaled(xx, u) + scaled(xy, v);
    *q = is_swap ? u : scaled(yx, u) + scaled(yy, v);
}
)
