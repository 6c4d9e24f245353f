// Cholesky, LU and QR, and what is solved with them.
#include "stage.h"

// A type is an argument here, which takes no parentheses.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_IN_TRIANGLE(X, x, T, routine)                                                                 \
    cusolverStatus_t cusolverDn##X##routine(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, T *a,   \
                                            int lda, T *work, int size, int *info) {                         \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        char triangle = TRIANGLE(uplo);                                                                      \
        void *matrix = MATRIX(a, n, n, lda, UPDATED);                                                        \
        return FINISH(LAPACKE_##x##routine(LAPACK_COL_MAJOR, triangle, n, matrix, leading(n)), info);        \
    }

#define DEFINE_CHOLESKY(X, x, T, R, SY, ORG, ORM)                                                            \
    DEFINE_IN_TRIANGLE(X, x, T, potrf)                                                                       \
    DEFINE_IN_TRIANGLE(X, x, T, potri)                                                                       \
    cusolverStatus_t cusolverDn##X##potrs(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,           \
                                          int columns, const T *a, int lda, T *b, int ldb, int *info) {      \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        char triangle = TRIANGLE(uplo);                                                                      \
        void *factor = MATRIX(a, n, n, lda, READ);                                                           \
        void *sides = MATRIX(b, n, columns, ldb, UPDATED);                                                   \
        return FINISH(LAPACKE_##x##potrs(LAPACK_COL_MAJOR, triangle, n, columns, factor, leading(n), sides,  \
                                         leading(n)),                                                        \
                      info);                                                                                 \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##potrfBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,    \
                                                 T *a[], int lda, int *infos, int count) {                   \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        T **each = COLUMN(a, count, READ);                                                                   \
        for (int i = 0; i < count && !stage.status; i++)                                                     \
            stage.status =                                                                                   \
                cusolverDn##X##potrf(handle, uplo, n, each[i], lda, NULL, 0, infos ? infos + i : NULL);      \
        return FINISH(0, NULL);                                                                              \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##potrsBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,    \
                                                 int columns, T *a[], int lda, T *b[], int ldb, int *info,   \
                                                 int count) {                                                \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        T **factors = COLUMN(a, count, READ);                                                                \
        T **sides = COLUMN(b, count, READ);                                                                  \
        for (int i = 0; i < count && !stage.status; i++)                                                     \
            stage.status =                                                                                   \
                cusolverDn##X##potrs(handle, uplo, n, columns, factors[i], lda, sides[i], ldb, NULL);        \
        return FINISH(0, info);                                                                              \
    }

// With no array of pivots, no rows are exchanged, for which LAPACK has no routine.
#define DEFINE_LU(X, x, T, R, SY, ORG, ORM)                                                                  \
    static int eliminate_##x(int m, int n, number_##x *a) {                                                  \
        for (size_t k = 0, ld = (size_t)m; (int)k < least(m, n); k++) {                                      \
            if (a[k + k * ld] == 0)                                                                          \
                return (int)k + 1;                                                                           \
            for (size_t i = k + 1; i < ld; i++)                                                              \
                a[i + k * ld] /= a[k + k * ld];                                                              \
            for (size_t j = k + 1; (int)j < n; j++)                                                          \
                for (size_t i = k + 1; i < ld; i++)                                                          \
                    a[i + j * ld] -= a[i + k * ld] * a[k + j * ld];                                          \
        }                                                                                                    \
        return 0;                                                                                            \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##getrf(cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *work,   \
                                          int *pivots, int *info) {                                          \
        (void)work;                                                                                          \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        void *matrix = MATRIX(a, m, n, lda, UPDATED);                                                        \
        int *rows = COLUMN(pivots, least(m, n), pivots ? WRITTEN : 0);                                       \
        return FINISH(pivots ? LAPACKE_##x##getrf(LAPACK_COL_MAJOR, m, n, matrix, leading(m), rows)          \
                             : eliminate_##x(m, n, matrix),                                                  \
                      info);                                                                                 \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##getrs(cusolverDnHandle_t handle, cublasOperation_t operation, int n,     \
                                          int columns, const T *a, int lda, const int *pivots, T *b,         \
                                          int ldb, int *info) {                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        char applied = cu2port_solver_letter(&stage, "NTC", operation);                                      \
        void *factors = MATRIX(a, n, n, lda, READ);                                                          \
        int *rows = COLUMN(pivots, n, pivots ? READ : 0);                                                    \
        void *sides = MATRIX(b, n, columns, ldb, UPDATED);                                                   \
        for (int i = 0; rows && i < n; i++) {                                                                \
            rows[i] = pivots ? rows[i] : i + 1;                                                              \
            cu2port_solver_require(&stage, rows[i] >= 1 && rows[i] <= n);                                    \
        }                                                                                                    \
        return FINISH(LAPACKE_##x##getrs(LAPACK_COL_MAJOR, applied, n, columns, factors, leading(n), rows,   \
                                         sides, leading(n)),                                                 \
                      info);                                                                                 \
    }

#define DEFINE_QR(X, x, T, R, SY, ORG, ORM)                                                                  \
    cusolverStatus_t cusolverDn##X##geqrf(cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *tau,    \
                                          T *work, int size, int *info) {                                    \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        void *matrix = MATRIX(a, m, n, lda, UPDATED);                                                        \
        void *scales = COLUMN(tau, least(m, n), WRITTEN);                                                    \
        return FINISH(LAPACKE_##x##geqrf(LAPACK_COL_MAJOR, m, n, matrix, leading(m), scales), info);         \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##ORG##qr(cusolverDnHandle_t handle, int m, int n, int k, T *a, int lda,   \
                                            const T *tau, T *work, int size, int *info) {                    \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        cu2port_solver_require(&stage, k <= n && n <= m);                                                    \
        void *matrix = MATRIX(a, m, n, lda, UPDATED);                                                        \
        void *scales = COLUMN(tau, k, READ);                                                                 \
        return FINISH(LAPACKE_##x##ORG##qr(LAPACK_COL_MAJOR, m, n, k, matrix, leading(m), scales), info);    \
    }                                                                                                        \
    cusolverStatus_t cusolverDn##X##ORM##qr(                                                                 \
        cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k,  \
        const T *a, int lda, const T *tau, T *c, int ldc, T *work, int size, int *info) {                    \
        (void)work, (void)size;                                                                              \
        Stage stage = cu2port_solver_begin(handle);                                                          \
        char from = cu2port_solver_letter(&stage, "LR", side);                                               \
        char applied = cu2port_solver_letter(&stage, sizeof(T) == sizeof(R) ? "NTT" : "N-C", operation);     \
        int order = from == 'L' ? m : n;                                                                     \
        cu2port_solver_require(&stage, k <= order);                                                          \
        void *reflectors = MATRIX(a, order, k, lda, READ);                                                   \
        void *scales = COLUMN(tau, k, READ);                                                                 \
        void *matrix = MATRIX(c, m, n, ldc, UPDATED);                                                        \
        return FINISH(LAPACKE_##x##ORM##qr(LAPACK_COL_MAJOR, from, applied, m, n, k, reflectors,             \
                                           leading(order), scales, matrix, leading(m)),                      \
                      info);                                                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

CU2PORT_SOLVER_TYPES(DEFINE_CHOLESKY)
CU2PORT_SOLVER_TYPES(DEFINE_LU)
CU2PORT_SOLVER_TYPES(DEFINE_QR)
