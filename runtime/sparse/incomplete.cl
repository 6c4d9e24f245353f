// Factorizations without fill, by one work-item; the columns of a row must be sorted. Each gives the first row
// whose diagonal is missing or, when it factorizes, cannot serve; or -1.
OPENCL_TEXT(
__kernel void factorize_lu(SPARSE(a), long is_only_looking, VIEW(diagonals), VIEW(zero_pivot)) {
    if (get_global_id(0) > 0)
        return;
    __global T *values = ARRAY(T, a_values);
    __global int *diagonal_of = ARRAY(int, diagonals);
    int first_zero = -1;
    for (long i = 0; i < a.rows; i++) {
        long e = ROW_START(a, i), end = ROW_START(a, i + 1);
        for (; e < end && COLUMN(a, e) < i; e++) {
            long k = COLUMN(a, e), above = diagonal_of[k], above_end = ROW_START(a, k + 1);
            if (is_only_looking || above < 0)
                continue;
            values[e] = over(values[e], values[above]);
            for (long f = e + 1; f < end && above < above_end; f++) {
                while (above < above_end && COLUMN(a, above) < COLUMN(a, f))
                    above++;
                if (above < above_end && COLUMN(a, above) == COLUMN(a, f))
                    values[f] -= times(values[e], values[above]);
            }
        }
        diagonal_of[i] = e < end && COLUMN(a, e) == i ? e : -1;
        if (first_zero < 0 && (diagonal_of[i] < 0 || (!is_only_looking && equals(values[e], 0))))
            first_zero = i;
    }
    *ARRAY(int, zero_pivot) = first_zero < 0 ? -1 : first_zero + a.base;
}

// The lower triangle becomes L, where a is near L L^H. Entries above the diagonal are passed over.
__kernel void factorize_cholesky(SPARSE(a), long is_only_looking, VIEW(diagonals), VIEW(zero_pivot)) {
    if (get_global_id(0) > 0)
        return;
    __global T *values = ARRAY(T, a_values);
    __global int *diagonal_of = ARRAY(int, diagonals);
    int first_zero = -1;
    for (long i = 0; i < a.rows; i++) {
        long start = ROW_START(a, i), end = ROW_START(a, i + 1);
        bool serves = false;
        diagonal_of[i] = -1;
        for (long e = start; e < end && COLUMN(a, e) <= i; e++) {
            long k = COLUMN(a, e), above = ROW_START(a, k);
            if (k == i) {
                diagonal_of[i] = e;
                serves = true;
            }
            if (is_only_looking || diagonal_of[k] < 0)
                continue;
            T rest = values[e];
            for (long f = start; f < e; f++) {
                while (COLUMN(a, above) < COLUMN(a, f))
                    above++;
                if (COLUMN(a, above) == COLUMN(a, f))
                    rest -= times(values[f], conjugate(values[above]));
            }
            values[e] = k < i ? over(rest, values[diagonal_of[k]]) : from_parts(sqrt(real_part(rest)), 0);
            serves = k == i && real_part(rest) > 0;
        }
        if (first_zero < 0 && !serves)
            first_zero = i;
    }
    *ARRAY(int, zero_pivot) = first_zero < 0 ? -1 : first_zero + a.base;
}
)
