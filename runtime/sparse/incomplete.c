// csrilu02 and csric02: the incomplete LU and Cholesky factorizations without fill.
#include <stdlib.h>

#include "sparse.h"

static const char kernels[] =
#include "entries.cl"
#include "incomplete.cl"
    ;
static const Source source = {"cuSPARSE's incomplete factorizations", layout_declarations, kernels};

typedef enum { STEP_MEASURE, STEP_ANALYSE, STEP_FACTORIZE } Step;

// The variant is the step, and the result the info's zero pivot.
static void factorize(Job *job, const OpenCall *call, const char *kernel) {
    View diagonals = cu2port_job_scratch(job, (size_t)call->a.layout.rows * sizeof(int));
    View zero_pivot = cu2port_job_scratch(job, sizeof(int));
    JOB_RUN(job, &source, kernel, ((Range){1, 1, 1}), PASS_SPARSE(call->a),
            PASS_LONG(call->variant == STEP_ANALYSE), PASS_VIEW(diagonals), PASS_VIEW(zero_pivot));
    cu2port_job_read(job, call->result, zero_pivot, sizeof(int));
}

static void run_ilu02(Job *job, const OpenCall *call) {
    factorize(job, call, "factorize_lu");
}

static void run_ic02(Job *job, const OpenCall *call) {
    factorize(job, call, "factorize_cholesky");
}

static cusparseStatus_t take_step(cusparseHandle_t handle, cusparseMatDescr_t traits, Call call) {
    SparseLayout *layout = &call.a.layout;
    if (!handle || !traits || !call.result || layout->rows < 0 || layout->count < 0)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (traits->type != CUSPARSE_MATRIX_TYPE_GENERAL)
        return CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
    layout->base = traits->base;
    return call.variant == STEP_MEASURE ? CUSPARSE_STATUS_SUCCESS
                                        : cu2port_sparse_submit(handle, layout->type, call, 0);
}

static cusparseStatus_t tell_zero_pivot(const int *found, int *position) {
    if (!found || cudaMemcpy(position, found, sizeof *position, cudaMemcpyDefault))
        return CUSPARSE_STATUS_INVALID_VALUE;
    return *found < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT;
}

#define TAKE_STEP(name, element, step)                                                                       \
    take_step(handle, traits,                                                                                \
              (Call){run_##name,                                                                             \
                     {{m, m, count, .type = element}, .outer = offsets, columns, values},                    \
                     .variant = step,                                                                        \
                     info})
#define DEFINE_STEPS(name, P, T, type)                                                                       \
    cusparseStatus_t cusparse##P##csr##name##_bufferSize(CU2PORT_INCOMPLETE(name, T), int *size) {           \
        return ANSWER(size, BUFFER_SIZE) ? CUSPARSE_STATUS_INVALID_VALUE                                     \
                                         : TAKE_STEP(name, type, STEP_MEASURE);                              \
    }                                                                                                        \
    cusparseStatus_t cusparse##P##csr##name##_analysis(CU2PORT_INCOMPLETE(name, const T),                    \
                                                       cusparseSolvePolicy_t policy, void *buffer) {         \
        (void)policy, (void)buffer;                                                                          \
        return TAKE_STEP(name, type, STEP_ANALYSE);                                                          \
    }                                                                                                        \
    cusparseStatus_t cusparse##P##csr##name(CU2PORT_INCOMPLETE(name, T), cusparseSolvePolicy_t policy,       \
                                            void *buffer) {                                                  \
        (void)policy, (void)buffer;                                                                          \
        return TAKE_STEP(name, type, STEP_FACTORIZE);                                                        \
    }
#define DEFINE_FACTORIZATION(name)                                                                           \
    struct csr##name##Info {                                                                                 \
        int zero_pivot;                                                                                      \
    };                                                                                                       \
    cusparseStatus_t cusparseCreateCsr##name##Info(csr##name##Info_t *info) {                                \
        return WHEN(info, *info = cu2port_duplicate(&(struct csr##name##Info){-1}, sizeof **info));          \
    }                                                                                                        \
    cusparseStatus_t cusparseDestroyCsr##name##Info(csr##name##Info_t info) {                                \
        return WHEN(true, free(info));                                                                       \
    }                                                                                                        \
    cusparseStatus_t cusparseXcsr##name##_zeroPivot(cusparseHandle_t handle, csr##name##Info_t info,         \
                                                    int *position) {                                         \
        return tell_zero_pivot(handle && info ? &info->zero_pivot : NULL, position);                         \
    }                                                                                                        \
    DEFINE_STEPS(name, S, float, CUDA_R_32F)                                                                 \
    DEFINE_STEPS(name, D, double, CUDA_R_64F)                                                                \
    DEFINE_STEPS(name, C, cuComplex, CUDA_C_32F)                                                             \
    DEFINE_STEPS(name, Z, cuDoubleComplex, CUDA_C_64F)

DEFINE_FACTORIZATION(ilu02)
DEFINE_FACTORIZATION(ic02)
