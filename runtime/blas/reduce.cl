// One level of a reduction: each work-item takes REDUCTION_WIDTH elements. The tree of levels keeps the error
// of a long sum small, and its order fixed.
OPENCL_TEXT(
// Neighbouring elements go to one work-item on a CPU, and to neighbouring work-items on a GPU.
long member(long parts, long e) {
    return IS_CPU ? get_global_id(0) * REDUCTION_WIDTH + e : get_global_id(0) + e * parts;
}

long member_count(long parts, long n) {
    long first = member(parts, 0), step = member(parts, 1) - first;
    return clamp((n - first + step - 1) / step, 0L, (long)REDUCTION_WIDTH);
}

T entry(Bytes p, const Layout *m, long i) {
    T z = load(p, m->type, m->origin + i * m->row_step);
    return m->is_conjugated ? conjugate(z) : z;
}

// Scaled by the largest part, so that the squares neither overflow nor vanish.
R norm_of(Bytes p, const Layout *x, long parts, long count) {
    R peak = 0, sum = 0;
    for (long e = 0; e < count; e++) {
        T z = entry(p, x, member(parts, e));
        peak = fmax(peak, fmax(fabs(real_part(z)), fabs(imaginary_part(z))));
    }
    R scale = peak == 0 || isinf(peak) ? 1 : peak;
    for (long e = 0; e < count; e++) {
        T z = entry(p, x, member(parts, e)) / scale;
        sum += real_part(times(z, conjugate(z)));
    }
    return scale * sqrt(sum);
}

__kernel void reduce(long kind, MATRIX(x), MATRIX(y), MATRIX(result)) {
    long parts = result.rows, count = member_count(parts, x.rows);
    T sum = 0;
    if (kind == REDUCE_NORM)
        sum = from_parts(norm_of(OPERAND(x), parts, count), 0);
    else if (kind == REDUCE_DOT)
        for (long e = 0; e < count; e++)
            sum += times(entry(OPERAND(x), member(parts, e)), entry(OPERAND(y), member(parts, e)));
    else
        for (long e = 0; e < count; e++) {
            T z = entry(OPERAND(x), member(parts, e));
            if (kind == REDUCE_PEAK)
                sum = from_parts(fmax(real_part(sum), magnitude(z)), 0);
            else
                sum += kind == REDUCE_SUM ? z : from_parts(magnitude(z), 0);
        }
    if (get_global_id(0) < result.rows)
        store(BYTES(result), result.type, get_global_id(0), sum);
}

// Finds the place, from 1, of the first largest or smallest element. After the first level, `candidates` holds
// the places that the last one found.
__kernel void search(long kind, MATRIX(x), long n, VIEW(candidates), MATRIX(result)) {
    long parts = result.rows, count = member_count(parts, n);
    int best = 0;
    R best_size = 0;
    for (long e = 0; e < count; e++) {
        int i = candidates_buffer ? ARRAY(int, candidates)[member(parts, e)] : member(parts, e) + 1;
        R size = magnitude(entry(OPERAND(x), i - 1));
        size = kind == REDUCE_LARGEST ? size : -size;
        // Reference BLAS passes over a NaN, unless it comes first.
        size = isnan(size) ? (i == 1 ? INFINITY : -INFINITY) : size;
        if (!best || size > best_size || (size == best_size && i < best)) {
            best = i;
            best_size = size;
        }
    }
    if (get_global_id(0) < result.rows)
        ARRAY(int, result)[get_global_id(0)] = best;
}
)
