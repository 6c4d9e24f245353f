// Blocks with more rows than the kernel asks about. Rows that run in step add once; atomics add for each.
// modes: opencl ir oclgrind wave64 wave32
#include <cstdio>

__global__ void add_plainly(int *values) { values[threadIdx.x] += 5; }
__global__ void add_atomically(int *values) { atomicAdd(values + threadIdx.x, 100); }
__global__ void add_height(int *values) {
    if (threadIdx.y == 0)
        values[threadIdx.x] += 10000 * blockDim.y;
}

int main() {
    int *values, got[4];
    cudaMalloc(&values, sizeof got);
    cudaMemset(values, 0, sizeof got);
    add_plainly<<<1, dim3(4, 4, 2)>>>(values);
    add_atomically<<<1, dim3(4, 4, 2)>>>(values);
    add_height<<<1, dim3(4, 4, 2)>>>(values);
    bool passed = cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int value : got)
        passed &= value == 40805;
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
