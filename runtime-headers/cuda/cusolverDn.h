/* cuSOLVER's dense routines. Only what cu2port's runtime implements is declared. */
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#include "cublas_v2.h"
#include "cusolver_common.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream);

#define CU2PORT_SOLVER_JACOBI(Name, name)                                                                    \
    cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *options);                                    \
    cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t options);                                    \
    cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t options, double tolerance);                \
    cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t options, int sweeps);                      \
    cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t options, int sorts);                         \
    cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t options,         \
                                                    double *residual);                                       \
    cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t options,           \
                                                  int *sweeps);
CU2PORT_SOLVER_JACOBI(Syevj, syevj)
CU2PORT_SOLVER_JACOBI(Gesvdj, gesvdj)
#undef CU2PORT_SOLVER_JACOBI

/* For each type: its letters in cuSOLVER and LAPACK, the type and its real part, and how the names of
 * routines start that take a symmetric matrix, make an orthogonal one, and apply one. */
#define CU2PORT_SOLVER_TYPES(EACH)                                                                           \
    EACH (S, s, float, float, sy, org, orm)                                                                  \
        EACH (D, d, double, double, sy, org, orm)                                                            \
            EACH (C, c, cuComplex, float, he, ung, unm)                                                      \
                EACH (Z, z, cuDoubleComplex, double, he, ung, unm)

#define CU2PORT_SOLVER_SIZE(name, ...)                                                                       \
    cusolverStatus_t cusolverDn##name##_bufferSize(cusolverDnHandle_t handle, __VA_ARGS__);
#define CU2PORT_SOLVER(name, ...) cusolverStatus_t cusolverDn##name(cusolverDnHandle_t handle, __VA_ARGS__);

/* The queries of a workspace's size. Each has `size` among its parameters. */
#define CU2PORT_SOLVER_SIZES(X, x, T, R, SY, ORG, ORM)                                                       \
    CU2PORT_SOLVER_SIZE(X##potrf, cublasFillMode_t uplo, int n, T *a, int lda, int *size)                    \
    CU2PORT_SOLVER_SIZE(X##potri, cublasFillMode_t uplo, int n, T *a, int lda, int *size)                    \
    CU2PORT_SOLVER_SIZE(X##getrf, int m, int n, T *a, int lda, int *size)                                    \
    CU2PORT_SOLVER_SIZE(X##geqrf, int m, int n, T *a, int lda, int *size)                                    \
    CU2PORT_SOLVER_SIZE(X##ORG##qr, int m, int n, int k, const T *a, int lda, const T *tau, int *size)       \
    CU2PORT_SOLVER_SIZE(X##ORM##qr, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k, \
                        const T *a, int lda, const T *tau, const T *c, int ldc, int *size)                   \
    CU2PORT_SOLVER_SIZE(X##SY##evd, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, const T *a,        \
                        int lda, const R *w, int *size)                                                      \
    CU2PORT_SOLVER_SIZE(X##SY##evj, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, const T *a,        \
                        int lda, const R *w, int *size, syevjInfo_t options)                                 \
    CU2PORT_SOLVER_SIZE(X##SY##evjBatched, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, const T *a, \
                        int lda, const R *w, int *size, syevjInfo_t options, int count)                      \
    CU2PORT_SOLVER_SIZE(X##SY##gvd, cusolverEigType_t type, cusolverEigMode_t mode, cublasFillMode_t uplo,   \
                        int n, const T *a, int lda, const T *b, int ldb, const R *w, int *size)              \
    CU2PORT_SOLVER_SIZE(X##gesvd, int m, int n, int *size)                                                   \
    CU2PORT_SOLVER_SIZE(X##gesvdj, cusolverEigMode_t mode, int is_thin, int m, int n, const T *a, int lda,   \
                        const R *s, const T *u, int ldu, const T *v, int ldv, int *size,                     \
                        gesvdjInfo_t options)                                                                \
    CU2PORT_SOLVER_SIZE(X##gesvdjBatched, cusolverEigMode_t mode, int m, int n, const T *a, int lda,         \
                        const R *s, const T *u, int ldu, const T *v, int ldv, int *size,                     \
                        gesvdjInfo_t options, int count)

#define CU2PORT_SOLVER_ROUTINES(X, x, T, R, SY, ORG, ORM)                                                    \
    CU2PORT_SOLVER(X##potrf, cublasFillMode_t uplo, int n, T *a, int lda, T *work, int size, int *info)      \
    CU2PORT_SOLVER(X##potri, cublasFillMode_t uplo, int n, T *a, int lda, T *work, int size, int *info)      \
    CU2PORT_SOLVER(X##potrs, cublasFillMode_t uplo, int n, int columns, const T *a, int lda, T *b, int ldb,  \
                   int *info)                                                                                \
    CU2PORT_SOLVER(X##potrfBatched, cublasFillMode_t uplo, int n, T *a[], int lda, int *infos, int count)    \
    CU2PORT_SOLVER(X##potrsBatched, cublasFillMode_t uplo, int n, int columns, T *a[], int lda, T *b[],      \
                   int ldb, int *info, int count)                                                            \
    CU2PORT_SOLVER(X##getrf, int m, int n, T *a, int lda, T *work, int *pivots, int *info)                   \
    CU2PORT_SOLVER(X##getrs, cublasOperation_t operation, int n, int columns, const T *a, int lda,           \
                   const int *pivots, T *b, int ldb, int *info)                                              \
    CU2PORT_SOLVER(X##geqrf, int m, int n, T *a, int lda, T *tau, T *work, int size, int *info)              \
    CU2PORT_SOLVER(X##ORG##qr, int m, int n, int k, T *a, int lda, const T *tau, T *work, int size,          \
                   int *info)                                                                                \
    CU2PORT_SOLVER(X##ORM##qr, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k,      \
                   const T *a, int lda, const T *tau, T *c, int ldc, T *work, int size, int *info)           \
    CU2PORT_SOLVER(X##SY##evd, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, T *a, int lda, R *w,    \
                   T *work, int size, int *info)                                                             \
    CU2PORT_SOLVER(X##SY##evj, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, T *a, int lda, R *w,    \
                   T *work, int size, int *info, syevjInfo_t options)                                        \
    CU2PORT_SOLVER(X##SY##evjBatched, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, T *a, int lda,   \
                   R *w, T *work, int size, int *infos, syevjInfo_t options, int count)                      \
    CU2PORT_SOLVER(X##SY##gvd, cusolverEigType_t type, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, \
                   T *a, int lda, T *b, int ldb, R *w, T *work, int size, int *info)                         \
    CU2PORT_SOLVER(X##gesvd, signed char u_job, signed char v_job, int m, int n, T *a, int lda, R *s, T *u,  \
                   int ldu, T *vt, int ldvt, T *work, int size, R *unconverged, int *info)                   \
    CU2PORT_SOLVER(X##gesvdj, cusolverEigMode_t mode, int is_thin, int m, int n, T *a, int lda, R *s, T *u,  \
                   int ldu, T *v, int ldv, T *work, int size, int *info, gesvdjInfo_t options)               \
    CU2PORT_SOLVER(X##gesvdjBatched, cusolverEigMode_t mode, int m, int n, T *a, int lda, R *s, T *u,        \
                   int ldu, T *v, int ldv, T *work, int size, int *infos, gesvdjInfo_t options, int count)

CU2PORT_SOLVER_TYPES(CU2PORT_SOLVER_SIZES)
CU2PORT_SOLVER_TYPES(CU2PORT_SOLVER_ROUTINES)

#ifdef __cplusplus
}
#endif

#endif
