#include "count.h"

// Each warp votes, and its first lane adds the result.
__global__ void count_kernel(const int *values, int size, int *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned evens = __ballot_sync(0xffffffff, i < size && values[i] % 2 == 0);
    if (threadIdx.x % 32 == 0)
        atomicAdd(count, __popc(evens));
}

void count_evens(const int *values, int size, int *count) {
    count_kernel<<<(size + 127) / 128, 128>>>(values, size, count);
}
