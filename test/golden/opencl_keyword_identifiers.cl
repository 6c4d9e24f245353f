// The kernels of "opencl_keyword_identifiers.cu" in OpenCL C 1.2, translated by cu2port.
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

#define cu_block_sync() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// These marks keep PoCL's compiler from faults that it has with barriers. Other compilers need none.
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__SPIR__) && !defined(__NVPTX__)
#define cu_pocl_start() \
    if (get_local_id(0) > 65535) __asm__ volatile(""); else if (get_local_id(1) > 65535) __asm__ volatile(" ")
#define cu_pocl_join() \
    ({ barrier(CLK_LOCAL_MEM_FENCE); __asm__ volatile("" :: "i"(__COUNTER__)); barrier(CLK_LOCAL_MEM_FENCE); })
#define cu_pocl_if(test) for (bool cu_once = (test); cu_pocl_join(), cu_once; cu_once = false)
#define cu_pocl_uneven if (get_local_size(2) < 65536)
#define cu_pocl_hide(n) \
    ((n) ^ ({ int cu_zero = 0; __asm__("" : "+r"(cu_zero) : "i"(__COUNTER__)); cu_zero; }))
#define cu_pocl_nested for (int cu_turn = cu_pocl_hide(0); cu_pocl_join(), cu_turn < 1; cu_turn++)
#define cu_pocl_omits(pragma)
#undef cu_block_sync
#define cu_block_sync() (barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE), \
                         barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#else
#define cu_pocl_start()
#define cu_pocl_join() (void)0
#define cu_pocl_if if
#define cu_pocl_uneven
#define cu_pocl_hide(n) (n)
#define cu_pocl_nested
#define cu_pocl_omits(pragma) _Pragma(pragma)
#endif

#if defined(CU_TARGET_NVIDIA)
#define CU_PTX(T, kind, text, ...) ({ T cu_result; __asm__(text ";" : "=" kind(cu_result) : __VA_ARGS__); cu_result; })
#define cu_float_to_int(x) CU_PTX(int, "r", "cvt.rzi.s32.f32 %0, %1", "f"(x))
#endif

#if defined(CU_TARGET_AMD)
#define CU_VALU(T, text, x) ({ T cu_result; __asm__(text " %0, %1" : "=v"(cu_result) : "v"(x)); cu_result; })
#define cu_float_to_int(x) CU_VALU(int, "v_cvt_i32_f32", x) // it saturates, and NaN gives 0
#endif

#ifndef CU_CONVERSION
// PTX saturates, and has a set value for NaN. OpenCL promises 0 for it, but PoCL and Oclgrind do not give that.
#define CU_CONVERSION(From, To, for_nan) \
    static To cu_##From##_to_##To(From value) { return value != value ? for_nan : convert_##To##_sat(value); }
#endif

#ifndef cu_float_to_int
CU_CONVERSION(float, int, 0)
#endif

// The host has the same layouts.
#define CU_ASSERT_SIZE(T, size) typedef char cu_size_of_##T[sizeof(T) == size ? 1 : -1]

typedef struct cuda_float2 cuda_float2;
typedef struct image2d_t_ image2d_t_;

struct __attribute__((aligned(8))) cuda_float2 {
    float x;
    float y;
};
CU_ASSERT_SIZE(cuda_float2, 8);

struct image2d_t_ {
    int global_;
    int local_;
    int read_only_;
};
CU_ASSERT_SIZE(image2d_t_, 12);

static cuda_float2 make_float2(float x, float y) {
    cuda_float2 vector = {x, y};
    return vector;
}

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
