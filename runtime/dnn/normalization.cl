// The kernels of normalization.c. `groups` and `scale` have one element for each set that is normalized.
OPENCL_TEXT(
// The mode says whether it is the logarithm.
__kernel void softmax(TENSOR(x), TENSOR(y), TENSOR(groups), OPTIONS) {
    LOCATE(start, groups);
    T largest = -INFINITY;
    Sum sum = {0, 0};
    FOR_MEMBERS(at, start, groups, x)
        largest = fmax(largest, GET(x, at));
    FOR_MEMBERS(at, start, groups, x)
        accumulate(&sum, exp(GET(x, at) - largest));
    FOR_MEMBERS(at, start, groups, x) {
        T shifted = GET(x, at) - largest;
        BLEND(y, at, alpha, settings.mode ? shifted - log(sum.total) : exp(shifted) / sum.total, beta);
    }
}

__kernel void softmax_backward(TENSOR(y), TENSOR(dy), TENSOR(dx), TENSOR(groups), OPTIONS) {
    LOCATE(start, groups);
    Sum sum = {0, 0};
    FOR_MEMBERS(at, start, groups, y)
        accumulate(&sum, GET(dy, at) * (settings.mode ? 1 : GET(y, at)));
    FOR_MEMBERS(at, start, groups, y) {
        T out = GET(y, at), gradient = GET(dy, at);
        BLEND(dx, at, alpha, settings.mode ? gradient - exp(out) * sum.total : out * (gradient - sum.total), beta);
    }
}

// k + alpha / width times the sum of squares in a window of channels. An even window reaches further up.
T response_scale(VIEW(x), Tensor x, Place at, int width, T alpha, T k) {
    int last = min(at.on[CHANNEL] + width / 2, x.sizes[CHANNEL] - 1);
    T sum = 0;
    for (at.on[CHANNEL] = max(at.on[CHANNEL] - (width - 1) / 2, 0); at.on[CHANNEL] <= last; at.on[CHANNEL]++)
        sum += GET(x, at) * GET(x, at);
    return k + alpha * sum;
}

// The numbers are alpha / width, beta and k.
__kernel void respond(TENSOR(x), TENSOR(y), OPTIONS) {
    LOCATE(at, y);
    T scale = response_scale(x_buffer, x_offset, x, at, settings.sizes[0], number, number3);
    BLEND(y, at, alpha, GET(x, at) * pow(scale, -number2), beta);
}

__kernel void respond_backward(TENSOR(x), TENSOR(dy), TENSOR(dx), OPTIONS) {
    LOCATE(at, dx);
    int width = settings.sizes[0], last = min(at.on[CHANNEL] + (width - 1) / 2, x.sizes[CHANNEL] - 1);
    T sum = 0;
    Place out = at;
    for (out.on[CHANNEL] = max(at.on[CHANNEL] - width / 2, 0); out.on[CHANNEL] <= last; out.on[CHANNEL]++) {
        T scale = response_scale(x_buffer, x_offset, x, out, width, number, number3);
        T own = out.on[CHANNEL] == at.on[CHANNEL];
        sum += GET(dy, out) * pow(scale, -number2) * (own - 2 * number * number2 * GET(x, at) * GET(x, out) / scale);
    }
    BLEND(dx, at, alpha, sum, beta);
}

T member_count(const Tensor *part, const Tensor *whole) {
    int count = 1;
    for (int axis = 0; axis < AXES; axis++)
        count *= part->sizes[axis] > 1 ? 1 : whole->sizes[axis];
    return count;
}

// The mean, and the variance with no correction.
void measure(VIEW(x), Tensor x, Tensor part, Place start, T *mean, T *variance) {
    Sum sum = {0, 0}, squares = {0, 0};
    FOR_MEMBERS(at, start, part, x)
        accumulate(&sum, GET(x, at));
    *mean = sum.total / member_count(&part, &x);
    FOR_MEMBERS(at, start, part, x) {
        T distance = GET(x, at) - *mean;
        accumulate(&squares, distance * distance);
    }
    *variance = squares.total / member_count(&part, &x);
}

// `number` is epsilon, and `number2` the weight of this batch in the running figures.
__kernel void measure_batch(TENSOR(x), TENSOR(y), TENSOR(scale), TENSOR(bias), TENSOR(mean), TENSOR(spread),
                            TENSOR(running_mean), TENSOR(running_variance), OPTIONS) {
    LOCATE(at, scale);
    T center, variance, count = member_count(&scale, &x);
    measure(x_buffer, x_offset, x, scale, at, &center, &variance);
    SET(mean, at, center);
    SET(spread, at, 1 / sqrt(variance + number));
    if (running_mean_buffer) {
        BLEND(running_mean, at, number2, center, 1 - number2);
        BLEND(running_variance, at, number2, variance * count / fmax(count - 1, 1), 1 - number2);
    }
}

// The mode says that `spread` is a variance, not an inverse deviation.
__kernel void normalize_batch(TENSOR(x), TENSOR(y), TENSOR(scale), TENSOR(bias), TENSOR(mean), TENSOR(spread),
                              TENSOR(running_mean), TENSOR(running_variance), OPTIONS) {
    LOCATE(at, y);
    T inverse = settings.mode ? 1 / sqrt(GET(spread, at) + number) : GET(spread, at);
    BLEND(y, at, alpha, GET(scale, at) * ((GET(x, at) - GET(mean, at)) * inverse) + GET(bias, at), beta);
}

// The mode says that the mean and the inverse deviation were not saved.
__kernel void measure_gradient(TENSOR(x), TENSOR(dy), TENSOR(dx), TENSOR(scale), TENSOR(dscale), TENSOR(dbias),
                               TENSOR(mean), TENSOR(spread), TENSOR(plain), TENSOR(weighted), OPTIONS) {
    LOCATE(start, scale);
    if (settings.mode) {
        T center, variance;
        measure(x_buffer, x_offset, x, scale, start, &center, &variance);
        SET(mean, start, center);
        SET(spread, start, 1 / sqrt(variance + number));
    }
    T center = GET(mean, start), inverse = GET(spread, start);
    Sum sum = {0, 0}, products = {0, 0};
    FOR_MEMBERS(at, start, scale, x) {
        accumulate(&sum, GET(dy, at));
        accumulate(&products, GET(dy, at) * (GET(x, at) - center) * inverse);
    }
    BLEND(dbias, start, alpha2, sum.total, beta2);
    BLEND(dscale, start, alpha2, products.total, beta2);
    SET(plain, start, sum.total / member_count(&scale, &x));
    SET(weighted, start, products.total / member_count(&scale, &x));
}

__kernel void normalize_backward(TENSOR(x), TENSOR(dy), TENSOR(dx), TENSOR(scale), TENSOR(dscale), TENSOR(dbias),
                                 TENSOR(mean), TENSOR(spread), TENSOR(plain), TENSOR(weighted), OPTIONS) {
    LOCATE(at, dx);
    T inverse = GET(spread, at), normal = (GET(x, at) - GET(mean, at)) * inverse;
    BLEND(dx, at, alpha, GET(scale, at) * inverse * (GET(dy, at) - GET(plain, at) - normal * GET(weighted, at)), beta);
}
)
