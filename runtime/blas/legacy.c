// The API without handles. Each thread has a stream and an error, which waits for cublasGetError.
#include "cublas.h"

#include <ctype.h>
#include <string.h>

#include "call.h"

#define CONTEXT (&(struct cublasContext){.stream = this_thread()->blas_stream})

static void note(cublasStatus status) {
    if (!this_thread()->blas_error)
        this_thread()->blas_error = status;
}

cublasStatus cublasInit(void) {
    return cu2port_job_can_start() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus cublasShutdown(void) {
    return cublasSetKernelStream(NULL);
}

cublasStatus cublasGetError(void) {
    cublasStatus status = this_thread()->blas_error;
    this_thread()->blas_error = CUBLAS_STATUS_SUCCESS;
    return status;
}

cublasStatus cublasAlloc(int n, int size, void **pointer) {
    return n <= 0 || size <= 0 ? CUBLAS_STATUS_INVALID_VALUE
                               : cu2port_blas_status(cudaMalloc(pointer, (size_t)n * size));
}

cublasStatus cublasFree(void *pointer) {
    return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus cublasSetKernelStream(cudaStream_t stream) {
    this_thread()->blas_stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

// The letters are in the order of the enumeration. Any other gives a value that the routine refuses.
static int choice_of(char letter, const char *letters) {
    const char *found = strchr(letters, toupper((unsigned char)letter));
    return found ? (int)(found - letters) : -1;
}

#define operation_of(letter) choice_of(letter, "NTC")
#define fill_of(letter) choice_of(letter, "LU")
#define diagonal_of(letter) choice_of(letter, "NU")
#define side_of(letter) choice_of(letter, "LR")

#define CU2PORT_LEGACY(name, parameters, arguments)                                                          \
    void cublas##name parameters {                                                                           \
        note(cublas##name##_v2(CONTEXT, CU2PORT_LIST arguments));                                            \
    }
#define CU2PORT_LEGACY_RESULT(Result, name, parameters, arguments)                                           \
    Result cublas##name parameters {                                                                         \
        Result result = {0};                                                                                 \
        note(cublas##name##_v2(CONTEXT, CU2PORT_LIST arguments, &result));                                   \
        return result;                                                                                       \
    }
#include "cu2port/cublas_legacy.def"
