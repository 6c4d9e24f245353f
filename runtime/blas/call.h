// A checked BLAS call on its way to a stream, and the work that it does there.
#ifndef CU2PORT_BLAS_CALL_H
#define CU2PORT_BLAS_CALL_H

#include "matrix.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
    cublasAtomicsMode_t atomics_mode;
};

typedef struct Call Call;

// Gets matrices that are open and evenly spaced, and factors whose values are known.
typedef void Work(Job *job, const Call *call);

struct Call {
    Work *work;
    Matrix a, b, c; // `c` is always there, and gives the batch's size
    Factor alpha, beta;
    int variant;
    int64_t first;     // the place of these matrices in a listed batch
    void *pointers[2]; // for the routines that have more to pass
    Factor others[5];
};

cublasStatus_t cu2port_blas_status(cudaError_t error);
// Does nothing if `c` is empty.
cublasStatus_t cu2port_blas_submit(cublasHandle_t handle, cudaDataType type, Call call);

// The rest take open matrices.
extern const Source cu2port_blas_source;
static const Scalar scalar_zero = {0, 0};
static const Scalar scalar_one = {1, 0};

// Dense, in the job's type, and of the same size and count as `like`.
Matrix cu2port_blas_scratch(Job *job, Matrix like);
// c = alpha a + beta b, and c = alpha a b + beta c, on the part of c that is stored.
void cu2port_blas_combine(Job *job, Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c);
void cu2port_blas_multiply(Job *job, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c);
// Replaces b with the x for which the triangle a gives a x = b.
void cu2port_blas_substitute(Job *job, Matrix a, Matrix b);
// Reduces the column x (with y, for a dot product) into the single element of `result`.
void cu2port_blas_reduce(Job *job, int kind, Matrix x, Matrix y, Matrix result);

// CLBlast, for matrices that it takes.
void cu2port_blas_engine_multiply(Job *job, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c);
// Whether it reads the matrix as it lies.
bool cu2port_blas_engine_takes(const Job *job, const Matrix *matrix);

// Gives the type of a mixed product's factors, or returns false if cuBLAS has no product of these types.
bool cu2port_blas_choose_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b, cudaDataType c,
                               cudaDataType *factor_type);

// Routines with a file of their own, named in cublas_routines.def.
cublasStatus_t cu2port_blas_make_rotation(cublasHandle_t handle, cudaDataType type, void *a, void *b, void *c,
                                          void *s);
cublasStatus_t cu2port_blas_make_modified_rotation(cublasHandle_t handle, cudaDataType type, void *d1,
                                                   void *d2, void *x1, const void *y1, void *parameters);
cublasStatus_t cu2port_blas_factorize(cublasHandle_t handle, Matrix a, int *pivots, int *infos);
cublasStatus_t cu2port_blas_solve_factored(cublasHandle_t handle, cublasOperation_t operation, Matrix a,
                                           const int *pivots, Matrix b, int *info);
cublasStatus_t cu2port_blas_invert_factored(cublasHandle_t handle, Matrix a, const int *pivots, Matrix c,
                                            int *infos);
cublasStatus_t cu2port_blas_invert(cublasHandle_t handle, Matrix a, Matrix c, int *infos);
cublasStatus_t cu2port_blas_least_squares(cublasHandle_t handle, cublasOperation_t operation, Matrix a,
                                          Matrix c, int *info, int *infos);

#endif
