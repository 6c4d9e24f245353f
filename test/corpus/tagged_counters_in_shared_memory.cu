// Counting without atomics, as the oldest histograms do: lanes that collide each store a tagged count, one
// store wins, and the others try again.
// modes: opencl ir wave64 wave32
#include <cstdio>

__device__ unsigned take_ticket(volatile unsigned *counter) {
    unsigned mine;
    do {
        mine = threadIdx.x << 27 | ((*counter & 0xffffff) + 1);
        *counter = mine;
    } while (*counter != mine);
    return (mine & 0xffffff) - 1;
}

__global__ void number_by_key(const int *keys, int *tickets, int count) {
    __shared__ volatile unsigned counters[32];
    counters[threadIdx.x] = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        tickets[i] = take_ticket(counters + keys[i]);
}

int main() {
    const int count = 100;
    int *keys, *tickets, totals[32] = {}, seen[32][count] = {};
    cudaMallocManaged(&keys, count * sizeof(int));
    cudaMallocManaged(&tickets, count * sizeof(int));
    for (int i = 0; i < count; i++)
        totals[keys[i] = i * i % 23]++;
    number_by_key<<<1, 32>>>(keys, tickets, count);
    cudaDeviceSynchronize();
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok = ok && tickets[i] >= 0 && tickets[i] < totals[keys[i]] && !seen[keys[i]][tickets[i]]++;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
