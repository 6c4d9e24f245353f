// Eigenvalues of symmetric matrices, and singular values.
#include <string.h>

#include "stage.h"

#define JOB(mode) cu2port_solver_letter(&stage, "NV", mode)

// How many of the `all` singular vectors a job of LAPACK's asks for apart from the matrix.
static int vector_count(int job, int all, int thin) {
    return job == 'A' ? all : job == 'S' ? thin : 0;
}

// A type is an argument here, which takes no parentheses.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_EIGENVALUES(X, x, T, R, SY, ORG, ORM)                                                         \
    cusolverStatus_t cusolverDn##X##SY##evd(cusolverDnHandle_t handle, cusolverEigMode_t mode,               \
                                            cublasFillMode_t uplo, int n, T *a, int lda, R *w, T *work,      \
                                            int size, int *info) {                                           \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        char job = JOB(mode);                                                                                \
        char triangle = TRIANGLE(uplo);                                                                      \
        void *matrix = MATRIX(a, n, n, lda, job == 'V' ? UPDATED : READ);                                    \
        void *values = COLUMN(w, n, WRITTEN);                                                                \
        return FINISH(LAPACKE_##x##SY##evd(LAPACK_COL_MAJOR, job, triangle, n, matrix, leading(n), values),  \
                      info);                                                                                 \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##SY##evj(cusolverDnHandle_t handle, cusolverEigMode_t mode,               \
                                            cublasFillMode_t uplo, int n, T *a, int lda, R *w, T *work,      \
                                            int size, int *info, syevjInfo_t options) {                      \
        return cusolverDn##X##SY##evjBatched(handle, mode, uplo, n, a, lda, w, work, size, info, options,    \
                                             1);                                                             \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##SY##evjBatched(                                                          \
        cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t uplo, int n, T *a, int lda,      \
        R *w, T *work, int size, int *infos, syevjInfo_t options, int count) {                               \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, options &&count >= 0);                                                \
        for (ptrdiff_t i = 0; i < count && !stage.status; i++)                                               \
            stage.status = cusolverDn##X##SY##evd(handle, mode, uplo, n, a + i * lda * n, lda, w + i * n,    \
                                                  work, size, infos ? infos + i : NULL);                     \
        return FINISH(0, NULL);                                                                              \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##SY##gvd(cusolverDnHandle_t handle, cusolverEigType_t type,               \
                                            cusolverEigMode_t mode, cublasFillMode_t uplo, int n, T *a,      \
                                            int lda, T *b, int ldb, R *w, T *work, int size, int *info) {    \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, type >= CUSOLVER_EIG_TYPE_1 && type <= CUSOLVER_EIG_TYPE_3);          \
        char job = JOB(mode);                                                                                \
        char triangle = TRIANGLE(uplo);                                                                      \
        void *matrix = MATRIX(a, n, n, lda, UPDATED);                                                        \
        void *metric = MATRIX(b, n, n, ldb, UPDATED);                                                        \
        void *values = COLUMN(w, n, WRITTEN);                                                                \
        return FINISH(LAPACKE_##x##SY##gvd(LAPACK_COL_MAJOR, (int)type, job, triangle, n, matrix,            \
                                           leading(n), metric, leading(n), values),                          \
                      info);                                                                                 \
    }

// cuSOLVER's gesvd takes no wide matrix. gesvdj gives V, where LAPACK gives its adjoint.
#define DEFINE_SINGULAR_VALUES(X, x, T, R, SY, ORG, ORM)                                                     \
    cusolverStatus_t cusolverDn##X##gesvd(cusolverDnHandle_t handle, signed char u_job, signed char v_job,   \
                                          int m, int n, T *a, int lda, R *s, T *u, int ldu, T *vt, int ldvt, \
                                          T *work, int size, R *unconverged, int *info) {                    \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, m >= n && u_job && strchr("ASON", u_job) && v_job &&                  \
                                           strchr("ASON", v_job) && (u_job != 'O' || v_job != 'O'));         \
        int lefts = vector_count(u_job, m, n);                                                               \
        int rights = vector_count(v_job, n, n);                                                              \
        void *matrix = MATRIX(a, m, n, lda, UPDATED);                                                        \
        void *values = COLUMN(s, n, WRITTEN);                                                                \
        void *left = MATRIX(u, m, lefts, ldu, lefts ? WRITTEN : 0);                                          \
        void *right = MATRIX(vt, rights, n, ldvt, rights ? WRITTEN : 0);                                     \
        void *rest = COLUMN(unconverged, leading(n) - 1, unconverged ? WRITTEN : 0);                         \
        return FINISH(LAPACKE_##x##gesvd(LAPACK_COL_MAJOR, u_job, v_job, m, n, matrix, leading(m), values,   \
                                         left, leading(m), right, leading(rights), rest),                    \
                      info);                                                                                 \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##gesvdj(cusolverDnHandle_t handle, cusolverEigMode_t mode, int is_thin,   \
                                           int m, int n, T *a, int lda, R *s, T *u, int ldu, T *v, int ldv,  \
                                           T *work, int size, int *info, gesvdjInfo_t options) {             \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, options);                                                             \
        char job = cu2port_solver_letter(&stage, is_thin ? "NS" : "NA", mode);                               \
        int lefts = vector_count(job, m, least(m, n));                                                       \
        int rights = vector_count(job, n, least(m, n));                                                      \
        void *matrix = MATRIX(a, m, n, lda, READ);                                                           \
        void *values = COLUMN(s, least(m, n), WRITTEN);                                                      \
        void *left = MATRIX(u, m, lefts, ldu, lefts ? WRITTEN : 0);                                          \
        number_##x *right = MATRIX(v, n, rights, ldv, rights ? WRITTEN : 0);                                 \
        number_##x *adjoint = MATRIX(v, rights, n, 0, 0);                                                    \
        int result = stage.status ? 0                                                                        \
                                  : LAPACKE_##x##gesdd(LAPACK_COL_MAJOR, job, m, n, matrix, leading(m),      \
                                                       values, left, leading(m), adjoint, leading(rights));  \
        for (ptrdiff_t i = 0; !stage.status && i < (ptrdiff_t)n * rights; i++)                               \
            right[i] = (number_##x)conj(adjoint[i / n + i % n * rights]);                                    \
        return FINISH(result, info);                                                                         \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##gesvdjBatched(                                                           \
        cusolverDnHandle_t handle, cusolverEigMode_t mode, int m, int n, T *a, int lda, R *s, T *u, int ldu, \
        T *v, int ldv, T *work, int size, int *infos, gesvdjInfo_t options, int count) {                     \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, count >= 0);                                                          \
        for (ptrdiff_t i = 0; i < count && !stage.status; i++)                                               \
            stage.status =                                                                                   \
                cusolverDn##X##gesvdj(handle, mode, 0, m, n, a + i * lda * n, lda, s + i * least(m, n),      \
                                      u ? u + i * ldu * m : NULL, ldu, v ? v + i * ldv * n : NULL, ldv,      \
                                      work, size, infos ? infos + i : NULL, options);                        \
        return FINISH(0, NULL);                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

CU2PORT_SOLVER_TYPES(DEFINE_EIGENVALUES)
CU2PORT_SOLVER_TYPES(DEFINE_SINGULAR_VALUES)
