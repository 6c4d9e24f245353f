// The calls that keep a pattern of entries, and move values between it and dense arrays.
#include "sparse.h"

static Range entries_of(const OpenCall *call) {
    return (Range){call->a.layout.count, 1, 1};
}

static void gather(Job *job, const OpenCall *call) {
    JOB_RUN(job, &cu2port_sparse_source, "collect", entries_of(call), PASS_SPARSE(call->a),
            PASS_DENSE(call->b));
}

static void spread(Job *job, const OpenCall *call, Scalar kept) {
    JOB_RUN(job, &cu2port_sparse_source, "spread", entries_of(call), PASS_SCALAR(call->alpha),
            PASS_SPARSE(call->a), PASS_SCALAR(kept), PASS_DENSE(call->b));
}

static void scatter(Job *job, const OpenCall *call) {
    spread(job, call, (Scalar){0, 0});
}

// b = alpha a + beta b.
static void add_scaled(Job *job, const OpenCall *call) {
    cu2port_sparse_combine(job, (Scalar){0, 0}, (OpenDense){.layout = call->b.layout}, call->beta, call->b);
    spread(job, call, (Scalar){!scalar_equals(call->beta, 0), 0});
}

// The variant says that the result is for the host.
static void dot(Job *job, const OpenCall *call) {
    size_t size = cu2port_type_size(job->type);
    View result = call->variant ? cu2port_job_scratch(job, size) : cu2port_job_view(job, call->result);
    JOB_RUN(job, &cu2port_sparse_source, "dot_entries", ((Range){1, 1, 1}), PASS_SPARSE(call->a),
            PASS_DENSE(call->b), PASS_VIEW(result));
    if (call->variant)
        cu2port_job_read(job, call->result, result, size);
}

// a = alpha b c + beta a, where a has entries.
static void sample_product(Job *job, const OpenCall *call) {
    JOB_RUN(job, &cu2port_sparse_source, "sample_product", entries_of(call), PASS_SCALAR(call->alpha),
            PASS_DENSE(call->b), PASS_DENSE(call->c), PASS_SCALAR(call->beta), PASS_SPARSE(call->a));
}

static cusparseStatus_t submit(cusparseHandle_t handle, Call call) {
    return cu2port_sparse_submit(handle, cu2port_type_widened(call.a.layout.type), call, call.a.batch);
}

static cusparseStatus_t check_pair(cusparseHandle_t handle, const Sparse *a, const Dense *b) {
    if (!handle || !a || !b)
        return CUSPARSE_STATUS_INVALID_VALUE;
    return a->layout.type == b->layout.type && a->batch <= 1 && b->batch <= 1 ? CUSPARSE_STATUS_SUCCESS
                                                                              : CUSPARSE_STATUS_NOT_SUPPORTED;
}

static cusparseStatus_t move(cusparseHandle_t handle, void (*work)(Job *, const OpenCall *), const Sparse *a,
                             const Dense *b) {
    cusparseStatus_t status = check_pair(handle, a, b);
    if (!status && work == add_scaled && !has_same_size(&a->layout, &b->layout))
        status = CUSPARSE_STATUS_INVALID_VALUE;
    return status ? status : submit(handle, (Call){work, *a, *b, .alpha.value = {1, 0}});
}

#define SPARSE(descriptor) ((descriptor) ? &(descriptor)->sparse : NULL)

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
    return move(handle, gather, SPARSE(x), DENSE(y));
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
    return move(handle, scatter, SPARSE(x), DENSE(y));
}

cusparseStatus_t cusparseSparseToDense_bufferSize(CU2PORT_TO_DENSE, size_t *size) {
    (void)algorithm;
    return cu2port_sparse_measure(check_pair(handle, a, DENSE(b)), size);
}

cusparseStatus_t cusparseSparseToDense(CU2PORT_TO_DENSE, void *buffer) {
    (void)algorithm, (void)buffer;
    return move(handle, add_scaled, a, DENSE(b));
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x,
                               const void *beta, cusparseDnVecDescr_t y) {
    cusparseStatus_t status = check_pair(handle, SPARSE(x), DENSE(y));
    if (status)
        return status;
    cudaDataType type = cu2port_type_widened(y->dense.layout.type);
    return submit(handle, (Call){add_scaled, x->sparse, y->dense,
                                 .alpha = cu2port_factor(alpha, type, handle->pointer_mode),
                                 cu2port_factor(beta, type, handle->pointer_mode)});
}

static cusparseStatus_t check_dot(CU2PORT_SPVV, cudaDataType type) {
    cusparseStatus_t status = check_pair(handle, SPARSE(x), DENSE(y));
    if (status || (unsigned)op > CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
        return status ? status : CUSPARSE_STATUS_INVALID_VALUE;
    return cu2port_type_widened(x->sparse.layout.type) == type ? CUSPARSE_STATUS_SUCCESS
                                                               : CUSPARSE_STATUS_NOT_SUPPORTED;
}

cusparseStatus_t cusparseSpVV_bufferSize(CU2PORT_SPVV, const void *result, cudaDataType type, size_t *size) {
    (void)result;
    return cu2port_sparse_measure(check_dot(handle, op, x, y, type), size);
}

cusparseStatus_t cusparseSpVV(CU2PORT_SPVV, void *result, cudaDataType type, void *buffer) {
    (void)buffer;
    cusparseStatus_t status = result ? check_dot(handle, op, x, y, type) : CUSPARSE_STATUS_INVALID_VALUE;
    if (status)
        return status;
    Call call = {dot, x->sparse, y->dense, .variant = handle->pointer_mode == CUSPARSE_POINTER_MODE_HOST,
                 result};
    call.a.layout.is_conjugated = op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    return submit(handle, call);
}

static cusparseStatus_t describe(CU2PORT_SDDMM, Call *call) {
    if (!handle || !a || !b || !c || algorithm != CUSPARSE_SDDMM_ALG_DEFAULT)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (cu2port_type_widened(c->layout.type) != type || cu2port_type_widened(a->dense.layout.type) != type ||
        b->dense.layout.type != a->dense.layout.type)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    *call = (Call){sample_product,
                   *c,
                   a->dense,
                   b->dense,
                   cu2port_factor(alpha, type, handle->pointer_mode),
                   cu2port_factor(beta, type, handle->pointer_mode),
                   .variant = 0};
    DenseLayout *left = &call->b.layout;
    DenseLayout *right = &call->c.layout;
    bool is_valid = cu2port_sparse_apply(left, a_op) && cu2port_sparse_apply(right, b_op) &&
                    left->columns == right->rows &&
                    has_same_size(&c->layout, &(DenseLayout){left->rows, .columns = right->columns}) &&
                    fits_batch(a->dense.batch, c->batch) && fits_batch(b->dense.batch, c->batch);
    return is_valid ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE;
}

#define DESCRIBE(call) describe(handle, a_op, b_op, alpha, a, b, beta, c, type, algorithm, call)

cusparseStatus_t cusparseSDDMM_bufferSize(CU2PORT_SDDMM, size_t *size) {
    return cu2port_sparse_measure(DESCRIBE(&(Call){0}), size);
}

cusparseStatus_t cusparseSDDMM_preprocess(CU2PORT_SDDMM, void *buffer) {
    (void)buffer;
    return DESCRIBE(&(Call){0});
}

cusparseStatus_t cusparseSDDMM(CU2PORT_SDDMM, void *buffer) {
    (void)buffer;
    Call call;
    cusparseStatus_t status = DESCRIBE(&call);
    return status ? status : submit(handle, call);
}
