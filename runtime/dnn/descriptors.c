// Makes, sets and reads cuDNN's descriptors.
#include <stdlib.h>

#include "dnn.h"

#define DEFINE_DESCRIPTOR(Name, ...)                                                                         \
    cudnnStatus_t cudnnCreate##Name##Descriptor(cudnn##Name##Descriptor_t *descriptor) {                     \
        struct cudnn##Name##Struct initial = {__VA_ARGS__};                                                  \
        return WHEN(descriptor, *descriptor = cu2port_duplicate(&initial, sizeof initial));                  \
    }                                                                                                        \
    cudnnStatus_t cudnnDestroy##Name##Descriptor(cudnn##Name##Descriptor_t descriptor) {                     \
        return WHEN(true, free(descriptor));                                                                 \
    }

DEFINE_DESCRIPTOR(Tensor, .rank = 0)
DEFINE_DESCRIPTOR(Filter, .shape.rank = 0)
DEFINE_DESCRIPTOR(Convolution, .window.settings.groups = 1)
DEFINE_DESCRIPTOR(Pooling, .window.rank = 0)
DEFINE_DESCRIPTOR(Activation, .swish_beta = 1)
DEFINE_DESCRIPTOR(OpTensor, .settings.mode = ADD)
DEFINE_DESCRIPTOR(ReduceTensor, .settings.mode = SUM)
DEFINE_DESCRIPTOR(LRN, 5, 1e-4, 0.75, 2)
DEFINE_DESCRIPTOR(Dropout, .rate = 0)

// 0 for a type that is not supported.
static size_t size_of(cudnnDataType_t type) {
    if (type == CUDNN_DATA_HALF || type == CUDNN_DATA_BFLOAT16)
        return 2;
    return type == CUDNN_DATA_FLOAT ? sizeof(float) : type == CUDNN_DATA_DOUBLE ? sizeof(double) : 0;
}

static double span_of(const Shape *shape) {
    double span = 1;
    for (int i = 0; i < shape->rank; i++)
        span += (shape->sizes[i] - 1.0) * shape->steps[i];
    return span;
}

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type, int rank,
                                         const int sizes[], const int steps[]) {
    if (!tensor || !sizes || !steps)
        return CUDNN_STATUS_BAD_PARAM;
    if (rank <= SPACE || rank > AXES || size_of(type) == 0)
        return CUDNN_STATUS_NOT_SUPPORTED;
    Shape shape = {rank, .type = type};
    for (int i = 0; i < rank; i++) {
        if (sizes[i] <= 0 || steps[i] <= 0)
            return CUDNN_STATUS_BAD_PARAM;
        shape.sizes[i] = sizes[i];
        shape.steps[i] = steps[i];
    }
    return span_of(&shape) > INT32_MAX ? CUDNN_STATUS_NOT_SUPPORTED : WHEN(true, *tensor = shape);
}

cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                           cudnnDataType_t type, int rank, const int sizes[]) {
    if (!sizes)
        return CUDNN_STATUS_BAD_PARAM;
    if (rank <= SPACE || rank > AXES || (unsigned)format > CUDNN_TENSOR_NHWC)
        return CUDNN_STATUS_NOT_SUPPORTED;
    int steps[AXES];
    int step = 1;
    for (int place = rank - 1; place >= 0; place--) {
        int axis = format == CUDNN_TENSOR_NCHW || place == BATCH ? place
                   : place == rank - 1                           ? CHANNEL
                                                                 : place + 1;
        steps[axis] = step;
        if (__builtin_mul_overflow(step, sizes[axis], &step))
            return CUDNN_STATUS_NOT_SUPPORTED;
    }
    return cudnnSetTensorNdDescriptor(tensor, type, rank, sizes, steps);
}

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w) {
    return cudnnSetTensorNdDescriptorEx(tensor, format, type, 4, (int[]){n, c, h, w});
}

cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnDataType_t type, int n, int c,
                                           int h, int w, int n_step, int c_step, int h_step, int w_step) {
    return cudnnSetTensorNdDescriptor(tensor, type, 4, (int[]){n, c, h, w},
                                      (int[]){n_step, c_step, h_step, w_step});
}

cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, int capacity, cudnnDataType_t *type,
                                         int *rank, int sizes[], int steps[]) {
    if (!is_set(tensor) || !type || !rank || !sizes || !steps)
        return CUDNN_STATUS_BAD_PARAM;
    *type = tensor->type;
    *rank = tensor->rank;
    for (int i = 0; i < capacity && i < tensor->rank; i++) {
        sizes[i] = tensor->sizes[i];
        steps[i] = tensor->steps[i];
    }
    return CUDNN_STATUS_SUCCESS;
}

bool cu2port_dnn_answer_four(const int values[4], int *n, int *c, int *h, int *w) {
    return !ANSWER(n, values[0]) && !ANSWER(c, values[1]) && !ANSWER(h, values[2]) && !ANSWER(w, values[3]);
}

cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t *type, int *n,
                                         int *c, int *h, int *w, int *n_step, int *c_step, int *h_step,
                                         int *w_step) {
    return WHEN(tensor && tensor->rank == 4 && type && cu2port_dnn_answer_four(tensor->sizes, n, c, h, w) &&
                    cu2port_dnn_answer_four(tensor->steps, n_step, c_step, h_step, w_step),
                *type = tensor->type);
}

cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t tensor, size_t *size) {
    return WHEN(is_set(tensor) && size, *size = (size_t)span_of(tensor) * size_of(tensor->type));
}

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank, const int sizes[]) {
    if (!filter)
        return CUDNN_STATUS_BAD_PARAM;
    filter->format = format;
    return cudnnSetTensorNdDescriptorEx(&filter->shape, format, type, rank, sizes);
}

cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w) {
    return cudnnSetFilterNdDescriptor(filter, type, format, 4, (int[]){k, c, h, w});
}

cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *k, int *c, int *h, int *w) {
    return WHEN(filter && filter->shape.rank == 4 && type && format &&
                    cu2port_dnn_answer_four(filter->shape.sizes, k, c, h, w),
                (*type = filter->shape.type, *format = filter->format));
}

cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t filter, int capacity, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *rank, int sizes[]) {
    if (!filter || ANSWER(format, filter->format))
        return CUDNN_STATUS_BAD_PARAM;
    return cudnnGetTensorNdDescriptor(&filter->shape, capacity, type, rank, sizes, (int[AXES]){0});
}

cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t filter, size_t *size) {
    return cudnnGetTensorSizeInBytes(filter ? &filter->shape : NULL, size);
}

static cudnnStatus_t set_window(Window *window, int rank, const int *sizes, const int *pads,
                                const int *strides, const int *dilations) {
    if (rank > SPACE_AXES)
        return CUDNN_STATUS_NOT_SUPPORTED;
    if (rank < 1 || !sizes || !pads || !strides || !dilations)
        return CUDNN_STATUS_BAD_PARAM;
    Settings settings = window->settings;
    for (int axis = 0; axis < SPACE_AXES; axis++) {
        int i = axis - (SPACE_AXES - rank);
        if (i >= 0 && (sizes[i] < 1 || pads[i] < 0 || strides[i] < 1 || dilations[i] < 1))
            return CUDNN_STATUS_BAD_PARAM;
        settings.sizes[axis] = i < 0 ? 1 : sizes[i];
        settings.pads[axis] = i < 0 ? 0 : pads[i];
        settings.strides[axis] = i < 0 ? 1 : strides[i];
        settings.dilations[axis] = i < 0 ? 1 : dilations[i];
    }
    return WHEN(true, *window = ((Window){rank, settings}));
}

