// Reinterpretations, and conversions between integers and floating point in each rounding mode.
#ifndef CU2PORT_DEVICE_CONVERSIONS_H
#define CU2PORT_DEVICE_CONVERSIONS_H

#include "binding.h"

__device__ int __float_as_int(float) CU2PORT_BUILTIN(as_int, if);
__device__ unsigned __float_as_uint(float) CU2PORT_BUILTIN(as_uint, If);
__device__ float __int_as_float(int) CU2PORT_BUILTIN(as_float, fi);
__device__ float __uint_as_float(unsigned) CU2PORT_BUILTIN(as_float, fI);
__device__ long long __double_as_longlong(double) CU2PORT_BUILTIN(as_long, ld);
__device__ double __longlong_as_double(long long) CU2PORT_BUILTIN(as_double, dl);

__device__ inline int __double2hiint(double x) {
    return (int)(__double_as_longlong(x) >> 32);
}
__device__ inline int __double2loint(double x) {
    return (int)__double_as_longlong(x);
}
__device__ inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)((unsigned long long)(unsigned)high << 32 | (unsigned)low));
}

#define CU2PORT_TO_WHOLE(name, To, From, f)                                                                  \
    __device__ inline To name##_rn(From x) {                                                                 \
        return (To)__builtin_rint##f(x);                                                                     \
    }                                                                                                        \
    __device__ inline To name##_rz(From x) {                                                                 \
        return (To)x;                                                                                        \
    }                                                                                                        \
    __device__ inline To name##_ru(From x) {                                                                 \
        return (To)__builtin_ceil##f(x);                                                                     \
    }                                                                                                        \
    __device__ inline To name##_rd(From x) {                                                                 \
        return (To)__builtin_floor##f(x);                                                                    \
    }

CU2PORT_TO_WHOLE(__float2int, int, float, f)
CU2PORT_TO_WHOLE(__float2uint, unsigned, float, f)
CU2PORT_TO_WHOLE(__float2ll, long long, float, f)
CU2PORT_TO_WHOLE(__float2ull, unsigned long long, float, f)
CU2PORT_TO_WHOLE(__double2int, int, double, )
CU2PORT_TO_WHOLE(__double2uint, unsigned, double, )
CU2PORT_TO_WHOLE(__double2ll, long long, double, )
CU2PORT_TO_WHOLE(__double2ull, unsigned long long, double, )

#undef CU2PORT_TO_WHOLE

#define CU2PORT_CONVERSION(name, To, From, builtin, signature)                                               \
    __device__ To name##_rn(From) CU2PORT_BUILTIN(builtin##_rte, signature);                                 \
    __device__ To name##_rz(From) CU2PORT_BUILTIN(builtin##_rtz, signature);                                 \
    __device__ To name##_ru(From) CU2PORT_BUILTIN(builtin##_rtp, signature);                                 \
    __device__ To name##_rd(From) CU2PORT_BUILTIN(builtin##_rtn, signature);

CU2PORT_CONVERSION(__double2float, float, double, convert_float, fd)
CU2PORT_CONVERSION(__int2float, float, int, convert_float, fi)
CU2PORT_CONVERSION(__uint2float, float, unsigned, convert_float, fI)
CU2PORT_CONVERSION(__ll2float, float, long long, convert_float, fl)
CU2PORT_CONVERSION(__ull2float, float, unsigned long long, convert_float, fL)
CU2PORT_CONVERSION(__ll2double, double, long long, convert_double, dl)
CU2PORT_CONVERSION(__ull2double, double, unsigned long long, convert_double, dL)

#undef CU2PORT_CONVERSION

__device__ double __int2double_rn(int) CU2PORT_BUILTIN(convert_double, di);
__device__ double __uint2double_rn(unsigned) CU2PORT_BUILTIN(convert_double, dI);

#endif
