// The gtsv family: tridiagonal systems. Every form pivots, whatever its name or its algorithm says.
#include "sparse.h"

static const char kernels[] =
#include "tridiagonal.cl"
    ;
static const Source source = {"cuSPARSE's tridiagonal systems", "", kernels};

typedef struct {
    int64_t count, m;
    int64_t step, band_stride, x_stride; // between the rows of a system, and between systems
    const void *lower, *middle, *upper, *x;
} Systems;

static void run(Job *job, const void *data) {
    const Systems *s = data;
    View lower = cu2port_job_view(job, s->lower);
    View middle = cu2port_job_view(job, s->middle);
    View upper = cu2port_job_view(job, s->upper);
    View x = cu2port_job_view(job, s->x);
    View factors = cu2port_job_scratch(job, (size_t)(2 * s->m * s->count) * cu2port_type_size(job->type));
    JOB_RUN(job, &source, "solve", ((Range){s->count, 1, 1}), PASS_LONG(s->count), PASS_LONG(s->m),
            PASS_LONG(s->step), PASS_LONG(s->band_stride), PASS_LONG(s->x_stride), PASS_VIEW(lower),
            PASS_VIEW(middle), PASS_VIEW(upper), PASS_VIEW(x), PASS_VIEW(factors));
}

static cusparseStatus_t submit(cusparseHandle_t handle, cudaDataType type, Systems systems) {
    if (systems.m == 0 || systems.count == 0)
        return CUSPARSE_STATUS_SUCCESS;
    return cu2port_sparse_status(cu2port_job_submit(handle->stream, type, run, &systems, sizeof systems));
}

#define DEFINE_SOLVER(name, parameters, T, type, is_valid, ...)                                              \
    cusparseStatus_t name##_bufferSizeExt(parameters(T, const T), size_t *size) {                            \
        (void)lower, (void)middle, (void)upper, (void)x;                                                     \
        return cu2port_sparse_measure(WHEN(handle && m >= 0 && count >= 0 && (is_valid), (void)0), size);    \
    }                                                                                                        \
    cusparseStatus_t name(parameters(T, T), void *buffer) {                                                  \
        (void)buffer;                                                                                        \
        if (!handle || m < 0 || count < 0 || !(is_valid))                                                    \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                            \
        return submit(handle, type, (Systems){count, m, __VA_ARGS__, lower, middle, upper, x});              \
    }
#define DEFINE_SOLVERS(P, T, type)                                                                           \
    DEFINE_SOLVER(cusparse##P##gtsv2, CU2PORT_GTSV, T, type, ld >= m, 1, 0, ld)                              \
    DEFINE_SOLVER(cusparse##P##gtsv2_nopivot, CU2PORT_GTSV, T, type, ld >= m, 1, 0, ld)                      \
    DEFINE_SOLVER(cusparse##P##gtsv2StridedBatch, CU2PORT_GTSV_STRIDED, T, type, stride >= m, 1, stride,     \
                  stride)                                                                                    \
    DEFINE_SOLVER(cusparse##P##gtsvInterleavedBatch, CU2PORT_GTSV_INTERLEAVED, T, type,                      \
                  (unsigned)algorithm <= 2, count, 1, 1)

DEFINE_SOLVERS(S, float, CUDA_R_32F)
DEFINE_SOLVERS(D, double, CUDA_R_64F)
DEFINE_SOLVERS(C, cuComplex, CUDA_C_32F)
DEFINE_SOLVERS(Z, cuDoubleComplex, CUDA_C_64F)
