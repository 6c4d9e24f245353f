// Convolution and pooling, forward and backward.
#include "dnn.h"

static const char kernels[] =
#include "tensor.cl"

#include "windows.cl"
    ;
static const Source source = {"cuDNN's convolution and pooling", tensor_declarations, kernels};

// The sizes of the result. Its rank is 0 if the window does not fit x.
static Shape result_of(const Window *window, const Shape *x) {
    if (!is_set(x) || x->rank != window->rank + SPACE)
        return (Shape){0};
    const Settings *s = &window->settings;
    Shape y = *x;
    for (int i = SPACE; i < x->rank; i++) {
        int axis = i - x->rank + SPACE_AXES;
        int room = x->sizes[i] + 2 * s->pads[axis] - ((s->sizes[axis] - 1) * s->dilations[axis] + 1);
        if (room < 0)
            return (Shape){0};
        y.sizes[i] = 1 + room / s->strides[axis];
    }
    return y;
}

// Gives the window the filter's sizes.
static Shape convolution_result(Window *window, cudnnConvolutionDescriptor_t convolution, const Shape *x,
                                cudnnFilterDescriptor_t filter) {
    if (!convolution || !filter || !is_set(x) || filter->shape.rank != x->rank)
        return (Shape){0};
    const Shape *w = &filter->shape;
    *window = convolution->window;
    int groups = window->settings.groups;
    if (x->sizes[CHANNEL] != w->sizes[CHANNEL] * groups || w->sizes[BATCH] % groups != 0)
        return (Shape){0};
    for (int i = SPACE; i < w->rank; i++)
        window->settings.sizes[i - w->rank + SPACE_AXES] = w->sizes[i];
    Shape y = result_of(window, x);
    y.sizes[CHANNEL] = w->sizes[BATCH];
    return y;
}

static cudnnStatus_t answer_sizes(Shape shape, int rank, int sizes[]) {
    if (!is_set(&shape) || shape.rank != rank || !sizes)
        return CUDNN_STATUS_BAD_PARAM;
    for (int i = 0; i < rank; i++)
        sizes[i] = shape.sizes[i];
    return CUDNN_STATUS_SUCCESS;
}

static cudnnStatus_t answer_four(Shape shape, int *n, int *c, int *h, int *w) {
    return shape.rank == 4 && cu2port_dnn_answer_four(shape.sizes, n, c, h, w) ? CUDNN_STATUS_SUCCESS
                                                                               : CUDNN_STATUS_BAD_PARAM;
}

cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_shape,
                                                    cudnnFilterDescriptor_t w_shape, int rank, int sizes[]) {
    return answer_sizes(convolution_result(&(Window){0}, convolution, x_shape, w_shape), rank, sizes);
}

cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_shape,
                                                    cudnnFilterDescriptor_t w_shape, int *n, int *c, int *h,
                                                    int *w) {
    return answer_four(convolution_result(&(Window){0}, convolution, x_shape, w_shape), n, c, h, w);
}

static cudnnStatus_t check_convolution(CU2PORT_FORWARD, Window *window) {
    Shape expected = convolution_result(window, convolution, x_shape, w_shape);
    if (!handle || !cu2port_dnn_same_sizes(&expected, y_shape))
        return CUDNN_STATUS_BAD_PARAM;
    return convolution->wants_doubles && x_shape->type != CUDNN_DATA_DOUBLE ? CUDNN_STATUS_NOT_SUPPORTED
                                                                            : CUDNN_STATUS_SUCCESS;
}

// The call's first three operands are x, w and y, or their gradients. This gives it the window and the
// filter.
static cudnnStatus_t convolve(cudnnHandle_t handle, cudnnConvolutionDescriptor_t convolution,
                              cudnnFilterDescriptor_t filter, Call call) {
    Window window;
    cudnnStatus_t status = check_convolution(handle, (Shape *)call.operands[0].shape, filter, convolution,
                                             (Shape *)call.operands[2].shape, &window);
    if (status)
        return status;
    window.settings.mode = call.settings.mode;
    window.settings.keeps_nans = call.settings.keeps_nans;
    call.settings = window.settings;
    return cu2port_dnn_submit(handle, true, &source, call);
}

