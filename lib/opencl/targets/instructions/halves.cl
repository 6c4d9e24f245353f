// For the rows whose devices round halves to nearest and keep their denormals, which cl_khr_fp16 does not promise.

//@ CU_HALVES
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CU_HALVES(bits) as_half2((uint)(bits))

//@ cu_add_half_pair
#define cu_add_half_pair(a, b) as_uint(CU_HALVES(a) + CU_HALVES(b))

//@ cu_subtract_half_pair
#define cu_subtract_half_pair(a, b) as_uint(CU_HALVES(a) - CU_HALVES(b))

//@ cu_multiply_half_pair
#define cu_multiply_half_pair(a, b) as_uint(CU_HALVES(a) * CU_HALVES(b))

//@ cu_fma_half_pair
#define cu_fma_half_pair(a, b, c) as_uint(fma(CU_HALVES(a), CU_HALVES(b), CU_HALVES(c)))

//@ cu_widen_half
#define cu_widen_half(bits) (float)CU_HALVES(bits).x

//@ cu_nearest_half
#define cu_nearest_half(x) as_ushort((half)(x)) // under CU_HALVES
