// A dot product: each block sums in shared memory, and adds its part to the total.
#include <cstdio>
#include <cuda_runtime.h>

constexpr int threads = 256;

__global__ void dot(const int *a, const int *b, int n, int *total) {
    __shared__ int partial[threads];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < n ? a[i] * b[i] : 0;
    __syncthreads();

    // Halve the number of live sums until one is left.
    for (int half = threads / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        atomicAdd(total, partial[0]);
}

int main() {
    constexpr int n = 100000;
    static int a[n], b[n];
    int expected = 0;
    for (int i = 0; i < n; i++) {
        a[i] = i % 17;
        b[i] = i % 5;
        expected += a[i] * b[i];
    }

    int *device_a, *device_b, *device_total;
    cudaMalloc(&device_a, sizeof a);
    cudaMalloc(&device_b, sizeof b);
    cudaMalloc(&device_total, sizeof(int));
    cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice);
    cudaMemset(device_total, 0, sizeof(int));
    dot<<<(n + threads - 1) / threads, threads>>>(device_a, device_b, n, device_total);

    int total = 0;
    cudaError_t error = cudaMemcpy(&total, device_total, sizeof total, cudaMemcpyDeviceToHost);
    bool ok = error == cudaSuccess && total == expected;
    printf("%s: the device found %d, the host %d\n", ok ? "PASS" : "FAIL", total, expected);
    return !ok;
}
