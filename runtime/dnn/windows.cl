// Convolution and pooling. A tap is a place in the window, which joins a place in x with one in y.
"\n#define FOR_TAPS(tap) for (Place tap = {{0}}; tap.on[SPACE] < settings.sizes[0]; tap.on[SPACE]++) \\\n"
"for (tap.on[SPACE + 1] = 0; tap.on[SPACE + 1] < settings.sizes[1]; tap.on[SPACE + 1]++) \\\n"
"for (tap.on[SPACE + 2] = 0; tap.on[SPACE + 2] < settings.sizes[2]; tap.on[SPACE + 2]++)\n"
OPENCL_TEXT(
int reach_of(const Settings *s, const Place *tap, int i) {
    return (s->is_flipped ? s->sizes[i] - 1 - tap->on[SPACE + i] : tap->on[SPACE + i]) * s->dilations[i] - s->pads[i];
}

// Moves `in` to where the tap of `out` falls; false if that is padding.
bool find_input(Place *in, const Place *out, const Place *tap, const Settings *s, const Tensor *x) {
    bool is_inside = true;
    for (int i = 0; i < SPACE_AXES; i++) {
        in->on[SPACE + i] = out->on[SPACE + i] * s->strides[i] + reach_of(s, tap, i);
        is_inside &= (uint)in->on[SPACE + i] < x->sizes[SPACE + i];
    }
    return is_inside;
}

// Moves `out` to the place whose tap falls on `in`; false if there is none.
bool find_output(Place *out, const Place *in, const Place *tap, const Settings *s, const Tensor *y) {
    bool exists = true;
    for (int i = 0; i < SPACE_AXES; i++) {
        int distance = in->on[SPACE + i] - reach_of(s, tap, i);
        out->on[SPACE + i] = distance / s->strides[i];
        exists &= out->on[SPACE + i] * s->strides[i] == distance && (uint)out->on[SPACE + i] < y->sizes[SPACE + i];
    }
    return exists;
}

// The sum of `count` products, from two starts with their steps.
T run_of_products(__global const char *a, int a_type, int a_start, int a_step,
                  __global const char *b, int b_type, int b_start, int b_step, int count) {
    T sum = 0;
    for (int i = 0; i < count; i++)
        sum += load(a, a_type, a_start + i * a_step) * load(b, b_type, b_start + i * b_step);
    return sum;
}
)
"\n#define PRODUCTS(a, a_at, a_axis, b, b_at, b_axis, count) run_of_products(BYTES(a), a.type, \\\n"
"offset_of(&a, &a_at), a.steps[a_axis], BYTES(b), b.type, offset_of(&b, &b_at), b.steps[b_axis], count)\n"
OPENCL_TEXT(
// With a bias, it is the fused form: y = activation(alpha convolution + beta z + bias).
__kernel void convolve(TENSOR(x), TENSOR(w), TENSOR(y), TENSOR(z), TENSOR(bias), OPTIONS) {
    LOCATE(out, y);
    Place in = out;
    in.on[CHANNEL] = out.on[CHANNEL] / (w.sizes[BATCH] / settings.groups) * w.sizes[CHANNEL];
    T sum = 0;
    FOR_TAPS(tap) {
        tap.on[BATCH] = out.on[CHANNEL];
        if (find_input(&in, &out, &tap, &settings, &x))
            sum += PRODUCTS(x, in, CHANNEL, w, tap, CHANNEL, w.sizes[CHANNEL]);
    }
    if (bias_buffer)
        SET(y, out, activated(alpha * sum + (beta == 0 ? 0 : beta * GET(z, out)) + GET(bias, out), &settings, 0));
    else
        BLEND(y, out, alpha, sum, beta);
}

__kernel void convolve_backward_data(TENSOR(dx), TENSOR(w), TENSOR(dy), OPTIONS) {
    LOCATE(in, dx);
    int filters = w.sizes[BATCH] / settings.groups, group = in.on[CHANNEL] / w.sizes[CHANNEL];
    Place out = in;
    out.on[CHANNEL] = group * filters;
    T sum = 0;
    FOR_TAPS(tap) {
        tap.on[BATCH] = out.on[CHANNEL];
        tap.on[CHANNEL] = in.on[CHANNEL] - group * w.sizes[CHANNEL];
        if (find_output(&out, &in, &tap, &settings, &dy))
            sum += PRODUCTS(dy, out, CHANNEL, w, tap, BATCH, filters);
    }
    BLEND(dx, in, alpha, sum, beta);
}

__kernel void convolve_backward_filter(TENSOR(x), TENSOR(dw), TENSOR(dy), OPTIONS) {
    LOCATE(tap, dw);
    Place start = {{0, tap.on[BATCH]}};
    Place in = {{0, tap.on[BATCH] / (dw.sizes[BATCH] / settings.groups) * dw.sizes[CHANNEL] + tap.on[CHANNEL]}};
    Tensor over_space = {{2, 2, 1, 1, 1}};
    Sum sum = {0, 0};
    FOR_MEMBERS(out, start, over_space, dy)
        if (find_input(&in, &out, &tap, &settings, &x))
            accumulate(&sum, PRODUCTS(x, in, BATCH, dy, out, BATCH, x.sizes[BATCH]));
    BLEND(dw, tap, alpha, sum.total, beta);
}

__kernel void convolve_backward_bias(TENSOR(dy), TENSOR(db), OPTIONS) {
    LOCATE(start, db);
    Sum sum = {0, 0};
    FOR_MEMBERS(at, start, db, dy)
        accumulate(&sum, GET(dy, at));
    BLEND(db, start, alpha, sum.total, beta);
}

// The offset of the first of the largest elements in the window of `out`; -1 if it is all padding.
int find_largest(VIEW(x), Tensor x, Place out, Settings settings) {
    Place in = out;
    int found = -1;
    T largest = 0;
    FOR_TAPS(tap) {
        if (!find_input(&in, &out, &tap, &settings, &x))
            continue;
        T value = GET(x, in);
        if (found < 0 || value > largest || (settings.keeps_nans ? isnan(value) : isnan(largest))) {
            found = offset_of(&x, &in);
            largest = value;
        }
    }
    return found;
}

int divisor_of(const Place *out, const Settings *s, const Tensor *x) {
    int count = 1;
    for (int i = 0; i < SPACE_AXES; i++) {
        int first = out->on[SPACE + i] * s->strides[i] - s->pads[i];
        count *= s->mode == POOL_WITH_PADDING ? s->sizes[i] : min(first + s->sizes[i], x->sizes[SPACE + i]) - max(first, 0);
    }
    return max(count, 1);
}

__kernel void pool(TENSOR(x), TENSOR(y), OPTIONS) {
    LOCATE(out, y);
    Place in = out;
    T result = 0;
    if (settings.mode == POOL_MAXIMUM) {
        int found = find_largest(x_buffer, x_offset, x, out, settings);
        result = found < 0 ? -INFINITY : load(BYTES(x), x.type, found);
    } else {
        FOR_TAPS(tap)
            result += find_input(&in, &out, &tap, &settings, &x) ? GET(x, in) : 0;
        result /= divisor_of(&out, &settings, &x);
    }
    BLEND(y, out, alpha, result, beta);
}

__kernel void pool_backward(TENSOR(dx), TENSOR(dy), TENSOR(x), OPTIONS) {
    LOCATE(in, dx);
    Place out = in;
    T sum = 0;
    FOR_TAPS(tap) {
        if (!find_output(&out, &in, &tap, &settings, &dy))
            continue;
        if (settings.mode != POOL_MAXIMUM)
            sum += GET(dy, out) / divisor_of(&out, &settings, &dx);
        else if (find_largest(x_buffer, x_offset, x, out, settings) == offset_of(&x, &in))
            sum += GET(dy, out);
    }
    BLEND(dx, in, alpha, sum, beta);
}
)
