// The kernels of "struct_of_pointers_by_value.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "struct_of_pointers_by_value.cl.h"

typedef struct Job Job;
typedef struct Span Span;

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
    *job.out.data = (job.subtract ? a - b : a + b) + (int)job.bias + extra +
            (float)cu_shift_right_ulong(job.wide, (uint)shift);
}
