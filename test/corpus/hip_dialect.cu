// A program written for HIP, whose warps are as wide as the wavefront.
// modes: hip64 hip32 hipcc oclgrind
#include <hip/hip_runtime.h>

#include <stdio.h>

__constant__ int bias;

template <class T, int Scale> __global__ void sum_wavefronts(T *sums, int *voters) {
    T value = Scale * (T)hipThreadIdx_x + bias;
    for (int step = warpSize / 2; step > 0; step /= 2)
        value += __shfl_down(value, step);
    int count = __popcll(__ballot(1));
    if (__lane_id() == 0) {
        sums[threadIdx.x / warpSize] = value;
        *voters = count;
    }
}

int main() {
    hipDeviceProp_t properties;
    int *data, one = 1;
    if (hipGetDeviceProperties(&properties, 0) != hipSuccess || hipHostMalloc(&data, 5 * sizeof(int)) != hipSuccess ||
        hipMemcpyToSymbol(HIP_SYMBOL(bias), &one, sizeof one) != hipSuccess)
        return 1;
    hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_wavefronts<int, 2>), dim3(1), dim3(128), 0, 0, data, data + 4);
    int width = properties.warpSize;
    bool ok = hipDeviceSynchronize() == hipSuccess && data[4] == width;
    for (int wavefront = 0; wavefront < 128 / width; wavefront++)
        ok &= data[wavefront] == (2 * wavefront + 1) * width * width; // a run of odd numbers
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
