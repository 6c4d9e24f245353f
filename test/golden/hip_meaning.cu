// Where a new name is not enough.
#include <stdio.h>
#include <cuda_runtime.h>

#define CHECK(call) if (cuda##call != cudaSuccess) puts("cuda" #call " failed")

// CUDA has no atomicMin for floats and no operators for vectors. HIP has both.
__device__ float atomicMin(float *address, float value) {
    return __int_as_float(atomicMin((int *)address, __float_as_int(value)));
}
__device__ void operator+=(float2 &a, float2 b) { a.x += b.x, a.y += b.y; }

__global__ void lowest(float *out, const float *in) {
    register float value = in[threadIdx.x];
    for (int step = warpSize / 2; step > 0; step /= 2)
        value = min(value, __shfl_down_sync(0xffffffff, value, step));
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
#if __CUDA_ARCH__ >= 600
    if (lane == 0)
        atomicMin(out, value);
#endif
}

int main() {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    float *data;
    CHECK(Malloc(&data, 64 * sizeof(float)));
    lowest<<<1, properties.warpSize>>>(data, data + 1);
    return cudaDeviceSynchronize();
}
