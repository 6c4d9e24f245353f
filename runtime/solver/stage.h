// A routine waits for its stream, copies its arrays to the host, has LAPACK work on them, and copies them
// back.
#ifndef CU2PORT_SOLVER_STAGE_H
#define CU2PORT_SOLVER_STAGE_H

#include <complex.h>
#include <lapacke.h>

#include "../core/job.h"
#include "cusolverDn.h"

struct cusolverDnContext {
    cudaStream_t stream;
};

typedef enum { READ = 1, WRITTEN = 2, UPDATED = READ | WRITTEN } Access;

// A matrix on the device. On the host its columns lie close together.
typedef struct {
    const void *device;
    size_t element_size;
    int rows, columns, ld;
    Access access;
    void *host;
} Staged;

typedef struct {
    cusolverDnHandle_t handle;
    cusolverStatus_t status;
    Staged arrays[5];
    size_t count;
    int checked_for_nans; // LAPACKE's setting, as the program had it
} Stage;

Stage cu2port_solver_begin(cusolverDnHandle_t handle);
// Its copy on the host, whose leading dimension is leading(rows). With no access it is only scratch memory.
void *cu2port_solver_stage(Stage *stage, Staged array);
void cu2port_solver_require(Stage *stage, bool is_valid);
// The letter at that place, for an enumerator that counts from zero.
char cu2port_solver_letter(Stage *stage, const char *letters, unsigned value);
// Copies the results back, with LAPACK's `info` unless there is no place for it.
cusolverStatus_t cu2port_solver_end(Stage *stage, int info, int *device_info);

static inline int leading(int rows) {
    return rows > 1 ? rows : 1;
}

static inline int least(int a, int b) {
    return a < b ? a : b;
}

// These stand in a routine whose stage is `stage`.
#define MATRIX(pointer, rows, columns, ld, access)                                                           \
    cu2port_solver_stage(&stage, (Staged){pointer, sizeof *(pointer), rows, columns, ld, access, NULL})
#define COLUMN(pointer, length, access) MATRIX(pointer, length, 1, leading(length), access)
#define TRIANGLE(uplo) cu2port_solver_letter(&stage, "LU", uplo)
#define FINISH(call, info) cu2port_solver_end(&stage, stage.status ? 0 : (call), info)

// C's own type for each of LAPACK's letters.
typedef float number_s;
typedef double number_d;
typedef float complex number_c;
typedef double complex number_z;

#endif
