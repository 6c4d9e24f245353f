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

// An index counts the elements that are reduced to one, from 0.
__kernel void reduce(TENSOR(x), TENSOR(y), TENSOR(indices), OPTIONS) {
    LOCATE(start, y);
    int mode = settings.mode, count = 0, chosen = 0;
    Sum sum = {0, 0};
    T product = 1, best = 0;
    FOR_MEMBERS(at, start, y, x) {
        T value = GET(x, at);
        T term = mode == PEAK || mode == FIRST_NORM ? fabs(value) : mode == SECOND_NORM ? value * value : mode == LEAST ? -value : value;
        accumulate(&sum, term);
        product *= mode == NONZERO_PRODUCT && term == 0 ? 1 : term;
        if (count == 0 || term > best || (settings.keeps_nans ? isnan(term) && !isnan(best) : isnan(best)))
            best = term, chosen = count;
        count++;
    }
    T result = sum.total;
    switch (mode) {
    case PRODUCT: case NONZERO_PRODUCT: result = product; break;
    case LEAST: result = -best; break;
    case GREATEST: case PEAK: result = best; break;
    case MEAN: result /= count; break;
    case SECOND_NORM: result = sqrt(result);
    }
    BLEND(y, start, alpha, result, beta);
    if (indices_buffer)
        ARRAY(int, indices)[get_global_id(0)] = chosen;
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
