// The kernels of "opencl_keyword_identifiers.cu" in OpenCL C 1.2, translated by cu2port.
#define CU_CONTRACT 2 // the version of their contract with the runtime
#include "opencl_keyword_identifiers.cl.h"

typedef struct image2d_t_ image2d_t_;

struct image2d_t_ {
    int global_;
    int local_;
    int read_only_;
};
CU_ASSERT_SIZE(image2d_t_, 12);

static float step_(float edge, float x) {
    return edge + 2 * x;
}

static float length_(cuda_float2 v) {
    return v.x + v.y;
}

static float dot_(cuda_float2 a, cuda_float2 b) {
    return a.x * b.y - a.y * b.x;
}

static int select_(int which, int a, int b) {
    return which ? a : b;
}

static int barrier_(int x) {
    return x + 1000;
}

static int get_global_id_(int scale) {
    return scale * (uint)get_local_id(0);
}

CU_MOST_THREADS(1024)
__kernel void kernel_(
    __global int *global_ CU_OFFSET(global_),
    image2d_t_ sampler_t_,
    int uniform_,
    __global int *constant_ CU_OFFSET(constant_)) {
    CU_REBASE(global_); CU_REBASE(constant_);
    cu_pocl_start();
    __local int local_[32];
    int half_ = (uint)get_local_size(0) / 2;
    int generic_ = (uint)get_local_id(0);
    local_[generic_] = generic_ * constant_[generic_ & 1];
    cu_block_sync();
    int pipe_ = local_[(generic_ + half_) % (uint)get_local_size(0)];
    cuda_float2 float8_ = make_float2(generic_, 4);
    pipe_ += cu_float_to_int(step_(1.0f, generic_) + length_(float8_) + dot_(float8_, make_float2(2, 7)));
    pipe_ += select_(generic_ & 1, sampler_t_.global_, sampler_t_.local_) * sampler_t_.read_only_;
    if (generic_ < half_) {
        pipe_ = barrier_(pipe_);
    }
    global_[generic_] = pipe_ + uniform_ + get_global_id_(6);
}
