// Where a new name is not enough.
#include <stdio.h>
#include <hip/hip_runtime.h>
#include "cu2port/hip/warp.h"
#include "cu2port/hip/properties.h"
#include "cu2port/hip/min_max.h"
#include "cu2port/hip/atomics.h"
#include "cu2port/hip/ptx.h"
#define cudaMalloc hipMalloc

#define CHECK(call) if (cuda##call != hipSuccess) puts("cuda" #call " failed")

// CUDA has no atomicMin for floats and no operators for vectors. HIP has both.
__device__ float atomicMin(float *address, float value) CU2PORT_PREFERRED {
    return __int_as_float(atomicMin((int *)address, __float_as_int(value)));
}
__device__ void operator+=(float2 &a, float2 b) CU2PORT_PREFERRED { a.x += b.x, a.y += b.y; }

__global__ void lowest(float *out, const float *in) {
    float value = in[threadIdx.x];
    for (int step = cu2port_warpSize / 2; step > 0; step /= 2)
        value = min(value, cu2port_shfl_down_sync(0xffffffff, value, step));
    unsigned lane;
    do { auto &ptx_0 = (lane); namespace ptx = ::cu2port::ptx; ptx::reg ptx_r0 = 0; ptx_r0 = ptx::bits((unsigned)(ptx::as<unsigned>(ptx::lane()))); ptx::set(ptx_0, ptx_r0); } while (0);
#if CU2PORT_CUDA_ARCH >= 600
    if (lane == 0)
        atomicMin(out, value);
#endif
}

int main() {
    hipDeviceProp_t properties;
    cu2port_GetDeviceProperties(&properties, 0);
    float *data;
    CHECK(Malloc(&data, 64 * sizeof(float)));
    lowest<<<1, properties.warpSize>>>(data, data + 1);
    return hipDeviceSynchronize();
}
