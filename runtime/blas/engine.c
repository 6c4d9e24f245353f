// Dense products on CLBlast.
#include <limits.h>
#include <stdlib.h>

#include "../core/progress.h"
#include "call.h"

#include <clblast_c.h>

typedef struct {
    cl_mem buffer;
    size_t offset, ld, stride;
    CLBlastTranspose transpose;
} Operand;

static bool is_column_major(const Layout *layout) {
    return layout->row_step == 1 && layout->column_step >= layout->rows && !layout->is_conjugated;
}

static bool is_row_major(const Layout *layout) {
    return layout->column_step == 1 && layout->row_step >= layout->columns;
}

bool cu2port_blas_engine_takes(const Job *job, const Matrix *matrix) {
    const Layout *layout = &matrix->layout;
    return layout->type == (int32_t)job->type && layout->below == UNBOUNDED && layout->above == UNBOUNDED &&
           layout->batch_step >= 0 && (is_column_major(layout) || is_row_major(layout));
}

static Operand operand_of(Job *job, const Matrix *matrix) {
    const Layout *layout = &matrix->layout;
    int64_t offset = (int64_t)(matrix->view.offset / cu2port_type_size(job->type)) + layout->origin;
    int64_t last = offset + (matrix->count - 1) * layout->batch_step + (layout->rows - 1) * layout->row_step +
                   (layout->columns - 1) * layout->column_step;
    if (last > INT_MAX) { // CLBlast's kernels index with int
        cu2port_warn("a matrix reaches past element 2^31 of its allocation, which CLBlast cannot address");
        cu2port_job_fail(job, cudaErrorNotSupported);
    }
    Operand operand = {matrix->view.buffer, (size_t)offset, (size_t)layout->column_step,
                       (size_t)layout->batch_step, CLBlastTransposeNo};
    if (!is_column_major(layout)) {
        operand.ld = (size_t)layout->row_step;
        operand.transpose = layout->is_conjugated ? CLBlastTransposeConjugate : CLBlastTransposeYes;
    }
    return operand;
}

typedef struct {
    size_t m, n, k, count;
    Operand a, b, c;
    cl_command_queue queue;
} Product;

#define DEFINE_PRODUCT(P, T)                                                                                 \
    static CLBlastStatusCode multiply_##P(Product *p, T alpha, T beta) {                                     \
        Operand a = p->a, b = p->b, c = p->c;                                                                \
        bool is_plain = a.transpose == CLBlastTransposeNo;                                                   \
        if (p->count > 1)                                                                                    \
            return CLBlast##P##gemmStridedBatched(CLBlastLayoutColMajor, a.transpose, b.transpose, p->m,     \
                                                  p->n, p->k, alpha, a.buffer, a.offset, a.ld, a.stride,     \
                                                  b.buffer, b.offset, b.ld, b.stride, beta, c.buffer,        \
                                                  c.offset, c.ld, c.stride, p->count, &p->queue, NULL);      \
        if (p->n == 1 && b.transpose == CLBlastTransposeNo)                                                  \
            return CLBlast##P##gemv(CLBlastLayoutColMajor, a.transpose, is_plain ? p->m : p->k,              \
                                    is_plain ? p->k : p->m, alpha, a.buffer, a.offset, a.ld, b.buffer,       \
                                    b.offset, 1, beta, c.buffer, c.offset, 1, &p->queue, NULL);              \
        return CLBlast##P##gemm(CLBlastLayoutColMajor, a.transpose, b.transpose, p->m, p->n, p->k, alpha,    \
                                a.buffer, a.offset, a.ld, b.buffer, b.offset, b.ld, beta, c.buffer,          \
                                c.offset, c.ld, &p->queue, NULL);                                            \
    }

DEFINE_PRODUCT(S, float)
DEFINE_PRODUCT(D, double)
DEFINE_PRODUCT(C, cl_float2)
DEFINE_PRODUCT(Z, cl_double2)

static CLBlastStatusCode multiply(Product *product, cudaDataType type, Scalar alpha, Scalar beta) {
    if (type == CUDA_R_32F)
        return multiply_S(product, (float)alpha.real, (float)beta.real);
    if (type == CUDA_R_64F)
        return multiply_D(product, alpha.real, beta.real);
    if (type == CUDA_C_32F)
        return multiply_C(product, (cl_float2){{(float)alpha.real, (float)alpha.imaginary}},
                          (cl_float2){{(float)beta.real, (float)beta.imaginary}});
    return multiply_Z(product, (cl_double2){{alpha.real, alpha.imaginary}},
                      (cl_double2){{beta.real, beta.imaginary}});
}

// CLBlast's own destructors would release its programs after the driver has gone.
static void release_programs(void) {
    CLBlastClearCache();
}

void cu2port_blas_engine_multiply(Job *job, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c) {
    static bool has_programs;
    has_programs = has_programs || atexit(release_programs) == 0;
    // CLBlast's GEMV multiplies the old values by beta even when it is zero.
    if (c.layout.columns == 1 && scalar_equals(beta, 0))
        cu2port_blas_combine(job, scalar_zero, absent(c), scalar_zero, absent(c), c);
    Product product = {(size_t)c.layout.rows, (size_t)c.layout.columns, (size_t)a.layout.columns,
                       (size_t)c.count,       operand_of(job, &a),      operand_of(job, &b),
                       operand_of(job, &c),   job->stream->queue};
    Progress *progress = cu2port_progress_begin("CLBlast's kernels", job->stream->device);
    CLBlastStatusCode status = job->error ? CLBlastSuccess : multiply(&product, job->type, alpha, beta);
    cu2port_progress_end(progress);
    if (status == CLBlastTempBufferAllocFailure) {
        cu2port_job_fail(job, cudaErrorMemoryAllocation);
    } else if (status != CLBlastSuccess) {
        job->error =
            cu2port_fault(job->stream->device, cudaErrorLaunchFailure,
                          "CLBlast could not multiply %zu x %zu by %zu x %zu on '%s' (status %d)", product.m,
                          product.k, product.k, product.n, job->stream->device->info.name, status);
    }
}
