// The kernels of "struct_of_pointers_by_value.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime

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
#define cu_shift_right_ulong(x, count) CU_PTX(ulong, "l", "shr.u64 %0, %1, %2", "l"(x), "r"(count))
#endif

#ifndef CU_SHIFT
// As in CUDA, a count of the width or more shifts every bit out.
#define CU_SHIFT(way, T, symbol, beyond) \
    static T cu_shift_##way##_##T(T value, uint count) { return count < 8 * sizeof(T) ? value symbol count : beyond; }
#endif

#ifndef cu_shift_right_ulong
CU_SHIFT(right, ulong, >>, 0)
#endif

// The host has the same layouts.
#define CU_ASSERT_SIZE(T, size) typedef char cu_size_of_##T[sizeof(T) == size ? 1 : -1]

typedef struct Job_bytes Job_bytes;
typedef struct Job Job;
typedef struct Span Span;

struct Job_bytes {
    ulong words[8];
};
CU_ASSERT_SIZE(Job_bytes, 64);

struct __attribute__((may_alias)) Span {
    __global float *data;
    ulong count;
};
CU_ASSERT_SIZE(Span, 16);

struct __attribute__((may_alias)) Job {
    bool subtract;
    __global const float *inputs[2];
    char bias;
    Span out;
    __global const float *optional;
    ulong wide;
};
CU_ASSERT_SIZE(Job, 64);

CU_MOST_THREADS(1024)
__kernel void run(uchar enabled_argument, Job_bytes job_argument, ulong shift) {
    bool enabled = enabled_argument;
    Job job = *(Job *)&job_argument;
    ulong i = (uint)get_group_id(0) * (ulong)(uint)get_local_size(0) + (uint)get_local_id(0);
    if (!enabled || i >= job.out.count) {
        return;
    }
    job.out.data += i;
    float a = job.inputs[0][i];
    float b = job.inputs[1][i];
    float extra = job.optional ? job.optional[i] : 0.5f;
    *job.out.data = (job.subtract ? a - b : a + b) + (int)job.bias + extra + (float)cu_shift_right_ulong(job.wide, (uint)shift);
}
