// Handles, and the way of a call to its stream.
#include <stdlib.h>

#include "dnn.h"

typedef struct {
    const Source *source;
    Call call; // its shapes are not followed: the descriptors may be gone
    Tensor tensors[MAX_OPERANDS];
    int64_t counts[2];
    Scalar scalars[MAX_FACTORS + NUMBER_COUNT];
} Packed;

size_t cudnnGetVersion(void) {
    return CUDNN_VERSION;
}

cudnnStatus_t cudnnGetProperty(libraryPropertyType property, int *value) {
    const int parts[] = {CUDNN_MAJOR, CUDNN_MINOR, CUDNN_PATCHLEVEL};
    return WHEN((size_t)property < COUNT_OF(parts) && value, *value = parts[property]);
}

size_t cudnnGetCudartVersion(void) {
    return CUDART_VERSION;
}

#define NAME(status)                                                                                         \
    case CUDNN_STATUS_##status:                                                                              \
        return "CUDNN_STATUS_" #status

const char *cudnnGetErrorString(cudnnStatus_t status) {
    switch (status) {
        NAME(SUCCESS);
        NAME(NOT_INITIALIZED);
        NAME(LICENSE_ERROR);
        NAME(BAD_PARAM);
        NAME(INVALID_VALUE);
        NAME(NOT_SUPPORTED);
        NAME(ARCH_MISMATCH);
        NAME(INTERNAL_ERROR);
        NAME(ALLOC_FAILED);
        NAME(MAPPING_ERROR);
        NAME(EXECUTION_FAILED);
    }
    return "CUDNN_UNKNOWN_STATUS";
}

static cudnnStatus_t status_of(cudaError_t error) {
    if (error == cudaErrorInvalidValue)
        return CUDNN_STATUS_BAD_PARAM;
    if (error == cudaErrorMemoryAllocation)
        return CUDNN_STATUS_ALLOC_FAILED;
    return error ? CUDNN_STATUS_EXECUTION_FAILED : CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnCreate(cudnnHandle_t *handle) {
    return cu2port_job_can_start() ? status_of(ANSWER(handle, cu2port_new(sizeof **handle)))
                                   : CUDNN_STATUS_NOT_INITIALIZED;
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle) {
    free(handle);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
    return status_of(ANSWER(handle, (struct cudnnContext){stream}));
}

cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t *stream) {
    return handle ? status_of(ANSWER(stream, handle->stream)) : CUDNN_STATUS_BAD_PARAM;
}

static Tensor tensor_of(const Shape *shape) {
    static const cudaDataType types[] = {[CUDNN_DATA_FLOAT] = CUDA_R_32F,
                                         [CUDNN_DATA_DOUBLE] = CUDA_R_64F,
                                         [CUDNN_DATA_HALF] = CUDA_R_16F,
                                         [CUDNN_DATA_BFLOAT16] = CUDA_R_16BF};
    Tensor tensor = {{1, 1, 1, 1, 1}, {0}, types[shape->type]};
    for (int i = 0; i < shape->rank; i++) {
        int axis = i < SPACE ? i : i + AXES - shape->rank;
        tensor.sizes[axis] = shape->sizes[i];
        tensor.steps[axis] = shape->sizes[i] > 1 ? shape->steps[i] : 0;
    }
    return tensor;
}

static int64_t count_of(Tensor tensor) {
    int64_t count = 1;
    for (int axis = 0; axis < AXES; axis++)
        count *= tensor.sizes[axis];
    return count;
}

int64_t cu2port_dnn_count(const Shape *shape) {
    return count_of(tensor_of(shape));
}

static void run(Job *job, const void *data) {
    const Packed *packed = data;
    const Call *call = &packed->call;
    View views[MAX_OPERANDS];
    Argument arguments[3 * MAX_OPERANDS + 1 + COUNT_OF(packed->scalars)];
    Argument *next = arguments;
    for (int i = 0; i < call->operand_count; i++) {
        const Tensor *tensor = &packed->tensors[i];
        views[i] = call->operands[i].kind == OPERAND_SCRATCH
                       ? cu2port_job_scratch(job, (size_t)count_of(*tensor) * cu2port_type_size(tensor->type))
                       : cu2port_job_view_or_null(job, call->operands[i].address);
        *next++ = (Argument){(const void *)&views[i].buffer, sizeof(cl_mem)};
        *next++ = (Argument)PASS(views[i].offset);
        *next++ = (Argument)PASS(*tensor);
    }
    *next++ = (Argument)PASS(call->settings);
    for (size_t i = 0; i < COUNT_OF(packed->scalars); i++)
        *next++ = (Argument)PASS_SCALAR(packed->scalars[i]);
    for (size_t i = 0; i < COUNT_OF(call->steps) && call->steps[i].kernel; i++)
        cu2port_job_run(job, packed->source, call->steps[i].kernel, (Range){packed->counts[i], 1, 1},
                        arguments, (size_t)(next - arguments));
}

cudnnStatus_t cu2port_dnn_submit(cudnnHandle_t handle, bool is_valid, const Source *source, Call call) {
    if (!handle || !is_valid)
        return CUDNN_STATUS_BAD_PARAM;
    Packed packed = {source, .call = call};
    cudaDataType type = cu2port_type_widened(tensor_of(call.operands[0].shape).type);
    for (int i = 0; i < call.operand_count; i++) {
        packed.tensors[i] = tensor_of(call.operands[i].shape);
        if (cu2port_type_widened(packed.tensors[i].type) != type ||
            (call.operands[i].kind == OPERAND_REQUIRED && !call.operands[i].address))
            return CUDNN_STATUS_BAD_PARAM;
    }
    for (int i = 0; i < call.factor_count; i++) {
        if (!call.factors[i])
            return CUDNN_STATUS_BAD_PARAM;
        packed.scalars[i] = cu2port_scalar_read(call.factors[i], type);
    }
    for (int i = 0; i < NUMBER_COUNT; i++)
        packed.scalars[MAX_FACTORS + i].real = call.numbers[i];
    for (size_t i = 0; i < COUNT_OF(call.steps) && call.steps[i].kernel; i++)
        packed.counts[i] = cu2port_dnn_count(call.steps[i].over);
    return status_of(cu2port_job_submit(handle->stream, type, run, &packed, sizeof packed));
}

bool cu2port_dnn_broadcasts(const Shape *a, const Shape *b) {
    if (!is_set(a) || !is_set(b) || a->rank != b->rank)
        return false;
    for (int i = 0; i < a->rank; i++)
        if (a->sizes[i] != 1 && a->sizes[i] != b->sizes[i])
            return false;
    return true;
}

bool cu2port_dnn_same_sizes(const Shape *a, const Shape *b) {
    return cu2port_dnn_broadcasts(a, b) && cu2port_dnn_broadcasts(b, a);
}
