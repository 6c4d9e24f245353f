// cuDNN against direct loops. Each backward pass is checked against differences of the forward reference, so
// the formulas of the gradients are not written twice.
#include "common.h"

#include "cudnn.h"

enum { ROOM = 720 };

static cudnnHandle_t handle;
static cudnnDataType_t type;

// Values are in the order n, c, d, h, w; the device's copy may have its channels last.
typedef struct {
    int sizes[5], count;
    double values[ROOM];
    cudnnTensorFormat_t format;
    cudnnTensorDescriptor_t shape;
    cudnnFilterDescriptor_t filter;
    void *device;
} Tensor;

#define BOTH(tensor) (tensor).shape, (tensor).device
#define FACTOR(value) (type == CUDNN_DATA_DOUBLE ? (const void *)&(double){value} : &(float){value})
#define ALPHA 0.5
#define BETA (-2.0)
#define EACH(p, sizes) for (int p##_index = 0, p[5]; unravel(p##_index, sizes, p); p##_index++)

static bool unravel(int index, const int sizes[5], int place[5]) {
    for (int axis = 4; axis >= 0; index /= sizes[axis--])
        place[axis] = index % sizes[axis];
    return index == 0;
}

// An axis of size one is broadcast.
static double *at(const Tensor *t, const int p[5]) {
    int index = 0;
    for (int axis = 0; axis < 5; axis++)
        index = index * t->sizes[axis] + (t->sizes[axis] > 1 ? p[axis] : 0);
    return (double *)&t->values[index];
}

static int device_index(const Tensor *t, int index) {
    int channels = t->sizes[1], space = t->count / t->sizes[0] / channels, inner = index % (channels * space);
    return t->format == CUDNN_TENSOR_NCHW ? index : index - inner + inner % space * channels + inner / space;
}

typedef union {
    float singles[ROOM];
    double doubles[ROOM];
} Stored;

static Tensor tensor(int rank, cudnnTensorFormat_t format, const int sizes[5], double center) {
    Tensor t = {.count = 1, .format = format};
    Stored stored = {{0}};
    for (int axis = 0; axis < 5; axis++)
        t.count *= t.sizes[axis] = sizes[axis];
    assert_true(t.count <= ROOM);
    for (int i = 0; i < t.count; i++) {
        t.values[i] = (float)(center + next_random());
        if (type == CUDNN_DATA_DOUBLE)
            stored.doubles[device_index(&t, i)] = t.values[i];
        else
            stored.singles[device_index(&t, i)] = (float)t.values[i];
    }
    t.device = upload(&stored, sizeof stored);
    const int *shown = rank == 5 ? sizes : (int[]){sizes[0], sizes[1], sizes[3], sizes[4]};
    OK(cudnnCreateTensorDescriptor(&t.shape));
    OK(cudnnSetTensorNdDescriptorEx(t.shape, format, type, rank, shown));
    OK(cudnnCreateFilterDescriptor(&t.filter));
    OK(cudnnSetFilterNdDescriptor(t.filter, type, format, rank, shown));
    return t;
}

#define LIKE(t) tensor(rank, (t).format, (t).sizes, 0)

// The device's copy must now be alpha `fresh` + beta times what it was.
static void expect(const char *what, const Tensor *t, double alpha, const Tensor *fresh, double beta) {
    Stored stored;
    download(&stored, t->device, sizeof stored);
    for (int i = 0; i < t->count; i++) {
        double actual = type == CUDNN_DATA_DOUBLE ? stored.doubles[device_index(t, i)]
                                                  : stored.singles[device_index(t, i)];
        double expected = alpha * fresh->values[i] + beta * t->values[i];
        if (!is_near(actual, expected, type == CUDNN_DATA_DOUBLE ? 1e-6 : 1e-4))
            fail_msg("%s: element %d is %g, not %g", what, i, actual, expected);
    }
}

typedef struct Layer {
    void (*forward)(const struct Layer *layer, Tensor *y);
    Tensor x, w, bias;
    int mode, option, window[5], pads[3], strides[3], dilations[3];
} Layer;

static Tensor forward(const Layer *layer, Tensor y) {
    memset(y.values, 0, sizeof y.values);
    layer->forward(layer, &y);
    return y;
}

