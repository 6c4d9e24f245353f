// The calls that keep a pattern of entries, and move values between it and dense arrays.
#include "sparse.h"

typedef enum { GATHER, SCATTER, ADD_SCALED, WRITE_OUT, SAMPLE_PRODUCT } Kind;

typedef struct {
    Kind kind;
    Sparse sparse;
    Dense dense, second;
    Factor alpha, beta;
} Call;

static void run(Job *job, const void *data) {
    const Call *call = data;
    Scalar alpha = cu2port_job_factor(job, call->alpha);
    Scalar beta = cu2port_job_factor(job, call->beta);
    OpenSparse a = cu2port_sparse_open(job, &call->sparse);
    OpenDense b = cu2port_sparse_open_dense(job, &call->dense);
    OpenDense second = cu2port_sparse_open_dense(job, &call->second);
    Range entries = {a.layout.count, 1, 1};
    if (call->kind == GATHER) {
        JOB_RUN(job, &cu2port_sparse_source, "collect", entries, PASS_SPARSE(a), PASS_DENSE(b));
    } else if (call->kind == SAMPLE_PRODUCT) {
        JOB_RUN(job, &cu2port_sparse_source, "sample_product", entries, PASS_SCALAR(alpha), PASS_DENSE(b),
                PASS_DENSE(second), PASS_SCALAR(beta), PASS_SPARSE(a));
    } else {
        if (call->kind != SCATTER)
            cu2port_sparse_combine(job, (Scalar){0, 0}, (OpenDense){.layout = b.layout}, beta, b);
        Scalar kept = {call->kind == ADD_SCALED, 0};
        JOB_RUN(job, &cu2port_sparse_source, "spread", entries, PASS_SCALAR(alpha), PASS_SPARSE(a),
                PASS_SCALAR(kept), PASS_DENSE(b));
    }
}

static cusparseStatus_t submit(cusparseHandle_t handle, Call call) {
    if (call.alpha.is_missing || call.beta.is_missing)
        return CUSPARSE_STATUS_INVALID_VALUE;
    cudaDataType type = cu2port_type_widened(call.sparse.layout.type);
    return cu2port_sparse_status(cu2port_job_submit(handle->stream, type, run, &call, sizeof call));
}

static cusparseStatus_t check_pair(cusparseHandle_t handle, const Sparse *a, const Dense *b) {
    if (!handle || !a || !b)
        return CUSPARSE_STATUS_INVALID_VALUE;
    return a->layout.type == b->layout.type && a->batch <= 1 && b->batch <= 1 ? CUSPARSE_STATUS_SUCCESS
                                                                              : CUSPARSE_STATUS_NOT_SUPPORTED;
}

static cusparseStatus_t move(cusparseHandle_t handle, Kind kind, const Sparse *a, const Dense *b) {
    cusparseStatus_t status = check_pair(handle, a, b);
    if (!status && kind == WRITE_OUT && !has_same_size(&a->layout, &b->layout))
        status = CUSPARSE_STATUS_INVALID_VALUE;
    return status ? status : submit(handle, (Call){kind, *a, *b, .alpha.value = {1, 0}});
}

#define SPARSE(descriptor) ((descriptor) ? &(descriptor)->sparse : NULL)

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
    return move(handle, GATHER, SPARSE(x), DENSE(y));
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
    return move(handle, SCATTER, SPARSE(x), DENSE(y));
}

cusparseStatus_t cusparseSparseToDense_bufferSize(CU2PORT_TO_DENSE, size_t *size) {
    (void)algorithm;
    return cu2port_sparse_measure(check_pair(handle, a, DENSE(b)), size);
}

cusparseStatus_t cusparseSparseToDense(CU2PORT_TO_DENSE, void *buffer) {
    (void)algorithm, (void)buffer;
    return move(handle, WRITE_OUT, a, DENSE(b));
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x,
                               const void *beta, cusparseDnVecDescr_t y) {
    cusparseStatus_t status = check_pair(handle, SPARSE(x), DENSE(y));
    if (status)
        return status;
    cudaDataType type = cu2port_type_widened(y->dense.layout.type);
    return submit(handle, (Call){ADD_SCALED, x->sparse, y->dense,
                                 .alpha = cu2port_factor(alpha, type, handle->pointer_mode),
                                 cu2port_factor(beta, type, handle->pointer_mode)});
}

static cusparseStatus_t describe(CU2PORT_SDDMM, Call *call) {
    if (!handle || !a || !b || !c || algorithm != CUSPARSE_SDDMM_ALG_DEFAULT)
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (cu2port_type_widened(c->layout.type) != type || cu2port_type_widened(a->dense.layout.type) != type ||
        b->dense.layout.type != a->dense.layout.type)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    *call = (Call){SAMPLE_PRODUCT,
                   *c,
                   a->dense,
                   b->dense,
                   cu2port_factor(alpha, type, handle->pointer_mode),
                   cu2port_factor(beta, type, handle->pointer_mode)};
    DenseLayout *left = &call->dense.layout;
    DenseLayout *right = &call->second.layout;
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
    for (int64_t i = 0; !status && (i == 0 || i < c->batch); i++)
        status = submit(handle, (Call){call.kind, cu2port_sparse_item(*c, i),
                                       cu2port_sparse_dense_item(call.dense, i),
                                       cu2port_sparse_dense_item(call.second, i), call.alpha, call.beta});
    return status;
}
