// What NVIDIA's driver has as single instructions, and libclc lacks or computes at length.
#define __NV_CL_C_VERSION 120
#define native_exp(x) __nvvm_ex2_approx_f((x) * 1.442695f)
#define native_divide __nvvm_div_approx_f
#define rsqrt __nvvm_rsqrt_approx_f
