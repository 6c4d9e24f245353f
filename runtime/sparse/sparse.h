// cuSPARSE's handles and descriptors. A sparse matrix is held by rows: CSC is the transpose of a CSR matrix.
#ifndef CU2PORT_SPARSE_SPARSE_H
#define CU2PORT_SPARSE_SPARSE_H

#include "../core/job.h"
#include "cusparse.h"

// clang-format off
SHARED_WITH_KERNELS(layout_declarations,
typedef struct {
    int64_t rows, columns, count; // as it is stored
    int32_t type, base, is_outer_wide, is_inner_wide;
    int32_t has_row_indices; // COO, where CSR has the offsets of rows
    int32_t is_transposed, is_conjugated;
    int32_t is_upper, has_unit_diagonal; // of the stored matrix, for a solve
    int32_t unused;
} SparseLayout;

typedef struct {
    int64_t rows, columns, row_step, column_step;
    int32_t type, is_conjugated;
} DenseLayout;
);
// clang-format on

typedef struct cusparseSpMatDescr {
    SparseLayout layout;
    const void *outer, *inner, *values;
    int64_t batch, outer_stride, stride; // a batch of 0 is a single matrix
} Sparse;

// A COO matrix of one column, whose indices are not stored.
struct cusparseSpVecDescr {
    Sparse sparse;
};

typedef struct {
    DenseLayout layout;
    const void *values;
    int64_t batch, stride;
    cusparseOrder_t order; // as it was given
} Dense;

struct cusparseDnVecDescr {
    Dense dense;
};

struct cusparseDnMatDescr {
    Dense dense;
};

struct cusparseContext {
    cudaStream_t stream;
    cusparsePointerMode_t pointer_mode;
};

struct cusparseMatDescr {
    cusparseMatrixType_t type;
    cusparseFillMode_t fill;
    cusparseDiagType_t diagonal;
    cusparseIndexBase_t base;
};

// Not zero, which some programs take for a failure.
enum { BUFFER_SIZE = 16 };

typedef struct {
    SparseLayout layout;
    View outer, inner, values;
} OpenSparse;

typedef struct {
    DenseLayout layout;
    View view;
} OpenDense;

typedef struct {
    OpenSparse a;
    OpenDense b, c;
    Scalar alpha, beta;
    int variant;
    void *result;
} OpenCall;

typedef struct {
    void (*work)(Job *job, const OpenCall *call);
    Sparse a;
    Dense b, c; // one that the call lacks has no rows
    Factor alpha, beta;
    int variant; // these two go to `work` as they are
    void *result;
} Call;

// What kernels take as SPARSE(name) and DENSE(name).
#define PASS_SPARSE(a) PASS_VIEW((a).outer), PASS_VIEW((a).inner), PASS_VIEW((a).values), PASS((a).layout)
#define PASS_DENSE(b) PASS_VIEW((b).view), PASS((b).layout)

#define WHEN(is_valid, action)                                                                               \
    ((is_valid) ? ((action), CUSPARSE_STATUS_SUCCESS) : CUSPARSE_STATUS_INVALID_VALUE)
#define DENSE(descriptor) ((descriptor) ? &(descriptor)->dense : NULL)

extern const Source cu2port_sparse_source;

cusparseStatus_t cu2port_sparse_status(cudaError_t error);
// What a query of a buffer's size answers, given the status of the call that it asks about.
cusparseStatus_t cu2port_sparse_measure(cusparseStatus_t status, size_t *size);

// Does the work for each matrix of the batch; a batch of 0 is a single matrix.
cusparseStatus_t cu2port_sparse_submit(cusparseHandle_t handle, cudaDataType type, Call call, int64_t batch);
// c = alpha b + beta c, where a `b` with no view is zero.
void cu2port_sparse_combine(Job *job, Scalar alpha, OpenDense b, Scalar beta, OpenDense c);

// False if the operation is not one.
bool cu2port_sparse_apply(DenseLayout *b, cusparseOperation_t operation);

static inline Range range_of(const OpenDense *c) {
    return (Range){c->layout.rows, c->layout.columns, 1};
}

// Whether an operand's batch goes with the result's.
static inline bool fits_batch(int64_t batch, int64_t result) {
    return batch <= 1 || batch == result;
}

static inline bool has_same_size(const SparseLayout *a, const DenseLayout *b) {
    return b->rows == (a->is_transposed ? a->columns : a->rows) &&
           b->columns == (a->is_transposed ? a->rows : a->columns);
}

#endif
