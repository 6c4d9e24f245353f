// cuBLASLt's activations, in place. Its GELU is the approximation by tanh.
OPENCL_TEXT(
__kernel void activate(MATRIX(w), long is_gelu) {
    if (get_global_id(0) >= w.rows)
        return;
    R x = ARRAY(R, w)[get_global_id(0)];
    R inner = (R)0.7978845608028654 * (x + (R)0.044715 * x * x * x);
    ARRAY(R, w)[get_global_id(0)] = is_gelu ? x * (1 + tanh(inner)) / 2 : fmax(x, 0);
}
)
