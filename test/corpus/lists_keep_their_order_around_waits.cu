// modes: opencl ir wave64 wave32
// A shuffle gets a statement of its own, and must still come after the values before it in a list.
#include <cstdio>

struct Three {
    int first, second, third;
};

__device__ int next(int &counter) { return counter = 3 * counter + 1; }

__global__ void fill(Three *out) {
    int counter = threadIdx.x;
    out[threadIdx.x] = Three{counter, next(counter), __shfl_xor_sync(~0u, next(counter), 1)};
}

int main() {
    Three *out;
    cudaMallocManaged(&out, 32 * sizeof *out);
    fill<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int t = 0; t < 32; t++)
        if (out[t].first != t || out[t].second != 3 * t + 1 || out[t].third != 9 * (t ^ 1) + 4)
            return printf("FAIL: thread %d has %d, %d, %d\n", t, out[t].first, out[t].second, out[t].third), 1;
    puts("PASS");
}
