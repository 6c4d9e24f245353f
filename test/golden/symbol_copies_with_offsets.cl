// The kernels of "symbol_copies_with_offsets.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "symbol_copies_with_offsets.cl.h"

typedef struct Line Line;

#ifdef cl_khr_fp64
struct Line {
    short slope;
    double intercept;
};
CU_ASSERT_SIZE(Line, 16);
#endif

#ifdef cl_khr_fp64
static int term(int i, __global int *coefficients, __global Line *line) {
    return coefficients[i] * line->slope + cu_double_to_int(2 * line->intercept);
}
#endif

#ifdef cl_khr_fp64
CU_MOST_THREADS(1024)
__kernel void accumulate(
    __global int *totals CU_OFFSET(totals),
    __global int *coefficients CU_OFFSET(coefficients),
    __global Line *line CU_OFFSET(line),
    __global int *launches CU_OFFSET(launches)) {
    CU_REBASE(totals); CU_REBASE(coefficients); CU_REBASE(line); CU_REBASE(launches);
    totals[(uint)get_local_id(0)] += term((uint)get_local_id(0), coefficients, line);
    if ((uint)get_local_id(0) == 0) {
        (*launches)++;
    }
}
#endif

CU_MOST_THREADS(1024)
__kernel void double_through(__global int *p CU_OFFSET(p)) {
    CU_REBASE(p);
    p[(uint)get_local_id(0)] *= 2;
}
