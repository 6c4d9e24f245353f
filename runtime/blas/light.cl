// cuBLASLt's epilogues. Its GELU is the approximation by tanh.
OPENCL_TEXT(
R gelu_tanh(R x) { return tanh((R)0.7978845608028654 * (x + (R)0.044715 * x * x * x)); }

__kernel void activate(MATRIX(w), long is_gelu) {
    if (get_global_id(0) >= w.rows)
        return;
    R x = ARRAY(R, w)[get_global_id(0)];
    ARRAY(R, w)[get_global_id(0)] = is_gelu ? x * (1 + gelu_tanh(x)) / 2 : fmax(x, 0);
}

__kernel void scale_by_gelu_slope(MATRIX(w), MATRIX(inputs)) {
    long i = get_global_id(0), j = get_global_id(1);
    if (i >= w.rows)
        return;
    R x = element(OPERAND(inputs), i, j), t = gelu_tanh(x);
    R inner_slope = (R)0.7978845608028654 * (1 + 3 * (R)0.044715 * x * x);
    ARRAY(R, w)[place(&w, i, j)] *= (1 + t + x * (1 - t * t) * inner_slope) / 2;
}

__kernel void sum_rows(MATRIX(a), MATRIX(sums)) {
    long i = get_global_id(0);
    if (i >= a.rows)
        return;
    R sum = 0;
    for (long j = 0; j < a.columns; j++)
        sum += element(OPERAND(a), i, j);
    set_element(OPERAND(sums), i, 0, sum);
}
)