#define FILTER(name) {name##_shape ? &name##_shape->shape : NULL, name, OPERAND_REQUIRED}
#define IGNORE_ALGORITHM() (void)algorithm, (void)workspace, (void)workspace_size

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                      cudnnFilterDescriptor_t w_shape, const void *w,
                                      cudnnConvolutionDescriptor_t convolution,
                                      cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                      size_t workspace_size, const void *beta, CU2PORT_OUT(y)) {
    IGNORE_ALGORITHM();
    Operand none = {y_shape, NULL, OPERAND_OPTIONAL};
    return convolve(handle, convolution, w_shape,
                    (Call){{{"convolve", y_shape}},
                           OPERANDS(REQUIRED(x), FILTER(w), REQUIRED(y), none, none),
                           FACTORS(alpha, beta)});
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                                    cudnnFilterDescriptor_t w_shape, const void *w,
                                                    cudnnConvolutionDescriptor_t convolution,
                                                    cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                                    size_t workspace_size, const void *z_alpha, CU2PORT_IN(z),
                                                    CU2PORT_IN(bias), cudnnActivationDescriptor_t activation,
                                                    CU2PORT_OUT(y)) {
    IGNORE_ALGORITHM();
    if (!activation || !cu2port_dnn_same_sizes(z_shape, y_shape) ||
        !cu2port_dnn_broadcasts(bias_shape, y_shape))
        return CUDNN_STATUS_BAD_PARAM;
    if (activation->settings.mode != RELU && activation->settings.mode != IDENTITY)
        return CUDNN_STATUS_NOT_SUPPORTED;
    return convolve(handle, convolution, w_shape,
                    (Call){{{"convolve", y_shape}},
                           OPERANDS(REQUIRED(x), FILTER(w), REQUIRED(y), REQUIRED(z), REQUIRED(bias)),
                           FACTORS(alpha, z_alpha),
                           .settings = activation->settings});
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void *alpha,
                                           cudnnFilterDescriptor_t w_shape, const void *w, CU2PORT_IN(dy),
                                           cudnnConvolutionDescriptor_t convolution,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void *workspace,
                                           size_t workspace_size, const void *beta, CU2PORT_OUT(dx)) {
    IGNORE_ALGORITHM();
    return convolve(handle, convolution, w_shape,
                    (Call){{{"convolve_backward_data", dx_shape}},
                           OPERANDS(REQUIRED(dx), FILTER(w), REQUIRED(dy)),
                           FACTORS(alpha, beta)});
}

cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x),
                                             CU2PORT_IN(dy), cudnnConvolutionDescriptor_t convolution,
                                             cudnnConvolutionBwdFilterAlgo_t algorithm, void *workspace,
                                             size_t workspace_size, const void *beta,
                                             cudnnFilterDescriptor_t dw_shape, void *dw) {
    IGNORE_ALGORITHM();
    Operand filter = FILTER(dw);
    return convolve(handle, convolution, dw_shape,
                    (Call){{{"convolve_backward_filter", filter.shape}},
                           OPERANDS(REQUIRED(x), filter, REQUIRED(dy)),
                           FACTORS(alpha, beta)});
}

cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(dy),
                                           const void *beta, CU2PORT_OUT(db)) {
    return cu2port_dnn_submit(handle, cu2port_dnn_broadcasts(db_shape, dy_shape), &source,
                              (Call){{{"convolve_backward_bias", db_shape}},
                                     OPERANDS(REQUIRED(dy), REQUIRED(db)),
                                     FACTORS(alpha, beta)});
}

// There is one algorithm, so nothing is timed: its time is given as -1, as cuDNN's heuristics do.
#define CHECK_CONVOLUTION() check_convolution(handle, x_shape, w_shape, convolution, y_shape, &(Window){0})
#define DEFINE_LISTING(name, Short, ...)                                                                     \
    cudnnStatus_t name(__VA_ARGS__, int capacity, int *count,                                                \
                       cudnnConvolution##Short##AlgoPerf_t *results) {                                       \
        if (capacity < 1 || !count || !results)                                                              \
            return CUDNN_STATUS_BAD_PARAM;                                                                   \
        *count = 1;                                                                                          \
        *results = (cudnnConvolution##Short##AlgoPerf_t){                                                    \
            .status = CHECK_CONVOLUTION(), .time = -1, .determinism = CUDNN_DETERMINISTIC};                  \
        return results->status;                                                                              \
    }
