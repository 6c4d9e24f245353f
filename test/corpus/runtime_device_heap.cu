// malloc in kernels: lists that outlive their kernel, blocks that are used again, and a heap that runs out.
// modes: opencl ir wave64 wave32
#include <cstdio>

struct Link {
    Link *next;
    int value;
};

const int threads = 128, heap_size = 1 << 16;
__device__ Link *lists[threads];

__global__ void build() {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    lists[id] = nullptr;
    for (int i = 0; i <= id % 5; i++) {
        Link *link = i % 2 ? new Link : (Link *)malloc(sizeof(Link));
        *link = {lists[id], id + i};
        lists[id] = link;
    }
}

__global__ void consume(int *sums) {
    int id = blockIdx.x * blockDim.x + threadIdx.x, i = id % 5;
    for (Link *link = lists[id], *next; link; link = next, i--) {
        next = link->next;
        sums[id] += link->value;
        if (i % 2)
            delete link;
        else
            free(link);
    }
}

__global__ void exhaust(int *count) {
    while (*count < heap_size && malloc(1000))
        ++*count;
}

int main() {
    const int rounds = 30; // together they need more than the heap holds
    int *sums, failures = 0;
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, heap_size);
    cudaMallocManaged(&sums, (threads + 1) * sizeof(int));
    cudaMemset(sums, 0, (threads + 1) * sizeof(int));
    for (int round = 0; round < rounds; round++) {
        build<<<4, threads / 4>>>();
        consume<<<2, threads / 2>>>(sums);
    }
    exhaust<<<1, 1>>>(sums + threads);
    failures += cudaDeviceSynchronize() != cudaSuccess;
    for (int id = 0; id < threads; id++)
        failures += sums[id] != rounds * (id % 5 + 1) * (2 * id + id % 5) / 2;
    failures += sums[threads] < 32;
#ifndef __HIPCC__ // AMD's heap grows past the limit
    failures += sums[threads] > 2 * heap_size / 1000;
#endif
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}
