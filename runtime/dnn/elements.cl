// The kernels of elements.c.
OPENCL_TEXT(
// With no x, y becomes alpha + beta y.
__kernel void add(TENSOR(y), TENSOR(x), OPTIONS) {
    LOCATE(at, y);
    BLEND(y, at, alpha, x_buffer ? GET(x, at) : 1, beta);
}

__kernel void operate(TENSOR(y), TENSOR(a), TENSOR(b), OPTIONS) {
    LOCATE(at, y);
    T u = alpha * GET(a, at), v = settings.mode < SQUARE_ROOT ? alpha2 * GET(b, at) : 0;
    switch (settings.mode) {
    case ADD: u += v; break;
    case MULTIPLY: u *= v; break;
    case MINIMUM: u = lesser(u, v, settings.keeps_nans); break;
    case MAXIMUM: u = greater(u, v, settings.keeps_nans); break;
    case SQUARE_ROOT: u = sqrt(u); break;
    default: u = 1 - u;
    }
    BLEND(y, at, 1, u, beta);
}

__kernel void activate(TENSOR(x), TENSOR(y), OPTIONS) {
    LOCATE(at, y);
    BLEND(y, at, alpha, activated(GET(x, at), &settings, number), beta);
}

// From y where that suffices: a forward pass in place has overwritten x.
__kernel void activate_backward(TENSOR(y), TENSOR(dy), TENSOR(x), TENSOR(dx), OPTIONS) {
    LOCATE(at, dx);
    T out = GET(y, at), gradient = GET(dy, at);
    switch (settings.mode) {
    case SIGMOID: gradient *= out * (1 - out); break;
    case RELU: gradient = out > 0 ? gradient : 0; break;
    case TANH: gradient *= 1 - out * out; break;
    case CLIPPED_RELU: gradient = out > 0 && out < number ? gradient : 0; break;
    case ELU: gradient *= out > 0 ? 1 : out + number; break;
    default: gradient *= number * out + logistic(number * GET(x, at)) * (1 - number * out);
    }
    BLEND(dx, at, alpha, gradient, beta);
}
)