#define DEFINE_QUERIES(Way, Short, operands)                                                                 \
    cudnnStatus_t cudnnGetConvolution##Way##AlgorithmMaxCount(cudnnHandle_t handle, int *count) {            \
        return !handle || ANSWER(count, 1) ? CUDNN_STATUS_BAD_PARAM : CUDNN_STATUS_SUCCESS;                  \
    }                                                                                                        \
    cudnnStatus_t cudnnGetConvolution##Way##WorkspaceSize(                                                   \
        operands, cudnnConvolution##Short##Algo_t algorithm, size_t *size) {                                 \
        (void)algorithm;                                                                                     \
        return ANSWER(size, 0) ? CUDNN_STATUS_BAD_PARAM : CHECK_CONVOLUTION();                               \
    }                                                                                                        \
    DEFINE_LISTING(cudnnGetConvolution##Way##Algorithm_v7, Short, operands)                                  \
    DEFINE_LISTING(cudnnFindConvolution##Way##Algorithm, Short, operands)

DEFINE_QUERIES(Forward, Fwd, CU2PORT_FORWARD)
DEFINE_QUERIES(BackwardData, BwdData, CU2PORT_BACKWARD_DATA)
DEFINE_QUERIES(BackwardFilter, BwdFilter, CU2PORT_BACKWARD_FILTER)

#define DEFINE_SEARCH(Way, Short, operands, first, second, result)                                           \
    cudnnStatus_t cudnnFindConvolution##Way##AlgorithmEx(operands##_ARRAYS, int capacity, int *count,        \
                                                         cudnnConvolution##Short##AlgoPerf_t *results,       \
                                                         void *workspace, size_t workspace_size) {           \
        (void)x, (void)w, (void)y, (void)workspace, (void)workspace_size;                                    \
        return cudnnFindConvolution##Way##Algorithm(handle, first, second, convolution, result, capacity,    \
                                                    count, results);                                         \
    }

DEFINE_SEARCH(Forward, Fwd, CU2PORT_FORWARD, x_shape, w_shape, y_shape)
DEFINE_SEARCH(BackwardData, BwdData, CU2PORT_BACKWARD_DATA, w_shape, y_shape, x_shape)
DEFINE_SEARCH(BackwardFilter, BwdFilter, CU2PORT_BACKWARD_FILTER, x_shape, y_shape, w_shape)

static Shape pooling_result(cudnnPoolingDescriptor_t pooling, const Shape *x) {
    return pooling ? result_of(&pooling->window, x) : (Shape){0};
}

cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_shape, int rank, int sizes[]) {
    return answer_sizes(pooling_result(pooling, x_shape), rank, sizes);
}

cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_shape, int *n, int *c, int *h,
                                                int *w) {
    return answer_four(pooling_result(pooling, x_shape), n, c, h, w);
}

// Frameworks round the result's size up as well as down, so its space is not checked.
static bool can_pool(cudnnPoolingDescriptor_t pooling, const Shape *x, const Shape *y) {
    return pooling && is_set(x) && is_set(y) && x->rank == pooling->window.rank + SPACE &&
           y->rank == x->rank && y->sizes[BATCH] == x->sizes[BATCH] && y->sizes[CHANNEL] == x->sizes[CHANNEL];
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling, const void *alpha,
                                  CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y)) {
    if (!can_pool(pooling, x_shape, y_shape))
        return CUDNN_STATUS_BAD_PARAM;
    return cu2port_dnn_submit(handle, true, &source,
                              (Call){{{"pool", y_shape}},
                                     OPERANDS(REQUIRED(x), REQUIRED(y)),
                                     FACTORS(alpha, beta),
                                     .settings = pooling->window.settings});
}

// An average needs neither x nor y, and a maximum is found again in x.
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling, const void *alpha,
                                   CU2PORT_IN(y), CU2PORT_IN(dy), CU2PORT_IN(x), const void *beta,
                                   CU2PORT_OUT(dx)) {
    (void)y_shape, (void)y;
    if (!can_pool(pooling, dx_shape, dy_shape))
        return CUDNN_STATUS_BAD_PARAM;
    Operand input = REQUIRED(x);
    if (pooling->window.settings.mode != POOL_MAXIMUM)
        input = (Operand){dx_shape, NULL, OPERAND_OPTIONAL};
    return cu2port_dnn_submit(handle, cu2port_dnn_same_sizes(input.shape, dx_shape), &source,
                              (Call){{{"pool_backward", dx_shape}},
                                     OPERANDS(REQUIRED(dx), REQUIRED(dy), input),
                                     FACTORS(alpha, beta),
                                     .settings = pooling->window.settings});
}
