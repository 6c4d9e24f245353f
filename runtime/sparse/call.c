// Takes a call on a sparse matrix and up to two dense ones to its stream, and opens its operands there.
#include "sparse.h"

static const char row_kernels[] =
#include "entries.cl"
#include "rows.cl"
#include "sampling.cl"
    ;
const Source cu2port_sparse_source = {"cuSPARSE", layout_declarations, row_kernels};

static OpenSparse open_sparse(Job *job, const Sparse *a) {
    if (a->layout.count == 0)
        return (OpenSparse){.layout = a->layout};
    return (OpenSparse){a->layout, cu2port_job_view(job, a->outer),
                        a->inner || a->layout.columns > 1 ? cu2port_job_view(job, a->inner) : (View){0},
                        cu2port_job_view(job, a->values)};
}

static OpenDense open_dense(Job *job, const Dense *b) {
    return (OpenDense){b->layout, b->layout.rows > 0 ? cu2port_job_view(job, b->values) : (View){0}};
}

void cu2port_sparse_combine(Job *job, Scalar alpha, OpenDense b, Scalar beta, OpenDense c) {
    JOB_RUN(job, &cu2port_sparse_source, "combine", range_of(&c), PASS_SCALAR(alpha), PASS_DENSE(b),
            PASS_SCALAR(beta), PASS_DENSE(c));
}

static const void *advanced(const void *array, int64_t elements, size_t size) {
    return array ? (const char *)array + (size_t)elements * size : NULL;
}

// One matrix of a batch. A single matrix serves for all.
static Sparse item_of(Sparse a, int64_t index) {
    index = a.batch > 1 ? index : 0;
    a.outer = advanced(a.outer, index * a.outer_stride, sizeof(int32_t) << a.layout.is_outer_wide);
    a.inner = advanced(a.inner, index * a.stride, sizeof(int32_t) << a.layout.is_inner_wide);
    a.values = advanced(a.values, index * a.stride, cu2port_type_size(a.layout.type));
    return a;
}

static Dense dense_item_of(Dense b, int64_t index) {
    b.values = advanced(b.values, b.batch > 1 ? index * b.stride : 0, cu2port_type_size(b.layout.type));
    return b;
}

bool cu2port_sparse_apply(DenseLayout *b, cusparseOperation_t operation) {
    if (operation != CUSPARSE_OPERATION_NON_TRANSPOSE)
        *b = (DenseLayout){b->columns,  b->rows, b->column_step,
                           b->row_step, b->type, operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
    return (unsigned)operation <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
}

static void run(Job *job, const void *data) {
    const Call *call = data;
    OpenCall open = {.variant = call->variant, .result = call->result};
    open.alpha = cu2port_job_factor(job, call->alpha);
    open.beta = cu2port_job_factor(job, call->beta);
    open.a = open_sparse(job, &call->a);
    open.b = open_dense(job, &call->b);
    open.c = open_dense(job, &call->c);
    call->work(job, &open);
}

cusparseStatus_t cu2port_sparse_submit(cusparseHandle_t handle, cudaDataType type, Call call, int64_t batch) {
    cudaError_t error = call.alpha.is_missing || call.beta.is_missing ? cudaErrorInvalidValue : cudaSuccess;
    for (int64_t i = 0; !error && (i == 0 || i < batch); i++) {
        Call item = call;
        item.a = item_of(call.a, i);
        item.b = dense_item_of(call.b, i);
        item.c = dense_item_of(call.c, i);
        error = cu2port_job_submit(handle->stream, type, run, &item, sizeof item);
    }
    return cu2port_sparse_status(error);
}
