// Softmax, and local response and batch normalization, forward and backward.
#include "dnn.h"

static const char kernels[] =
#include "tensor.cl"

#include "normalization.cl"
    ;
static const Source source = {"cuDNN's normalization", tensor_declarations, kernels};

// Dense, with size one on the axes from `first` to before `end`. Its rank is 0 if the shape is not set.
static Shape collapsed(const Shape *shape, int first, int end) {
    Shape result = {0};
    if (!is_set(shape))
        return result;
    int sizes[AXES];
    for (int i = 0; i < shape->rank; i++)
        sizes[i] = i >= first && i < end ? 1 : shape->sizes[i];
    cudnnSetTensorNdDescriptorEx(&result, CUDNN_TENSOR_NCHW,
                                 shape->type == CUDNN_DATA_DOUBLE ? shape->type : CUDNN_DATA_FLOAT,
                                 shape->rank, sizes);
    return result;
}

static Shape softmax_groups(const Shape *shape, cudnnSoftmaxAlgorithm_t algorithm, cudnnSoftmaxMode_t mode) {
    bool is_valid = (unsigned)algorithm <= CUDNN_SOFTMAX_LOG && (unsigned)mode <= CUDNN_SOFTMAX_MODE_CHANNEL;
    return collapsed(is_valid ? shape : NULL, CHANNEL, mode == CUDNN_SOFTMAX_MODE_CHANNEL ? SPACE : AXES);
}

cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                  cudnnSoftmaxMode_t mode, const void *alpha, CU2PORT_IN(x), const void *beta,
                                  CU2PORT_OUT(y)) {
    Shape groups = softmax_groups(x_shape, algorithm, mode);
    return cu2port_dnn_submit(handle, is_set(&groups) && cu2port_dnn_same_sizes(x_shape, y_shape), &source,
                              (Call){{{"softmax", &groups}},
                                     OPERANDS(REQUIRED(x), REQUIRED(y), {&groups, NULL, OPERAND_OPTIONAL}),
                                     FACTORS(alpha, beta),
                                     .settings.mode = algorithm == CUDNN_SOFTMAX_LOG});
}

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                   cudnnSoftmaxMode_t mode, const void *alpha, CU2PORT_IN(y), CU2PORT_IN(dy),
                                   const void *beta, CU2PORT_OUT(dx)) {
    Shape groups = softmax_groups(y_shape, algorithm, mode);
    bool is_valid = is_set(&groups) && cu2port_dnn_same_sizes(y_shape, dy_shape) &&
                    cu2port_dnn_same_sizes(y_shape, dx_shape);
    return cu2port_dnn_submit(
        handle, is_valid, &source,
        (Call){{{"softmax_backward", &groups}},
               OPERANDS(REQUIRED(y), REQUIRED(dy), REQUIRED(dx), {&groups, NULL, OPERAND_OPTIONAL}),
               FACTORS(alpha, beta),
               .settings.mode = algorithm == CUDNN_SOFTMAX_LOG});
}

static cudnnStatus_t submit_response(cudnnHandle_t handle, cudnnLRNDescriptor_t response, bool is_valid,
                                     Call call) {
    if (!response)
        return CUDNN_STATUS_BAD_PARAM;
    call.settings.sizes[0] = (int32_t)response->width;
    call.numbers[0] = response->alpha / response->width;
    call.numbers[1] = response->beta;
    call.numbers[2] = response->k;
    return cu2port_dnn_submit(handle, is_valid, &source, call);
}

cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t response,
                                          cudnnLRNMode_t mode, const void *alpha, CU2PORT_IN(x),
                                          const void *beta, CU2PORT_OUT(y)) {
    if (x && x == y) // a channel's neighbours would be gone
        return CUDNN_STATUS_NOT_SUPPORTED;
    return submit_response(
        handle, response, mode == CUDNN_LRN_CROSS_CHANNEL_DIM1 && cu2port_dnn_same_sizes(x_shape, y_shape),
        (Call){{{"respond", y_shape}}, OPERANDS(REQUIRED(x), REQUIRED(y)), FACTORS(alpha, beta)});
}

// It finds y again from x.
cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t response,
                                           cudnnLRNMode_t mode, const void *alpha, CU2PORT_IN(y),
                                           CU2PORT_IN(dy), CU2PORT_IN(x), const void *beta, CU2PORT_OUT(dx)) {
    (void)y_shape, (void)y;
    if (dx && (dx == x || dx == dy))
        return CUDNN_STATUS_NOT_SUPPORTED;
    return submit_response(handle, response,
                           mode == CUDNN_LRN_CROSS_CHANNEL_DIM1 &&
                               cu2port_dnn_same_sizes(x_shape, dy_shape) &&
                               cu2port_dnn_same_sizes(x_shape, dx_shape),
                           (Call){{{"respond_backward", dx_shape}},
                                  OPERANDS(REQUIRED(x), REQUIRED(dy), REQUIRED(dx)),
                                  FACTORS(alpha, beta)});
}

