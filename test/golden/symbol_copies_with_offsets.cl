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

// The runtime names the kind of device. Without it, the compiler's macros do.
#define CU_WARP_SIZE 32
#if defined(CU_TARGET_NVIDIA) || defined(CU_TARGET_AMD) || defined(CU_TARGET_SUBGROUPS) || defined(CU_TARGET_EMULATED)
#elif (defined(__NV_CL_C_VERSION) || defined(__NVPTX__)) && CU_WARP_SIZE == 32
#define CU_TARGET_NVIDIA 70
#elif defined(__AMDGCN__) && CU_WARP_SIZE == 32
#define CU_TARGET_AMD 1
#elif 1
#define CU_TARGET_EMULATED 1
#endif

// AMD's compiler allows a block 256 threads, unless it is told more.
#ifdef __AMDGCN__
#define CU_MOST_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define CU_MOST_THREADS(threads)
#endif

#if defined(CU_TARGET_NVIDIA)
#define CU_PTX(T, kind, text, ...) ({ T cu_result; __asm__(text ";" : "=" kind(cu_result) : __VA_ARGS__); cu_result; })
#define cu_double_to_int(x) CU_PTX(int, "r", "cvt.rzi.s32.f64 %0, %1", "d"(x))
#endif

#ifndef CU_CONVERSION
// PTX saturates, and has a set value for NaN. OpenCL promises 0 for it, but PoCL and Oclgrind do not give that.
#define CU_CONVERSION(From, To, for_nan) \
    static To cu_##From##_to_##To(From value) { return value != value ? for_nan : convert_##To##_sat(value); }
#endif

#ifdef cl_khr_fp64
#ifndef cu_double_to_int
CU_CONVERSION(double, int, INT_MIN)
#endif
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
