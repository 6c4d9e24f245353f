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

int main() {
    int *out, got[48];
    cudaMalloc(&out, sizeof got);
    transpose<<<1, 32>>>(out);
    reduce<<<1, 32>>>(out + 16);
    bool passed = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int i = 0; i < 48; i++)
        passed &= got[i] == (i < 16 ? 10 * (i % 4) + i / 4 : 10416);
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