static const int ones[SPACE_AXES] = {1, 1, 1};

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int rank,
                                              const int pads[], const int strides[], const int dilations[],
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type) {
    if (!convolution || (unsigned)mode > CUDNN_CROSS_CORRELATION)
        return CUDNN_STATUS_BAD_PARAM;
    if (size_of(type) == 0)
        return CUDNN_STATUS_NOT_SUPPORTED;
    convolution->window.settings.is_flipped = mode == CUDNN_CONVOLUTION;
    convolution->wants_doubles = type == CUDNN_DATA_DOUBLE;
    return set_window(&convolution->window, rank, ones, pads, strides, dilations);
}

cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution, int h_pad, int w_pad,
                                              int h_stride, int w_stride, int h_dilation, int w_dilation,
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type) {
    return cudnnSetConvolutionNdDescriptor(convolution, 2, (int[]){h_pad, w_pad}, (int[]){h_stride, w_stride},
                                           (int[]){h_dilation, w_dilation}, mode, type);
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int count) {
    return WHEN(convolution && count > 0, convolution->window.settings.groups = count);
}

// A math type only permits less precision.
cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution, cudnnMathType_t math) {
    return convolution && (unsigned)math <= CUDNN_FMA_MATH ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_BAD_PARAM;
}

cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int sizes[],
                                          const int pads[], const int strides[]) {
    if (!pooling || (unsigned)mode > CUDNN_POOLING_MAX_DETERMINISTIC)
        return CUDNN_STATUS_BAD_PARAM;
    pooling->window.settings.mode = mode == CUDNN_POOLING_MAX_DETERMINISTIC ? CUDNN_POOLING_MAX : mode;
    pooling->window.settings.keeps_nans = nans;
    return set_window(&pooling->window, rank, sizes, pads, strides, ones);
}

cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int h, int w, int h_pad, int w_pad,
                                          int h_stride, int w_stride) {
    return cudnnSetPoolingNdDescriptor(pooling, mode, nans, 2, (int[]){h, w}, (int[]){h_pad, w_pad},
                                       (int[]){h_stride, w_stride});
}

cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation, cudnnActivationMode_t mode,
                                           cudnnNanPropagation_t nans, double coefficient) {
    return WHEN(activation && (unsigned)mode <= CUDNN_ACTIVATION_SWISH,
                (activation->settings = (Settings){.mode = mode, .keeps_nans = nans},
                 activation->coefficient = coefficient));
}

cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation, double beta) {
    return WHEN(activation, activation->swish_beta = beta);
}

cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t operation, cudnnOpTensorOp_t mode,
                                         cudnnDataType_t type, cudnnNanPropagation_t nans) {
    return WHEN(operation && (unsigned)mode <= CUDNN_OP_TENSOR_NOT && size_of(type) > 0,
                operation->settings = ((Settings){.mode = mode, .keeps_nans = nans}));
}

cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction,
                                             cudnnReduceTensorOp_t mode, cudnnDataType_t type,
                                             cudnnNanPropagation_t nans, cudnnReduceTensorIndices_t indices,
                                             cudnnIndicesType_t index_type) {
    if (indices && index_type != CUDNN_32BIT_INDICES)
        return CUDNN_STATUS_NOT_SUPPORTED;
    bool chooses = mode >= CUDNN_REDUCE_TENSOR_MIN && mode <= CUDNN_REDUCE_TENSOR_AMAX;
    return WHEN(reduction && (unsigned)mode <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS && size_of(type) > 0,
                (reduction->settings = (Settings){.mode = mode, .keeps_nans = nans},
                 reduction->gives_indices = indices && chooses));
}

cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t response, unsigned width, double alpha, double beta,
                                    double k) {
    return WHEN(response && width >= CUDNN_LRN_MIN_N && width <= CUDNN_LRN_MAX_N &&
                    beta >= CUDNN_LRN_MIN_BETA && k >= CUDNN_LRN_MIN_K,
                *response = ((struct cudnnLRNStruct){width, alpha, beta, k}));
}
