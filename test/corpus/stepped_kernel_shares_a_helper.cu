// One helper with an uneven loop serves a kernel with plain barriers and one whose threads take turns.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5 wave32-hip5
#include "checks.h"

__device__ int steps_to_one(int n) {
    int steps = 0;
    for (; n > 1; steps++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    return steps;
}

__global__ void plain(int *out) {
    __shared__ int steps[64];
    steps[threadIdx.x] = steps_to_one(threadIdx.x + 1);
    __syncthreads();
    out[threadIdx.x] = steps[63 - threadIdx.x];
}

__global__ void in_turns(int *out, int rounds) {
    __shared__ int steps[64];
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
        for (int part = 0; part < rounds; part++) {
            steps[threadIdx.x] = steps_to_one(threadIdx.x + 1);
            if (threadIdx.x / 32 == part % 2) {
                sum += __shfl_xor_sync(~0u, 0, 1);
                __syncthreads();
            } else {
                __syncthreads();
            }
            sum += steps[63 - threadIdx.x];
            __syncthreads();
        }
    }
    out[threadIdx.x] = sum;
}

int main() {
    int *out;
    cudaMallocManaged(&out, 128 * sizeof(int));
    plain<<<1, 64>>>(out);
    in_turns<<<1, 64>>>(out + 64, 3);
    cudaDeviceSynchronize();
    EXPECT(out[63] == 0 && out[63 - 26] == 111);
    for (int t = 0; t < 64; t++)
        EXPECT(out[64 + t] == 9 * out[t]);
    return verdict();
}
