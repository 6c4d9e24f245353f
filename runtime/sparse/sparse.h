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
} Sparse;

typedef struct {
    DenseLayout layout;
    const void *values;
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

// What kernels take as SPARSE(name).
#define PASS_SPARSE(a) PASS_VIEW((a).outer), PASS_VIEW((a).inner), PASS_VIEW((a).values), PASS((a).layout)

extern const Source cu2port_sparse_source;

cusparseStatus_t cu2port_sparse_status(cudaError_t error);
OpenSparse cu2port_sparse_open(Job *job, const Sparse *a);

#endif
