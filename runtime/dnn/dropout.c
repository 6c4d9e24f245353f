// Dropout. The masks have cuDNN's distribution, and come from a generator of our own.
#include "dnn.h"

static const char kernels[] =
#include "tensor.cl"

#include "dropout.cl"
    ;
static const Source source = {"cuDNN's dropout", tensor_declarations, kernels};

cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t *size) {
    return WHEN(handle && size, *size = sizeof(uint64_t));
}

cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t x_shape, size_t *size) {
    return WHEN(is_set(x_shape) && size, *size = (size_t)cu2port_dnn_count(x_shape));
}

// With no state, it changes only the rate.
cudnnStatus_t cudnnRestoreDropoutDescriptor(CU2PORT_DROPOUT) {
    (void)seed;
    if (!dropout || !handle || !(rate >= 0 && rate <= 1) || (state && state_size < sizeof(uint64_t)))
        return CUDNN_STATUS_BAD_PARAM;
    *dropout = (struct cudnnDropoutStruct){rate, state ? state : dropout->state};
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetDropoutDescriptor(CU2PORT_DROPOUT) {
    cudnnStatus_t status = cudnnRestoreDropoutDescriptor(dropout, handle, rate, state, state_size, seed);
    if (status || !state)
        return status;
    bool fails = cudaMemcpyAsync(state, &seed, sizeof seed, cudaMemcpyDefault, handle->stream) ||
                 cudaStreamSynchronize(handle->stream);
    return fails ? CUDNN_STATUS_EXECUTION_FAILED : CUDNN_STATUS_SUCCESS;
}

static cudnnStatus_t drop(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout, CU2PORT_IN(x),
                          CU2PORT_OUT(y), void *mask, size_t mask_size, bool draws) {
    static const Shape single = {.rank = AXES, .sizes = {1, 1, 1, 1, 1}};
    if (!dropout || !cu2port_dnn_same_sizes(x_shape, y_shape) ||
        mask_size < (size_t)cu2port_dnn_count(x_shape))
        return CUDNN_STATUS_BAD_PARAM;
    Operand state = {x_shape, draws ? dropout->state : NULL, draws ? OPERAND_REQUIRED : OPERAND_OPTIONAL};
    return cu2port_dnn_submit(
        handle, true, &source,
        (Call){{{"drop", y_shape}, {draws ? "change_key" : NULL, &single}},
               OPERANDS(REQUIRED(x), REQUIRED(y), {x_shape, mask, OPERAND_REQUIRED}, state),
               .numbers = {dropout->rate}});
}

cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout, CU2PORT_IN(x),
                                  CU2PORT_OUT(y), void *mask, size_t mask_size) {
    return drop(handle, dropout, x_shape, x, y_shape, y, mask, mask_size, true);
}

cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout, CU2PORT_IN(dy),
                                   CU2PORT_OUT(dx), void *mask, size_t mask_size) {
    return drop(handle, dropout, dy_shape, dy, dx_shape, dx, mask, mask_size, false);
}
