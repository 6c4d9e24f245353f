// Batches of small factorizations, with LAPACK's conventions. A work-item takes one matrix.
"\n#define AT(m, i, j) ARRAY(T, m)[get_global_id(0) * m.batch_step + (i) + (j) * m.column_step]\n"
"#define EXCHANGE(x, y) do { T kept = x; x = y; y = kept; } while (0)\n"
OPENCL_TEXT(
__kernel void factorize(long count, MATRIX(a), VIEW(pivots), VIEW(infos)) {
    long n = a.rows, id = get_global_id(0);
    if (id >= count)
        return;
    int info = 0;
    for (long k = 0; k < n; k++) {
        long pivot = k;
        if (pivots_buffer) {
            for (long i = k + 1; i < n; i++)
                pivot = magnitude(AT(a, i, k)) > magnitude(AT(a, pivot, k)) ? i : pivot;
            ARRAY(int, pivots)[id * n + k] = pivot + 1;
            for (long j = 0; j < n; j++)
                EXCHANGE(AT(a, k, j), AT(a, pivot, j));
        }
        if (equals(AT(a, k, k), 0)) {
            info = info ? info : k + 1;
            continue;
        }
        for (long i = k + 1; i < n; i++)
            AT(a, i, k) = over(AT(a, i, k), AT(a, k, k));
        for (long j = k + 1; j < n; j++) {
            T top = AT(a, k, j);
            for (long i = k + 1; i < n; i++)
                AT(a, i, j) -= times(AT(a, i, k), top);
        }
    }
    if (infos_buffer)
        ARRAY(int, infos)[id] = info;
}

// Exchanges the rows of b as the pivots say, or undoes that.
__kernel void permute(long count, MATRIX(b), VIEW(pivots), long is_undoing) {
    long n = b.rows, id = get_global_id(0);
    for (long step = 0; step < n && id < count; step++) {
        long k = is_undoing ? n - 1 - step : step;
        long pivot = ARRAY(int, pivots)[id * n + k] - 1;
        for (long j = 0; j < b.columns; j++)
            EXCHANGE(AT(b, k, j), AT(b, pivot, j));
    }
}

__kernel void find_zero_pivot(long count, MATRIX(a), VIEW(infos)) {
    if (get_global_id(0) >= count)
        return;
    int info = 0;
    for (long k = min(a.rows, a.columns); k-- > 0;)
        info = equals(AT(a, k, k), 0) ? k + 1 : info;
    ARRAY(int, infos)[get_global_id(0)] = info;
}

// Applies 1 - tau v v^H to a column. The first entry of v is an implied 1.
void reflect(T tau, __global const T *v, __global T *column, long length) {
    T sum = column[0];
    for (long i = 1; i < length; i++)
        sum += times(conjugate(v[i]), column[i]);
    sum = times(tau, sum);
    column[0] -= sum;
    for (long i = 1; i < length; i++)
        column[i] -= times(sum, v[i]);
}

// Householder's QR of a, with Q^H applied to c.
__kernel void triangularize(long count, MATRIX(a), MATRIX(c)) {
    for (long k = 0; k < a.columns && get_global_id(0) < count; k++) {
        __global T *v = &AT(a, k, k);
        long length = a.rows - k;
        R rest = fabs(imaginary_part(v[0]));
        for (long i = 1; i < length; i++)
            rest = hypot(rest, hypot(real_part(v[i]), imaginary_part(v[i])));
        if (rest == 0)
            continue;
        T diagonal = from_parts(-copysign(hypot(real_part(v[0]), rest), real_part(v[0])), 0);
        T tau = conjugate(diagonal - v[0]) / real_part(diagonal);
        for (long i = 1; i < length; i++)
            v[i] = over(v[i], v[0] - diagonal);
        v[0] = diagonal;
        for (long j = k + 1; j < a.columns; j++)
            reflect(tau, v, &AT(a, k, j), length);
        for (long j = 0; j < c.columns; j++)
            reflect(tau, v, &AT(c, k, j), length);
    }
}
)
