// csrilu02: the incomplete LU factorization without fill.
#include <stdlib.h>

#include "sparse.h"

struct csrilu02Info {
    int zero_pivot;
};

typedef struct {
    Sparse a;
    csrilu02Info_t info;
    bool is_only_looking;
} Factorization;

cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *info) {
    return cu2port_sparse_status(ANSWER(info, cu2port_duplicate(&(struct csrilu02Info){-1}, sizeof **info)));
}

cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t info) {
    free(info);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t info, int *position) {
    if (!handle || !info || cudaMemcpy(position, &info->zero_pivot, sizeof *position, cudaMemcpyDefault))
        return CUSPARSE_STATUS_INVALID_VALUE;
    return info->zero_pivot < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT;
}

static void run(Job *job, const void *data) {
    const Factorization *call = data;
    OpenSparse a = cu2port_sparse_open(job, &call->a);
    View diagonals = cu2port_job_scratch(job, (size_t)a.layout.rows * sizeof(int));
    View zero_pivot = cu2port_job_scratch(job, sizeof(int));
    JOB_RUN(job, &cu2port_sparse_source, "factorize", ((Range){1, 1, 1}), PASS_SPARSE(a),
            PASS_LONG(call->is_only_looking), PASS_VIEW(diagonals), PASS_VIEW(zero_pivot));
    cu2port_job_read(job, &call->info->zero_pivot, zero_pivot, sizeof(int));
}

typedef enum { STEP_MEASURE, STEP_ANALYSE, STEP_FACTORIZE } Step;

static cusparseStatus_t take_step(CU2PORT_ILU(const void), cudaDataType type, Step step) {
    if (!handle || !traits || !info || m < 0 || count < 0)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (traits->type != CUSPARSE_MATRIX_TYPE_GENERAL)
        return CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
    if (step == STEP_MEASURE)
        return CUSPARSE_STATUS_SUCCESS;
    Factorization call = {{{m, m, count, type, .base = traits->base}, .outer = offsets, columns, values},
                          info,
                          step == STEP_ANALYSE};
    return cu2port_sparse_status(cu2port_job_submit(handle->stream, type, run, &call, sizeof call));
}

#define TAKE_STEP(type, step) take_step(handle, m, count, traits, values, offsets, columns, info, type, step)
#define DEFINE_ILU(P, T, type)                                                                               \
    cusparseStatus_t cusparse##P##csrilu02_bufferSize(CU2PORT_ILU(T), int *size) {                           \
        return ANSWER(size, BUFFER_SIZE) ? CUSPARSE_STATUS_INVALID_VALUE : TAKE_STEP(type, STEP_MEASURE);    \
    }                                                                                                        \
    cusparseStatus_t cusparse##P##csrilu02_analysis(CU2PORT_ILU(const T), cusparseSolvePolicy_t policy,      \
                                                    void *buffer) {                                          \
        (void)policy, (void)buffer;                                                                          \
        return TAKE_STEP(type, STEP_ANALYSE);                                                                \
    }                                                                                                        \
    cusparseStatus_t cusparse##P##csrilu02(CU2PORT_ILU(T), cusparseSolvePolicy_t policy, void *buffer) {     \
        (void)policy, (void)buffer;                                                                          \
        return TAKE_STEP(type, STEP_FACTORIZE);                                                              \
    }

DEFINE_ILU(S, float, CUDA_R_32F)
DEFINE_ILU(D, double, CUDA_R_64F)
DEFINE_ILU(C, cuComplex, CUDA_C_32F)
DEFINE_ILU(Z, cuDoubleComplex, CUDA_C_64F)