static Shape parameters_of(const Shape *x, cudnnBatchNormMode_t mode) {
    Shape shape = collapsed((unsigned)mode <= CUDNN_BATCHNORM_SPATIAL_PERSISTENT ? x : NULL, BATCH, CHANNEL);
    return mode == CUDNN_BATCHNORM_PER_ACTIVATION ? shape : collapsed(&shape, SPACE, AXES);
}

cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t derived, cudnnTensorDescriptor_t x_shape,
                                            cudnnBatchNormMode_t mode) {
    Shape shape = parameters_of(x_shape, mode);
    return !is_set(&shape) || ANSWER(derived, shape) ? CUDNN_STATUS_BAD_PARAM : CUDNN_STATUS_SUCCESS;
}

static bool can_normalize(cudnnBatchNormMode_t mode, const Shape *x, const Shape *y, const Shape *scale,
                          double epsilon) {
    Shape expected = parameters_of(x, mode);
    return cu2port_dnn_same_sizes(x, y) && cu2port_dnn_same_sizes(scale, &expected) &&
           scale->type == expected.type && epsilon >= CUDNN_BN_MIN_EPSILON;
}

#define PARAMETER(address) {scale_shape, address, OPERAND_REQUIRED}
#define OPTIONAL(address) {scale_shape, address, OPERAND_OPTIONAL}
// The program's array, or else one of the call's own.
#define KEPT(address) {address ? scale_shape : &dense, address, address ? OPERAND_REQUIRED : OPERAND_SCRATCH}

cudnnStatus_t cudnnBatchNormalizationForwardInference(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                      const void *alpha, const void *beta, CU2PORT_IN(x),
                                                      CU2PORT_OUT(y), CU2PORT_IN(scale), const void *bias,
                                                      const void *mean, const void *variance,
                                                      double epsilon) {
    return cu2port_dnn_submit(
        handle, can_normalize(mode, x_shape, y_shape, scale_shape, epsilon), &source,
        (Call){{{"normalize_batch", y_shape}},
               OPERANDS(REQUIRED(x), REQUIRED(y), REQUIRED(scale), PARAMETER(bias), PARAMETER(mean),
                        PARAMETER(variance), OPTIONAL(NULL), OPTIONAL(NULL)),
               FACTORS(alpha, beta),
               {epsilon},
               .settings.mode = true});
}

cudnnStatus_t cudnnBatchNormalizationForwardTraining(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                     const void *alpha, const void *beta, CU2PORT_IN(x),
                                                     CU2PORT_OUT(y), CU2PORT_IN(scale), const void *bias,
                                                     double momentum, void *running_mean,
                                                     void *running_variance, double epsilon, void *saved_mean,
                                                     void *saved_inverse_deviation) {
    Shape dense = parameters_of(x_shape, mode);
    bool is_valid = can_normalize(mode, x_shape, y_shape, scale_shape, epsilon) &&
                    !running_mean == !running_variance && !saved_mean == !saved_inverse_deviation;
    return cu2port_dnn_submit(
        handle, is_valid, &source,
        (Call){{{"measure_batch", scale_shape}, {"normalize_batch", y_shape}},
               OPERANDS(REQUIRED(x), REQUIRED(y), REQUIRED(scale), PARAMETER(bias), KEPT(saved_mean),
                        KEPT(saved_inverse_deviation), OPTIONAL(running_mean), OPTIONAL(running_variance)),
               FACTORS(alpha, beta),
               {epsilon, momentum}});
}

cudnnStatus_t cudnnBatchNormalizationBackward(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                              const void *alpha, const void *beta,
                                              const void *parameter_alpha, const void *parameter_beta,
                                              CU2PORT_IN(x), CU2PORT_IN(dy), CU2PORT_OUT(dx),
                                              CU2PORT_IN(scale), void *dscale, void *dbias, double epsilon,
                                              const void *saved_mean, const void *saved_inverse_deviation) {
    Shape dense = parameters_of(x_shape, mode);
    Operand scratch = {&dense, NULL, OPERAND_SCRATCH};
    bool is_valid = can_normalize(mode, x_shape, dx_shape, scale_shape, epsilon) &&
                    cu2port_dnn_same_sizes(x_shape, dy_shape) && !saved_mean == !saved_inverse_deviation;
    return cu2port_dnn_submit(
        handle, is_valid, &source,
        (Call){{{"measure_gradient", scale_shape}, {"normalize_backward", dx_shape}},
               OPERANDS(REQUIRED(x), REQUIRED(dy), REQUIRED(dx), REQUIRED(scale), PARAMETER(dscale),
                        PARAMETER(dbias), KEPT(saved_mean), KEPT(saved_inverse_deviation), scratch, scratch),
               FACTORS(alpha, beta, parameter_alpha, parameter_beta),
               {epsilon},
               .settings.mode = !saved_mean});
}
