// Handles, their modes, status names, and the copies between host and device.
#include <stdlib.h>

#include "call.h"

#define WITH_HANDLE(is_valid, action)                                                                        \
    (!handle      ? CUBLAS_STATUS_NOT_INITIALIZED                                                            \
     : (is_valid) ? ((action), CUBLAS_STATUS_SUCCESS)                                                        \
                  : CUBLAS_STATUS_INVALID_VALUE)

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    if (!handle)
        return CUBLAS_STATUS_INVALID_VALUE;
    *handle = cu2port_job_can_start() ? cu2port_new(sizeof **handle) : NULL;
    return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    return WITH_HANDLE(true, free(handle));
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
    (void)handle;
    return cu2port_blas_status(ANSWER(version, CUBLAS_VERSION));
}

cublasStatus_t cublasGetProperty(libraryPropertyType property, int *value) {
    const int parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
    return cu2port_blas_status((size_t)property < COUNT_OF(parts) ? ANSWER(value, parts[property])
                                                                  : cudaErrorInvalidValue);
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
    return WITH_HANDLE(true, handle->stream = stream);
}

cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream) {
    return WITH_HANDLE(stream, *stream = handle->stream);
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
    return WITH_HANDLE((unsigned)mode <= CUBLAS_POINTER_MODE_DEVICE, handle->pointer_mode = mode);
}

cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode) {
    return WITH_HANDLE(mode, *mode = handle->pointer_mode);
}

// Calls take the scratch memory that they need.
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t size) {
    return WITH_HANDLE((uintptr_t)workspace % 256 == 0, (void)size);
}

// A mode only permits less precision or a varying order of sums, and neither is ever used.
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    unsigned base = mode & ~(unsigned)CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    return WITH_HANDLE(base <= CUBLAS_TF32_TENSOR_OP_MATH, handle->math_mode = mode);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode) {
    return WITH_HANDLE(mode, *mode = handle->math_mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
    return WITH_HANDLE((unsigned)mode <= CUBLAS_ATOMICS_ALLOWED, handle->atomics_mode = mode);
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode) {
    return WITH_HANDLE(mode, *mode = handle->atomics_mode);
}

#define STATUS(name, text) [CUBLAS_STATUS_##name] = {"CUBLAS_STATUS_" #name, text}
static const char *const statuses[][2] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library is not initialized"),
    STATUS(ALLOC_FAILED, "memory could not be allocated"),
    STATUS(INVALID_VALUE, "an argument is invalid"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    STATUS(MAPPING_ERROR, "device memory could not be reached"),
    STATUS(EXECUTION_FAILED, "the work failed on the device"),
    STATUS(INTERNAL_ERROR, "an internal operation failed"),
    STATUS(NOT_SUPPORTED, "this is not supported"),
    STATUS(LICENSE_ERROR, "the licence check failed"),
};

static const char *status_text(cublasStatus_t status, int column) {
    return (size_t)status < COUNT_OF(statuses) && statuses[status][0] ? statuses[status][column]
                                                                      : "<unknown>";
}

const char *cublasGetStatusName(cublasStatus_t status) {
    return status_text(status, 0);
}

const char *cublasGetStatusString(cublasStatus_t status) {
    return status_text(status, 1);
}

bool cu2port_blas_choose_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b, cudaDataType c,
                               cudaDataType *factor_type) {
    bool is_complex = cu2port_type_is_complex(c);
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        *factor_type = CUDA_R_16F;
        return a == CUDA_R_16F && b == a && c == a;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        *factor_type = CUDA_R_32I;
        return a == CUDA_R_8I && b == a && c == CUDA_R_32I;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
        *factor_type = is_complex ? CUDA_C_64F : CUDA_R_64F;
        return a == *factor_type && b == a && c == a;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
        *factor_type = is_complex ? CUDA_C_32F : CUDA_R_32F;
        return cu2port_type_widened(a) == *factor_type && b == a &&
               (c == *factor_type || (c == a && cu2port_type_size(cu2port_type_of_part(c)) == 2));
    }
    return false;
}

// A copy of `height` runs of `width` elements.
typedef struct {
    int width, height, size;
    const void *from;
    int from_pitch;
    void *to;
    int to_pitch;
} Transfer;

static cublasStatus_t transfer(Transfer t, const cudaStream_t *stream) {
    if (t.width < 0 || t.height < 0 || t.size <= 0 || t.from_pitch <= 0 || t.to_pitch <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t width = (size_t)t.width * t.size;
    size_t height = (size_t)t.height;
    size_t from_pitch = (size_t)t.from_pitch * t.size;
    size_t to_pitch = (size_t)t.to_pitch * t.size;
    if (from_pitch == width && to_pitch == width) {
        from_pitch = to_pitch = width *= height;
        height = 1;
    }
    cudaError_t error =
        stream
            ? cudaMemcpy2DAsync(t.to, to_pitch, t.from, from_pitch, width, height, cudaMemcpyDefault, *stream)
            : cudaMemcpy2D(t.to, to_pitch, t.from, from_pitch, width, height, cudaMemcpyDefault);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

#define DEFINE_TRANSFERS(Way)                                                                                \
    cublasStatus_t cublas##Way##Vector(int n, int size, const void *x, int incx, void *y, int incy) {        \
        return transfer((Transfer){1, n, size, x, incx, y, incy}, NULL);                                     \
    }                                                                                                        \
    cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void *x, int incx, void *y, int incy,     \
                                            cudaStream_t stream) {                                           \
        return transfer((Transfer){1, n, size, x, incx, y, incy}, &stream);                                  \
    }                                                                                                        \
    cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void *a, int lda, void *b,     \
                                       int ldb) {                                                            \
        return transfer((Transfer){rows, columns, size, a, lda, b, ldb}, NULL);                              \
    }                                                                                                        \
    cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void *a, int lda,         \
                                            void *b, int ldb, cudaStream_t stream) {                         \
        return transfer((Transfer){rows, columns, size, a, lda, b, ldb}, &stream);                           \
    }

DEFINE_TRANSFERS(Set)
DEFINE_TRANSFERS(Get)