// Of the sum of y dy, by a tensor of the layer.
static Tensor gradient(Layer *layer, Tensor *by, const Tensor *dy) {
    const double step = 1e-7;
    Tensor result = *by;
    for (int i = 0; i < by->count; i++) {
        double kept = by->values[i];
        result.values[i] = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            by->values[i] = kept + sign * step;
            Tensor y = forward(layer, *dy);
            for (int j = 0; j < y.count; j++)
                result.values[i] += sign * y.values[j] * dy->values[j] / (2 * step);
        }
        by->values[i] = kept;
    }
    return result;
}

#define EXPECT_FORWARD(y, call) (OK(call), expect(#call, &y, ALPHA, (Tensor[]){forward(&layer, y)}, BETA))
#define EXPECT_GRADIENT(result, by, call)                                                                    \
    (OK(call), expect(#call, &result, ALPHA, (Tensor[]){gradient(&layer, &layer.by, &dy)}, BETA))

static bool reach(const Layer *l, const int out[5], const int tap[5], bool is_flipped, int in[5]) {
    bool is_inside = true;
    for (int i = 0; i < 3; i++) {
        int offset = is_flipped ? l->window[2 + i] - 1 - tap[2 + i] : tap[2 + i];
        in[2 + i] = out[2 + i] * l->strides[i] - l->pads[i] + offset * l->dilations[i];
        is_inside &= in[2 + i] >= 0 && in[2 + i] < l->x.sizes[2 + i];
    }
    return is_inside;
}

static void convolve(const Layer *l, Tensor *y) {
    EACH (out, y->sizes) {
        *at(y, out) = l->bias.count ? *at(&l->bias, out) : 0;
        EACH (tap, l->window) {
            int in[5] = {out[0], out[1] / (y->sizes[1] / l->option) * l->window[1] + tap[1]};
            tap[0] = out[1];
            if (reach(l, out, tap, l->mode == CUDNN_CONVOLUTION, in))
                *at(y, out) += *at(&l->x, in) * *at(&l->w, tap);
        }
    }
}

static void check_convolution(int rank, cudnnTensorFormat_t format, int mode, int groups, int depth) {
    Layer layer = {convolve,  .mode = mode,   groups,          {1, 4 / groups, depth, 3, 2},
                   {0, 1, 2}, {1, groups, 2}, {1, 1, 1 + mode}};
    layer.x = tensor(rank, format, (int[]){2, 4, 2 * depth - 1, 4, 5}, 0);
    layer.w = tensor(rank, format, (int[]){6, 4 / groups, depth, 3, 2}, 0);
    cudnnConvolutionDescriptor_t convolution = NULL;
    int skip = 5 - rank, sizes[5] = {0};
    OK(cudnnCreateConvolutionDescriptor(&convolution));
    OK(cudnnSetConvolutionNdDescriptor(convolution, rank - 2, layer.pads + skip, layer.strides + skip,
                                       layer.dilations + skip, mode, type));
    OK(cudnnSetConvolutionGroupCount(convolution, groups));
    OK(cudnnGetConvolutionNdForwardOutputDim(convolution, layer.x.shape, layer.w.filter, rank, sizes));
    assert_true(sizes[1] == 6 && sizes[rank - 2] == 4 / groups && sizes[rank - 1] == 4);
    Tensor dy = tensor(rank, format, (int[]){2, 6, depth, 4 / groups, 4}, 0), y = LIKE(dy),
           dx = LIKE(layer.x), dw = LIKE(layer.w);
    cudnnConvolutionBwdDataAlgoPerf_t found = {0};
    int count = 0;
    OK(cudnnFindConvolutionBackwardDataAlgorithmEx(handle, layer.w.filter, layer.w.device, BOTH(dy),
                                                   convolution, BOTH(dx), 1, &count, &found, NULL, 0));
    assert_true(count == 1 && found.status == CUDNN_STATUS_SUCCESS);
    EXPECT_FORWARD(y,
                   cudnnConvolutionForward(handle, FACTOR(ALPHA), BOTH(layer.x), layer.w.filter,
                                           layer.w.device, convolution, 0, NULL, 0, FACTOR(BETA), BOTH(y)));
    EXPECT_GRADIENT(dx, x,
                    cudnnConvolutionBackwardData(handle, FACTOR(ALPHA), layer.w.filter, layer.w.device,
                                                 BOTH(dy), convolution, 0, NULL, 0, FACTOR(BETA), BOTH(dx)));
    EXPECT_GRADIENT(dw, w,
                    cudnnConvolutionBackwardFilter(handle, FACTOR(ALPHA), BOTH(layer.x), BOTH(dy),
                                                   convolution, 0, NULL, 0, FACTOR(BETA), dw.filter,
                                                   dw.device));
    layer.bias = tensor(rank, format, (int[]){1, 6, 1, 1, 1}, 0);
    Tensor db = LIKE(layer.bias), fused = forward(&layer, y);
    EXPECT_GRADIENT(db, bias,
                    cudnnConvolutionBackwardBias(handle, FACTOR(ALPHA), BOTH(dy), FACTOR(BETA), BOTH(db)));
    cudnnActivationDescriptor_t relu = NULL;
    OK(cudnnCreateActivationDescriptor(&relu));
    OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
    OK(cudnnConvolutionBiasActivationForward(handle, FACTOR(1), BOTH(layer.x), layer.w.filter, layer.w.device,
                                             convolution, 0, NULL, 0, FACTOR(BETA), BOTH(dy),
                                             BOTH(layer.bias), relu, BOTH(y)));
    for (int i = 0; i < y.count; i++)
        fused.values[i] = fmax(0, fused.values[i] + BETA * dy.values[i]);
    expect("the fused convolution", &y, 1, &fused, 0);
    assert_int_equal(cudnnConvolutionForward(handle, FACTOR(1), BOTH(layer.x), layer.w.filter, layer.w.device,
                                             convolution, 0, NULL, 0, FACTOR(0), BOTH(dx)),
                     CUDNN_STATUS_BAD_PARAM);
}

static void convolution(void **state) {
    (void)state;
    check_convolution(4, CUDNN_TENSOR_NCHW, CUDNN_CROSS_CORRELATION, 1, 1);
    check_convolution(4, CUDNN_TENSOR_NHWC, CUDNN_CONVOLUTION, 2, 1);
    check_convolution(5, CUDNN_TENSOR_NCHW, CUDNN_CONVOLUTION, 2, 2);
}

static void pool(const Layer *l, Tensor *y) {
    EACH (out, y->sizes) {
        double largest = -INFINITY, sum = 0, inside = 0, all = 0;
        EACH (tap, l->window) {
            int in[5] = {out[0], out[1]};
            all++;
            if (!reach(l, out, tap, false, in))
                continue;
            inside++;
            sum += *at(&l->x, in);
            largest = fmax(largest, *at(&l->x, in));
        }
        *at(y, out) = (double[]){largest, sum / all, sum / inside, largest}[l->mode];
    }
}

static void pooling(void **state) {
    (void)state;
    for (int mode = 0; mode < 4; mode++) {
        int rank = 4 + mode / 2, depth = rank - 3, skip = 5 - rank;
        Layer layer = {pool, .mode = mode, 0, {1, 1, depth, 3, 2}, {0, 1, 1}, {1, 2, 1}, {1, 1, 1}};
        layer.x = tensor(rank, mode % 2, (int[]){2, 3, 2 * depth - 1, 5, 4}, 0);
        Tensor dy = tensor(rank, mode % 2, (int[]){2, 3, depth, 3, 5}, 0), y = LIKE(dy), dx = LIKE(layer.x);
        cudnnPoolingDescriptor_t window = NULL;
        int sizes[5] = {0};
        OK(cudnnCreatePoolingDescriptor(&window));
        OK(cudnnSetPoolingNdDescriptor(window, mode, 0, rank - 2, layer.window + 2 + skip, layer.pads + skip,
                                       layer.strides + skip));
        OK(cudnnGetPoolingNdForwardOutputDim(window, layer.x.shape, rank, sizes));
        assert_true(sizes[rank - 2] == 3 && sizes[rank - 1] == 5);
        EXPECT_FORWARD(
            y, cudnnPoolingForward(handle, window, FACTOR(ALPHA), BOTH(layer.x), FACTOR(BETA), BOTH(y)));
        EXPECT_GRADIENT(dx, x,
                        cudnnPoolingBackward(handle, window, FACTOR(ALPHA), BOTH(y), BOTH(dy), BOTH(layer.x),
                                             FACTOR(BETA), BOTH(dx)));
    }
}

static const int small[5] = {3, 4, 1, 2, 5};

static void activate(const Layer *l, Tensor *y) {
    for (int i = 0; i < y->count; i++) {
        double x = l->x.values[i];
        y->values[i] = (double[]){1 / (1 + exp(-x)),
                                  fmax(x, 0),
                                  tanh(x),
                                  fmin(fmax(x, 0), 0.5),
                                  x > 0 ? x : 0.5 * (exp(x) - 1),
                                  x,
                                  x / (1 + exp(-3 * x))}[l->mode];
    }
}

static void activation(void **state) {
    (void)state;
    const int rank = 4;
    cudnnActivationDescriptor_t function = NULL;
    OK(cudnnCreateActivationDescriptor(&function));
    OK(cudnnSetActivationDescriptorSwishBeta(function, 3));
    for (int mode = 0; mode <= CUDNN_ACTIVATION_SWISH; mode += mode == CUDNN_ACTIVATION_ELU ? 2 : 1) {
        Layer layer = {activate, tensor(rank, mode % 2, small, 0), .mode = mode};
        Tensor dy = LIKE(layer.x), y = LIKE(dy), dx = LIKE(dy);
        OK(cudnnSetActivationDescriptor(function, mode, 0, 0.5));
        EXPECT_FORWARD(
            y, cudnnActivationForward(handle, function, FACTOR(ALPHA), BOTH(layer.x), FACTOR(BETA), BOTH(y)));
        OK(cudnnActivationForward(handle, function, FACTOR(1), BOTH(layer.x), FACTOR(0), BOTH(y)));
        EXPECT_GRADIENT(dx, x,
                        cudnnActivationBackward(handle, function, FACTOR(ALPHA), BOTH(y), BOTH(dy),
                                                BOTH(layer.x), FACTOR(BETA), BOTH(dx)));
    }
}

static void take_softmax(const Layer *l, Tensor *y) {
    Tensor sums = {.sizes = {small[0], 1, 1, l->option ? small[3] : 1, l->option ? small[4] : 1}};
    EACH (p, y->sizes)
        *at(&sums, p) += exp(*at(&l->x, p));
    EACH (p, y->sizes) {
        double share = exp(*at(&l->x, p)) / *at(&sums, p);
        *at(y, p) = l->mode == CUDNN_SOFTMAX_LOG ? log(share) : share;
    }
}

static void softmax(void **state) {
    (void)state;
    const int rank = 4;
    for (int turn = 0; turn < 6; turn++) {
        Layer layer = {take_softmax, tensor(rank, turn / 3, small, 0), .mode = turn % 3, turn % 2};
        Tensor dy = LIKE(layer.x), y = LIKE(dy), dx = LIKE(dy);
        EXPECT_FORWARD(y, cudnnSoftmaxForward(handle, layer.mode, layer.option, FACTOR(ALPHA), BOTH(layer.x),
                                              FACTOR(BETA), BOTH(y)));
        OK(cudnnSoftmaxForward(handle, layer.mode, layer.option, FACTOR(1), BOTH(layer.x), FACTOR(0),
                               BOTH(y)));
        EXPECT_GRADIENT(dx, x,
                        cudnnSoftmaxBackward(handle, layer.mode, layer.option, FACTOR(ALPHA), BOTH(y),
                                             BOTH(dy), FACTOR(BETA), BOTH(dx)));
    }
}

#define EPSILON 0.01

static void measure(const Layer *l, Tensor *mean, Tensor *variance) {
    double count = (double)l->x.count / l->w.count;
    *mean = l->w;
    memset(mean->values, 0, sizeof mean->values);
    *variance = *mean;
    EACH (p, l->x.sizes)
        *at(mean, p) += *at(&l->x, p) / count;
    EACH (p, l->x.sizes)
        *at(variance, p) += pow(*at(&l->x, p) - *at(mean, p), 2) / count;
}

static void apply_figures(const Layer *l, const Tensor *mean, const Tensor *variance, Tensor *y) {
    EACH (p, y->sizes)
        *at(y, p) = *at(&l->w, p) * (*at(&l->x, p) - *at(mean, p)) / sqrt(*at(variance, p) + EPSILON) +
                    *at(&l->bias, p);
}

static void normalize(const Layer *l, Tensor *y) {
    Tensor mean, variance;
    measure(l, &mean, &variance);
    apply_figures(l, &mean, &variance, y);
}

static void batch_normalization(void **state) {
    (void)state;
    const int rank = 4;
    for (int turn = 0; turn < 4; turn++) {
        int mode = turn % 2;
        Layer layer = {normalize, .x = tensor(rank, turn == 3, small, 2)};
        layer.w = tensor(rank, 0, (int[]){1, small[1], 1, mode ? 1 : small[3], mode ? 1 : small[4]}, 0);
        layer.bias = LIKE(layer.w);
        OK(cudnnDeriveBNTensorDescriptor(layer.w.shape, layer.x.shape, mode));
        Tensor dy = LIKE(layer.x), y = LIKE(dy), dx = LIKE(dy), inferred = LIKE(dy), dw = LIKE(layer.w),
               db = LIKE(dw);
        Tensor running_mean = LIKE(dw), running_variance = tensor(rank, 0, dw.sizes, 2), mean, variance,
               expected = y;
        void *saved[] = {turn < 2 ? LIKE(dw).device : NULL, turn < 2 ? LIKE(dw).device : NULL};

        OK(cudnnBatchNormalizationForwardInference(handle, mode, FACTOR(ALPHA), FACTOR(BETA), BOTH(layer.x),
                                                   BOTH(inferred), BOTH(layer.w), layer.bias.device,
                                                   running_mean.device, running_variance.device, EPSILON));
        apply_figures(&layer, &running_mean, &running_variance, &expected);
        expect("inference", &inferred, ALPHA, &expected, BETA);

        EXPECT_FORWARD(y, cudnnBatchNormalizationForwardTraining(
                              handle, mode, FACTOR(ALPHA), FACTOR(BETA), BOTH(layer.x), BOTH(y),
                              BOTH(layer.w), layer.bias.device, 0.25, running_mean.device,
                              running_variance.device, EPSILON, saved[0], saved[1]));
        measure(&layer, &mean, &variance);
        expect("the running mean", &running_mean, 0.25, &mean, 0.75);
        expect("the running variance", &running_variance, 0.25 * y.count / (y.count - dw.count), &variance,
               0.75);

        EXPECT_GRADIENT(dx, x,
                        cudnnBatchNormalizationBackward(handle, mode, FACTOR(ALPHA), FACTOR(BETA), FACTOR(3),
                                                        FACTOR(1), BOTH(layer.x), BOTH(dy), BOTH(dx),
                                                        BOTH(layer.w), dw.device, db.device, EPSILON,
                                                        saved[0], saved[1]));
        expect("the scale's gradient", &dw, 3, (Tensor[]){gradient(&layer, &layer.w, &dy)}, 1);
        expect("the bias's gradient", &db, 3, (Tensor[]){gradient(&layer, &layer.bias, &dy)}, 1);
    }
}

static void elements(void **state) {
    (void)state;
    const int rank = 4;
    Tensor a = tensor(rank, CUDNN_TENSOR_NHWC, small, 2), b = tensor(rank, 0, (int[]){1, 4, 1, 1, 5}, 1);
    cudnnOpTensorDescriptor_t operation = NULL;
    OK(cudnnCreateOpTensorDescriptor(&operation));
    for (int mode = 0; mode <= CUDNN_OP_TENSOR_NOT + 1; mode++) {
        Tensor y = tensor(rank, CUDNN_TENSOR_NCHW, small, 0), expected = y;
        if (mode <= CUDNN_OP_TENSOR_NOT)
            OK(cudnnSetOpTensorDescriptor(operation, mode, type, 0) ||
               cudnnOpTensor(handle, operation, FACTOR(ALPHA), BOTH(a), FACTOR(3), BOTH(b), FACTOR(BETA),
                             BOTH(y)));
        else
            OK(cudnnAddTensor(handle, FACTOR(3), BOTH(b), FACTOR(BETA), BOTH(y)));
        EACH (p, small) {
            double u = ALPHA * *at(&a, p), v = 3 * *at(&b, p);
            *at(&expected, p) = (double[]){u + v, u * v, fmin(u, v), fmax(u, v), sqrt(u), 1 - u, v}[mode];
        }
        expect("an element operation", &y, 1, &expected, BETA);
    }
    Tensor y = tensor(rank, CUDNN_TENSOR_NCHW, small, 0), expected = y;
    OK(cudnnSetTensor(handle, BOTH(y), FACTOR(7)));
    OK(cudnnTransformTensor(handle, FACTOR(1), BOTH(a), FACTOR(1), BOTH(y)));
    OK(cudnnScaleTensor(handle, BOTH(y), FACTOR(ALPHA)));
    for (int i = 0; i < y.count; i++)
        expected.values[i] = 7 + a.values[i];
    expect("set, transform and scale", &y, ALPHA, &expected, 0);
    assert_int_equal(cudnnAddTensor(handle, FACTOR(1), BOTH(a), FACTOR(1), BOTH(b)), CUDNN_STATUS_BAD_PARAM);
    assert_int_equal(cudnnSetTensor4dDescriptor(y.shape, CUDNN_TENSOR_NCHW, type, 1, 0, 1, 1),
                     CUDNN_STATUS_BAD_PARAM);
    assert_int_equal(cudnnSetTensor4dDescriptor(y.shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_INT8, 1, 1, 1, 1),
                     CUDNN_STATUS_NOT_SUPPORTED);
}

static void respond(const Layer *l, Tensor *y) {
    EACH (p, y->sizes) {
        double squares = 0;
        for (int tap = 0; tap < l->option; tap++) {
            int q[5] = {p[0], p[1] - (l->option - 1) / 2 + tap, p[2], p[3], p[4]};
            squares += q[1] >= 0 && q[1] < y->sizes[1] ? pow(*at(&l->x, q), 2) : 0;
        }
        *at(y, p) = *at(&l->x, p) / pow(2 + 3 * squares / l->option, 0.75);
    }
}

static void local_response(void **state) {
    (void)state;
    const int rank = 4;
    cudnnLRNDescriptor_t response = NULL;
    OK(cudnnCreateLRNDescriptor(&response));
    for (int width = 2; width <= 3; width++) {
        Layer layer = {respond, tensor(rank, width % 2, small, 0), .option = width};
        Tensor dy = LIKE(layer.x), y = LIKE(dy), dx = LIKE(dy);
        OK(cudnnSetLRNDescriptor(response, width, 3, 0.75, 2));
        EXPECT_FORWARD(y, cudnnLRNCrossChannelForward(handle, response, 0, FACTOR(ALPHA), BOTH(layer.x),
                                                      FACTOR(BETA), BOTH(y)));
        EXPECT_GRADIENT(dx, x,
                        cudnnLRNCrossChannelBackward(handle, response, 0, FACTOR(ALPHA), BOTH(y), BOTH(dy),
                                                     BOTH(layer.x), FACTOR(BETA), BOTH(dx)));
    }
    assert_int_equal(cudnnSetLRNDescriptor(response, 17, 3, 0.75, 2), CUDNN_STATUS_BAD_PARAM);
}

// Over the channels and the columns: 20 elements to each result.
static void reductions(void **state) {
    (void)state;
    const int rank = 4, over[5] = {1, small[1], 1, 1, small[4]};
    Tensor x = tensor(rank, CUDNN_TENSOR_NHWC, small, 0.5);
    int indices[6], *on_device = UPLOAD(((int[6]){0}));
    cudnnReduceTensorDescriptor_t reduction = NULL;
    OK(cudnnCreateReduceTensorDescriptor(&reduction));
    for (int mode = 0; mode <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS; mode++) {
        Tensor y = tensor(rank, 0, (int[]){small[0], 1, 1, small[3], 1}, 0), expected = y;
        OK(cudnnSetReduceTensorDescriptor(reduction, mode, type, 0, CUDNN_REDUCE_TENSOR_FLATTENED_INDICES,
                                          0));
        OK(cudnnReduceTensor(handle, reduction, on_device, sizeof indices, NULL, 0, FACTOR(ALPHA), BOTH(x),
                             FACTOR(BETA), BOTH(y)));
        download(indices, on_device, sizeof indices);
        EACH (out, y.sizes) {
            double total = (double[]){0, 1, INFINITY, -INFINITY, 0, 0, 0, 0, 1}[mode], chosen = 0;
            EACH (in, over) {
                double v = *at(&x, (int[]){out[0], in[1], 0, out[3], in[4]});
                total = (double[]){
                    total + v,      total * v,       fmin(total, v),  fmax(total, v), fmax(total, fabs(v)),
                    total + v / 20, total + fabs(v), hypot(total, v), total * v}[mode];
                chosen = in_index == indices[out_index] ? v : chosen;
            }
            *at(&expected, out) = total;
            assert_true(mode < CUDNN_REDUCE_TENSOR_MIN || mode > CUDNN_REDUCE_TENSOR_AMAX ||
                        fabs(chosen) == fabs(total));
        }
        expect("a reduction", &y, ALPHA, &expected, BETA);
    }
}

// Each pass keeps about three quarters, another set each time, and the backward pass keeps the same ones.
static void dropout(void **state) {
    (void)state;
    const int rank = 4;
    Tensor x = tensor(rank, 0, (int[]){6, 6, 1, 4, 5}, 0), y = LIKE(x), dy = LIKE(x), dx = LIKE(x);
    char masks[2][ROOM] = {{0}}, *mask = UPLOAD(masks[0]);
    size_t size = 0;
    cudnnDropoutDescriptor_t layer = NULL;
    OK(cudnnCreateDropoutDescriptor(&layer) || cudnnDropoutGetStatesSize(handle, &size));
    OK(cudnnSetDropoutDescriptor(layer, handle, 0.25F, upload(masks, size), size, 7));
    OK(cudnnDropoutGetReserveSpaceSize(x.shape, &size));
    for (int pass = 0; pass < 2; pass++) {
        OK(cudnnDropoutForward(handle, layer, BOTH(x), BOTH(y), mask, size));
        OK(cudnnDropoutBackward(handle, layer, BOTH(dy), BOTH(dx), mask, size));
        download(masks[pass], mask, size);
        Tensor kept = x, kept_gradient = dy;
        int count = 0;
        for (int i = 0; i < x.count; i++) {
            kept.values[i] *= masks[pass][i];
            kept_gradient.values[i] *= masks[pass][i];
            count += masks[pass][i];
        }
        assert_in_range(count, 540 - 40, 540 + 40); // 3.4 standard deviations
        expect("dropout", &y, 4.0 / 3, &kept, 0);
        expect("its gradient", &dx, 4.0 / 3, &kept_gradient, 0);
    }
    assert_memory_not_equal(masks[0], masks[1], size);
    assert_int_equal(cudnnDropoutForward(handle, layer, BOTH(x), BOTH(y), mask, size - 1),
                     CUDNN_STATUS_BAD_PARAM);
}

static void halves_in_floats(void **state) {
    (void)state;
    uint16_t values[2] = {0};
    void *y = UPLOAD(values);
    cudnnTensorDescriptor_t shape = NULL;
    OK(cudnnCreateTensorDescriptor(&shape));
    OK(cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_HALF, 1, 2, 1, 1));
    OK(cudnnSetTensor(handle, shape, y, &(uint16_t){0x4200}));
    OK(cudnnScaleTensor(handle, shape, y, &(float){-2}));
    download(values, y, sizeof values);
    assert_true(values[0] == 0xc600 && values[1] == 0xc600);
}

static int use_doubles(void **state) {
    (void)state;
    type = CUDNN_DATA_DOUBLE;
    return (int)cudnnCreate(&handle);
}

static int use_floats(void **state) {
    int status = use_doubles(state);
    type = CUDNN_DATA_FLOAT;
    return status;
}

#define IN(types, test) {#test "_in_" #types, test, use_##types, NULL, NULL}
#define TESTS_IN(types)                                                                                      \
    IN(types, convolution), IN(types, pooling), IN(types, activation), IN(types, softmax),                   \
        IN(types, batch_normalization), IN(types, elements), IN(types, local_response),                      \
        IN(types, reductions), IN(types, dropout)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TESTS_IN(doubles), TESTS_IN(floats),
                                       cmocka_unit_test_setup(halves_in_floats, use_floats)};
    return RUN_TESTS(tests, NULL);
}
