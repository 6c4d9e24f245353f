#include "stage.h"

#include <stdlib.h>
#include <string.h>

Stage cu2port_solver_begin(cusolverDnHandle_t handle) {
    Stage stage = {.handle = handle, .checked_for_nans = LAPACKE_get_nancheck()};
    LAPACKE_set_nancheck(0); // a NaN is data, and no bad argument
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (!handle)
        stage.status = CUSOLVER_STATUS_NOT_INITIALIZED;
    else if (cudaStreamIsCapturing(handle->stream, &capture) != cudaSuccess ||
             capture != cudaStreamCaptureStatusNone)
        stage.status = CUSOLVER_STATUS_NOT_SUPPORTED;
    return stage;
}

void cu2port_solver_require(Stage *stage, bool is_valid) {
    if (!is_valid && !stage->status)
        stage->status = CUSOLVER_STATUS_INVALID_VALUE;
}

char cu2port_solver_letter(Stage *stage, const char *letters, unsigned value) {
    cu2port_solver_require(stage, value < strlen(letters) && letters[value] != '-');
    return letters[value < strlen(letters) ? value : 0];
}

static void transfer(Stage *stage, const Staged *array, Access way) {
    size_t width = (size_t)array->rows * array->element_size, pitch = (size_t)array->ld * array->element_size;
    size_t height = (size_t)array->columns;
    if (stage->status || !(array->access & way) || !width || !height)
        return;
    cudaStream_t stream = stage->handle->stream;
    cudaError_t error = way == READ ? cudaMemcpy2DAsync(array->host, width, array->device, pitch, width,
                                                        height, cudaMemcpyDefault, stream)
                                    : cudaMemcpy2DAsync((void *)array->device, pitch, array->host, width,
                                                        width, height, cudaMemcpyDefault, stream);
    if (error || cudaStreamSynchronize(stream))
        stage->status =
            error == cudaErrorInvalidValue ? CUSOLVER_STATUS_INVALID_VALUE : CUSOLVER_STATUS_EXECUTION_FAILED;
}

void *cu2port_solver_stage(Stage *stage, Staged array) {
    cu2port_solver_require(stage, array.rows >= 0 && array.columns >= 0 &&
                                      (!array.access || (array.ld >= leading(array.rows) &&
                                                         (array.device || !array.rows || !array.columns))));
    if (stage->status)
        return NULL;
    array.host = calloc((size_t)leading(array.rows) * (size_t)leading(array.columns), array.element_size);
    if (!array.host)
        stage->status = CUSOLVER_STATUS_ALLOC_FAILED;
    stage->arrays[stage->count++] = array;
    transfer(stage, &array, READ);
    return array.host;
}

cusolverStatus_t cu2port_solver_end(Stage *stage, int info, int *device_info) {
    LAPACKE_set_nancheck(stage->checked_for_nans);
    if (info == LAPACK_WORK_MEMORY_ERROR)
        stage->status = CUSOLVER_STATUS_ALLOC_FAILED;
    cu2port_solver_require(stage, info >= 0);
    for (size_t i = 0; i < stage->count; i++) {
        transfer(stage, &stage->arrays[i], WRITTEN);
        free(stage->arrays[i].host);
    }
    transfer(stage, &(Staged){device_info, sizeof info, 1, 1, 1, device_info ? WRITTEN : 0, &info}, WRITTEN);
    return stage->status;
}
