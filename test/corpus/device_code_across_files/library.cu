#include "library.cuh"

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int calls = 100;
static __device__ int offset = 5; // main.cu has its own

static __device__ int adjust(int x) { return x + offset; }

__device__ int weigh(int x) {
    atomicAdd(&calls, 1);
    return adjust(x * weights[x % 4]);
}

static __global__ void raise() { offset += calls; }

int offset_used_by_library() {
    int value = 0;
    raise<<<1, 1>>>();
    cudaMemcpyFromSymbol(&value, offset, sizeof value);
    return value;
}
