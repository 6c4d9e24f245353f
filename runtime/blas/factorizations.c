// Batched LU, with its solve and inverse, and batched least squares.
#include "call.h"

static const char kernels[] =
#include "elements.cl"
#include "factorizations.cl"
    ;
static const Source source = {"cuBLAS's factorizations", layout_declarations, kernels};

enum { PIVOTS, INFOS };

static Range batch_of(const Call *call) {
    return (Range){call->c.count, 1, 1};
}

// The part of the pivots or the infos that belongs to this run of the batch.
static View integers(Job *job, const Call *call, int which) {
    int *all = call->pointers[which];
    int64_t each = which == PIVOTS ? call->c.layout.rows : 1;
    return cu2port_job_view_or_null(job, all ? all + call->first * each : NULL);
}

static void factorize(Job *job, const Call *call, Matrix a, View pivots) {
    View infos = integers(job, call, INFOS);
    JOB_RUN(job, &source, "factorize", batch_of(call), PASS_LONG(call->c.count), PASS_MATRIX(a),
            PASS_VIEW(pivots), PASS_VIEW(infos));
}

static void run_factorize(Job *job, const Call *call) {
    factorize(job, call, call->c, integers(job, call, PIVOTS));
}

cublasStatus_t cu2port_blas_factorize(cublasHandle_t handle, Matrix a, int *pivots, int *infos) {
    return cu2port_blas_submit(handle, a.execution,
                               (Call){run_factorize, .c = a, .pointers = {pivots, infos}});
}

static void permute(Job *job, const Call *call, View pivots, bool is_undoing) {
    if (pivots.buffer)
        JOB_RUN(job, &source, "permute", batch_of(call), PASS_LONG(call->c.count), PASS_MATRIX(call->c),
                PASS_VIEW(pivots), PASS_LONG(is_undoing));
}

static void solve(Job *job, const Call *call, Matrix factors, View pivots) {
    cublasOperation_t operation = call->variant;
    Matrix lower = applied(triangle(factors, CUBLAS_FILL_MODE_LOWER), operation);
    Matrix upper = applied(triangle(factors, CUBLAS_FILL_MODE_UPPER), operation);
    lower.layout.has_unit_diagonal = true;
    if (operation == CUBLAS_OP_N)
        permute(job, call, pivots, false);
    cu2port_blas_substitute(job, operation ? upper : lower, call->c);
    cu2port_blas_substitute(job, operation ? lower : upper, call->c);
    if (operation != CUBLAS_OP_N)
        permute(job, call, pivots, true);
}

static void run_solve(Job *job, const Call *call) {
    solve(job, call, call->a, integers(job, call, PIVOTS));
}

// `info` is on the host, and tells only whether the arguments were valid.
static cublasStatus_t report(cublasStatus_t status, int *info) {
    if (info)
        *info = status == CUBLAS_STATUS_INVALID_VALUE ? -1 : 0;
    return status;
}

cublasStatus_t cu2port_blas_solve_factored(cublasHandle_t handle, cublasOperation_t operation, Matrix a,
                                           const int *pivots, Matrix b, int *info) {
    a.is_invalid = applied(a, operation).is_invalid;
    Call call = {run_solve, .a = a, .c = b, .variant = operation, .pointers = {(void *)pivots}};
    return report(cu2port_blas_submit(handle, a.execution, call), info);
}

static void find_zero_pivot(Job *job, const Call *call) {
    View infos = integers(job, call, INFOS);
    if (infos.buffer)
        JOB_RUN(job, &source, "find_zero_pivot", batch_of(call), PASS_LONG(call->c.count),
                PASS_MATRIX(call->a), PASS_VIEW(infos));
}

static void invert(Job *job, const Call *call, Matrix factors, View pivots) {
    Matrix identity = triangle(triangle(factors, CUBLAS_FILL_MODE_LOWER), CUBLAS_FILL_MODE_UPPER);
    identity.layout.has_unit_diagonal = true;
    cu2port_blas_combine(job, scalar_one, identity, scalar_zero, absent(call->c), call->c);
    solve(job, call, factors, pivots);
}

static void run_invert(Job *job, const Call *call) {
    invert(job, call, call->a, integers(job, call, PIVOTS));
    find_zero_pivot(job, call);
}

static void run_factorize_and_invert(Job *job, const Call *call) {
    Matrix factors = cu2port_blas_scratch(job, call->a);
    View pivots = cu2port_job_scratch(job, (size_t)(factors.layout.rows * factors.count) * sizeof(int));
    cu2port_blas_combine(job, scalar_one, call->a, scalar_zero, absent(factors), factors);
    factorize(job, call, factors, pivots);
    invert(job, call, factors, pivots);
}

cublasStatus_t cu2port_blas_invert(cublasHandle_t handle, Matrix a, Matrix c, int *infos) {
    return cu2port_blas_submit(handle, a.execution,
                               (Call){run_factorize_and_invert, .a = a, .c = c, .pointers = {NULL, infos}});
}

cublasStatus_t cu2port_blas_invert_factored(cublasHandle_t handle, Matrix a, const int *pivots, Matrix c,
                                            int *infos) {
    return cu2port_blas_submit(handle, a.execution,
                               (Call){run_invert, .a = a, .c = c, .pointers = {(void *)pivots, infos}});
}

static void run_least_squares(Job *job, const Call *call) {
    int64_t n = call->a.layout.columns;
    if (!call->a.view.buffer)
        cu2port_job_fail(job, cudaErrorInvalidValue);
    JOB_RUN(job, &source, "triangularize", batch_of(call), PASS_LONG(call->c.count), PASS_MATRIX(call->a),
            PASS_MATRIX(call->c));
    find_zero_pivot(job, call);
    cu2port_blas_substitute(job, triangle(block(call->a, 0, 0, n, n), CUBLAS_FILL_MODE_UPPER),
                            block(call->c, 0, 0, n, call->c.layout.columns));
}

// Like cuBLAS, it takes only systems that are not transposed and not underdetermined.
cublasStatus_t cu2port_blas_least_squares(cublasHandle_t handle, cublasOperation_t operation, Matrix a,
                                          Matrix c, int *info, int *infos) {
    if (!a.is_invalid && (operation != CUBLAS_OP_N || a.layout.rows < a.layout.columns))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    Call call = {run_least_squares, .a = a, .c = c, .pointers = {NULL, infos}};
    return report(cu2port_blas_submit(handle, a.execution, call), info);
}
