// Lanes of one warp that exchange values through shared memory, with no barrier and no volatile.
// modes: opencl
#include <cstdio>

__global__ void transpose(int *out) {
    __shared__ int tile[4][4];
    int t = threadIdx.x;
    if (t >= 4)
        return;
    int *row = tile[t];
    for (int i = 0; i < 4; i++)
        row[i] = 10 * t + i;
    for (int i = 0; i < 4; i++)
        out[4 * t + i] = tile[i][t];
}

__global__ void reduce(int *out) {
    __shared__ int sums[32], total;
    int t = threadIdx.x;
    sums[t] = t * t;
    sums[31 - t] = sums[t];
    for (int step = 16; step > 0; step /= 2)
        if (t < step)
            sums[t] += sums[t + step];
    if (t == 31)
        total = sums[0];
    out[t] = total;
}

__global__ void scan_with_fences(int *out) {
    __shared__ int sums[48];
    int t = threadIdx.x, at = t + 16;
    sums[t] = 0;
    __threadfence_block();
    sums[at] = 1;
    __threadfence_block();
    for (int round = 0; round < 5; round++) {
        sums[at] += sums[at - (1 << round)];
        __threadfence_block();
    }
    out[t] = sums[at];
}

int main() {
    int *out, got[80];
    cudaMalloc(&out, sizeof got);
    transpose<<<1, 32>>>(out);
    reduce<<<1, 32>>>(out + 16);
    scan_with_fences<<<1, 32>>>(out + 48);
    bool passed = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int i = 0; i < 80; i++)
        passed &= got[i] == (i < 16 ? 10 * (i % 4) + i / 4 : i < 48 ? 10416 : i - 47);
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
