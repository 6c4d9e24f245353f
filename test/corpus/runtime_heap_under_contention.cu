// Many threads take and free blocks of many sizes at once. None may fail or share a byte, and in the end the
// heap holds one block of its whole size.
// modes: opencl ir wave64 wave32
#include <cstdio>

const int threads = 512, slots = 4, heap_size = 4 << 20;

__global__ void churn(int *faults) {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, seed = id;
    unsigned *blocks[slots] = {}, lengths[slots] = {};
    for (int turn = 0; turn < 200 + slots; turn++) {
        int slot = turn % slots;
        for (unsigned i = 0; i < lengths[slot]; i++)
            if (blocks[slot][i] != id * slots + slot)
                atomicAdd(faults, 1);
        free(blocks[slot]);
        seed = seed * 1664525u + 1013904223u;
        lengths[slot] = turn < 200 ? 1 + (seed >> 12) % (seed >> 30 ? 24 : 500) : 0;
        blocks[slot] = lengths[slot] ? (unsigned *)malloc(lengths[slot] * sizeof(unsigned)) : nullptr;
        if ((lengths[slot] && !blocks[slot]) || (size_t)blocks[slot] % 16) {
            atomicAdd(faults, 1);
            return;
        }
        for (unsigned i = 0; i < lengths[slot]; i++)
            blocks[slot][i] = id * slots + slot;
    }
}

// Small blocks that stay must not break up the room that large ones need.
__global__ void leave_crumbs(int *faults) {
    for (int i = 0; i < 20000; i++) {
        void *passing = malloc(1000);
        if (!passing || (i % 200 == 0 && !malloc(8)))
            atomicAdd(faults, 1);
        free(passing);
    }
    if (!malloc(heap_size - 2000))
        atomicAdd(faults, 1);
#ifndef __HIPCC__ // AMD's heap grows past the limit
    if (malloc(2ull * heap_size) || malloc(~0ull))
        atomicAdd(faults, 1);
#endif
}

int main() {
    int *faults;
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, heap_size);
    cudaMallocManaged(&faults, sizeof(int));
    *faults = 0;
    churn<<<threads / 32, 32>>>(faults);
    leave_crumbs<<<1, 1>>>(faults);
    if (cudaDeviceSynchronize() != cudaSuccess || *faults)
        return printf("FAIL: %d\n", *faults), 1;
    puts("PASS");
}
