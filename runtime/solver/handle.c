// Handles, the options of the Jacobi methods, and the sizes of workspaces.
#include <stdlib.h>

#include "stage.h"

static cusolverStatus_t answer(bool is_valid) {
    return is_valid ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    if (!handle)
        return CUSOLVER_STATUS_INVALID_VALUE;
    *handle = cu2port_job_can_start() ? cu2port_new(sizeof **handle) : NULL;
    return *handle ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    cusolverStatus_t status = handle ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;
    free(handle);
    return status;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
    if (!handle)
        return CUSOLVER_STATUS_NOT_INITIALIZED;
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream) {
    return handle ? answer(!ANSWER(stream, handle->stream)) : CUSOLVER_STATUS_NOT_INITIALIZED;
}

// LAPACK's methods take the place of Jacobi's. They sort, make no sweeps, and leave nothing off the diagonal.
#define DEFINE_JACOBI(Name, name)                                                                            \
    cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *options) {                                   \
        return answer(!ANSWER(options, cu2port_new(1)));                                                     \
    }                                                                                                        \
    cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t options) {                                   \
        free(options);                                                                                       \
        return CUSOLVER_STATUS_SUCCESS;                                                                      \
    }                                                                                                        \
    cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t options, double tolerance) {               \
        (void)tolerance;                                                                                     \
        return answer(options);                                                                              \
    }                                                                                                        \
    cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t options, int sweeps) {                     \
        (void)sweeps;                                                                                        \
        return answer(options);                                                                              \
    }                                                                                                        \
    cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t options, int sorts) {                        \
        (void)sorts;                                                                                         \
        return answer(options);                                                                              \
    }                                                                                                        \
    cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t options,         \
                                                    double *residual) {                                      \
        return answer(handle && options && !ANSWER(residual, 0));                                            \
    }                                                                                                        \
    cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t options,           \
                                                  int *sweeps) {                                             \
        return answer(handle && options && !ANSWER(sweeps, 0));                                              \
    }

DEFINE_JACOBI(Syevj, syevj)
DEFINE_JACOBI(Gesvdj, gesvdj)

// The work is done on the host. One element is asked for, since programs treat a size of zero as a failure.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#undef CU2PORT_SOLVER_SIZE
#define CU2PORT_SOLVER_SIZE(name, ...)                                                                       \
    cusolverStatus_t cusolverDn##name##_bufferSize(cusolverDnHandle_t handle, __VA_ARGS__) {                 \
        return handle ? answer(!ANSWER(size, 1)) : CUSOLVER_STATUS_NOT_INITIALIZED;                          \
    }

CU2PORT_SOLVER_TYPES(CU2PORT_SOLVER_SIZES) // NOLINT(misc-unused-parameters)
