// args: translate --to opencl --lowering source
struct Counter {
    int *total;
    __device__ ~Counter() { atomicAdd(total, 1); }
};
__global__ void count(int *total) { Counter counter{total}; }
