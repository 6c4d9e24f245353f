// The kernels of "symbol_copies_with_offsets.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// With no shared virtual memory, a pointer arrives as a buffer and an offset.
#ifdef CU2PORT_OFFSETS
#define CU_OFFSET(p) , ulong cu_offset_##p
#define CU_REBASE(p) p = (__global void *)((__global char *)p + cu_offset_##p)
#else
#define CU_OFFSET(p)
#define CU_REBASE(p)
#endif

// The host has the same layouts.
#define CU_ASSERT_SIZE(T, size) typedef char cu_size_of_##T[sizeof(T) == size ? 1 : -1]

typedef struct Line Line;

#ifdef cl_khr_fp64
struct Line {
    short slope;
    double intercept;
};
CU_ASSERT_SIZE(Line, 16);
#endif

#ifdef cl_khr_fp64
// CUDA's result for NaN, and for a value out of range.
static int cu_double_to_int(double value) {
    return value != value ? (-2147483647 - 1) : convert_int_sat(value);
}
#endif

#ifdef cl_khr_fp64
static int term(int i, __global int *coefficients, __global Line *line) {
    return coefficients[i] * line->slope + cu_double_to_int(2 * line->intercept);
}
#endif

#ifdef cl_khr_fp64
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

__kernel void double_through(__global int *p CU_OFFSET(p)) {
    CU_REBASE(p);
    p[(uint)get_local_id(0)] *= 2;
}
