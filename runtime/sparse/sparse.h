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

// What kernels take as SPARSE(name) and DENSE(name).
#define PASS_SPARSE(a) PASS_VIEW((a).outer), PASS_VIEW((a).inner), PASS_VIEW((a).values), PASS((a).layout)
#define PASS_DENSE(b) PASS_VIEW((b).view), PASS((b).layout)

#define DENSE(descriptor) ((descriptor) ? &(descriptor)->dense : NULL)

extern const Source cu2port_sparse_source;

cusparseStatus_t cu2port_sparse_status(cudaError_t error);
// What a query of a buffer's size answers, given the status of the call that it asks about.
cusparseStatus_t cu2port_sparse_measure(cusparseStatus_t status, size_t *size);

OpenSparse cu2port_sparse_open(Job *job, const Sparse *a);
OpenDense cu2port_sparse_open_dense(Job *job, const Dense *b);
// c = alpha b + beta c, where a `b` with no view is zero.
void cu2port_sparse_combine(Job *job, Scalar alpha, OpenDense b, Scalar beta, OpenDense c);

// One matrix of a batch. A single matrix serves for all.
Sparse cu2port_sparse_item(Sparse a, int64_t index);
Dense cu2port_sparse_dense_item(Dense b, int64_t index);
// False if the operation is not one.
bool cu2port_sparse_apply(DenseLayout *b, cusparseOperation_t operation);

// Whether an operand's batch goes with the result's.
static inline bool fits_batch(int64_t batch, int64_t result) {
    return batch <= 1 || batch == result;
}

static inline bool has_same_size(const SparseLayout *a, const DenseLayout *b) {
    return b->rows == (a->is_transposed ? a->columns : a->rows) &&
           b->columns == (a->is_transposed ? a->rows : a->columns);
}

#endif
