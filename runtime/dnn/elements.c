// The operations that work element by element, and reductions.
#include "dnn.h"

static const char kernels[] =
#include "tensor.cl"

#include "elements.cl"
    ;
static const Source source = {"cuDNN's element operations", tensor_declarations, kernels};

static const double zero; // and its first bytes are a float's

static cudnnStatus_t fill(cudnnHandle_t handle, CU2PORT_OUT(y), const void *term, const void *factor) {
    return cu2port_dnn_submit(handle, is_set(y_shape), &source,
                              (Call){{{"add", y_shape}},
                                     OPERANDS(REQUIRED(y), {y_shape, NULL, OPERAND_OPTIONAL}),
                                     FACTORS(term, factor)});
}

// Alone of all factors, this value has the tensor's own type.
cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, CU2PORT_OUT(y), const void *value) {
    uint32_t widened = 0;
    if (value && is_set(y_shape) && y_shape->type == CUDNN_DATA_HALF) {
        cu2port_scalar_write(&widened, CUDA_R_32F, cu2port_scalar_read(value, CUDA_R_16F));
        value = &widened;
    } else if (value && is_set(y_shape) && y_shape->type == CUDNN_DATA_BFLOAT16) {
        widened = (uint32_t)*(const uint16_t *)value << 16;
        value = &widened;
    }
    return fill(handle, y_shape, y, value, &zero);
}

cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, CU2PORT_OUT(y), const void *alpha) {
    return fill(handle, y_shape, y, &zero, alpha);
}

cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x), const void *beta,
                             CU2PORT_OUT(y)) {
    return cu2port_dnn_submit(
        handle, cu2port_dnn_broadcasts(x_shape, y_shape), &source,
        (Call){{{"add", y_shape}}, OPERANDS(REQUIRED(y), REQUIRED(x)), FACTORS(alpha, beta)});
}

cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void *alpha, CU2PORT_IN(x), const void *beta,
                                   CU2PORT_OUT(y)) {
    return cu2port_dnn_same_sizes(x_shape, y_shape)
               ? cudnnAddTensor(handle, alpha, x_shape, x, beta, y_shape, y)
               : CUDNN_STATUS_BAD_PARAM;
}

cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t operation, const void *a_alpha,
                            CU2PORT_IN(a), const void *b_alpha, CU2PORT_IN(b), const void *beta,
                            CU2PORT_OUT(y)) {
    if (!operation)
        return CUDNN_STATUS_BAD_PARAM;
    return cu2port_dnn_submit(
        handle, cu2port_dnn_same_sizes(a_shape, y_shape) && cu2port_dnn_broadcasts(b_shape, y_shape), &source,
        (Call){{{"operate", y_shape}},
               OPERANDS(REQUIRED(y), REQUIRED(a), REQUIRED(b)),
               FACTORS(a_alpha, beta, b_alpha),
               .settings = operation->settings});
}

cudnnStatus_t cudnnGetReductionIndicesSize(CU2PORT_REDUCTION, size_t *size) {
    return WHEN(handle && reduction && cu2port_dnn_broadcasts(y_shape, x_shape) && size,
                *size = reduction->gives_indices ? (size_t)cu2port_dnn_count(y_shape) * sizeof(int32_t) : 0);
}

cudnnStatus_t cudnnGetReductionWorkspaceSize(CU2PORT_REDUCTION, size_t *size) {
    return WHEN(handle && reduction && cu2port_dnn_broadcasts(y_shape, x_shape) && size, *size = 0);
}

cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t reduction, void *indices,
                                size_t indices_size, void *workspace, size_t workspace_size,
                                const void *alpha, CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y)) {
    (void)workspace, (void)workspace_size;
    size_t needed = 0;
    if (cudnnGetReductionIndicesSize(handle, reduction, x_shape, y_shape, &needed) || indices_size < needed)
        return CUDNN_STATUS_BAD_PARAM;
    Operand places = {y_shape, needed ? indices : NULL, needed ? OPERAND_REQUIRED : OPERAND_OPTIONAL};
    return cu2port_dnn_submit(handle, true, &source,
                              (Call){{{"reduce", y_shape}},
                                     OPERANDS(REQUIRED(x), REQUIRED(y), places),
                                     FACTORS(alpha, beta),
                                     .settings = reduction->settings});
}

// The identity serves only a fused convolution.
static bool stands_alone(cudnnActivationDescriptor_t activation) {
    return activation && activation->settings.mode != IDENTITY;
}

cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                     const void *alpha, CU2PORT_IN(x), const void *beta, CU2PORT_OUT(y)) {
    if (!stands_alone(activation))
        return CUDNN_STATUS_BAD_PARAM;
    return cu2port_dnn_submit(handle, cu2port_dnn_same_sizes(x_shape, y_shape), &source,
                              (Call){{{"activate", y_shape}},
                                     OPERANDS(REQUIRED(x), REQUIRED(y)),
                                     FACTORS(alpha, beta),
                                     {coefficient_of(activation)},
                                     activation->settings});
}

cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                      const void *alpha, CU2PORT_IN(y), CU2PORT_IN(dy), CU2PORT_IN(x),
                                      const void *beta, CU2PORT_OUT(dx)) {
    if (!stands_alone(activation))
        return CUDNN_STATUS_BAD_PARAM;
    bool is_valid = cu2port_dnn_same_sizes(y_shape, dx_shape) && cu2port_dnn_same_sizes(dy_shape, dx_shape) &&
                    cu2port_dnn_same_sizes(x_shape, dx_shape);
    return cu2port_dnn_submit(handle, is_valid, &source,
                              (Call){{{"activate_backward", dx_shape}},
                                     OPERANDS(REQUIRED(y), REQUIRED(dy), REQUIRED(x), REQUIRED(dx)),
                                     FACTORS(alpha, beta),
                                     {coefficient_of(activation)},
                                     activation->settings});
}
