__device__ int elsewhere(int value);

__global__ void apply(int *values) {
    values[threadIdx.x] = elsewhere(threadIdx.x);
}
