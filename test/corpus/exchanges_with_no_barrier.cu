// Lanes of one warp that exchange values through shared memory, with no barrier and no volatile.
// modes: opencl oclgrind wave64 wave32 wave64-hip5 wave32-hip5
// always: wave64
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

__device__ void sum_along(int *first, int stride) {
    int a = first[0], b = first[stride], c = first[2 * stride];
    first[stride] += a;
    first[2 * stride] += a + b;
    first[3 * stride] += a + b + c;
}

// Each cell ends as the area of the rectangle above it and to its left.
__global__ void through_helpers(int *out) {
    __shared__ int cells[16];
    int t = threadIdx.x;
    for (int i = 0; i < 4; i++)
        cells[4 * i + t] = 1;
    sum_along(cells + 4 * t, 1);
    sum_along(cells + t, 4);
    for (int i = 0; i < 4; i++)
        out[4 * t + i] = cells[4 * t + i];
}

// Each warp stages tiles of its own, and the second goes round more often.
__global__ void tiles_in_a_loop(int *out) {
    __shared__ int staged[64];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, sum = 0;
    for (int tile = 1; tile <= 2 + warp; tile++) {
        staged[warp * 32 + lane] = tile * lane;
        if (lane == 5)
            continue;
        for (int k = 0; k < 32; k++)
            sum += staged[warp * 32 + k];
    }
    out[threadIdx.x] = sum;
}

static int expected(int i) {
    if (i < 80)
        return i < 16 ? 10 * (i % 4) + i / 4 : i < 48 ? 10416 : i - 47;
    if (i < 96)
        return ((i - 80) / 4 + 1) * (i % 4 + 1);
    return i % 32 == 5 ? 0 : 496 * (i < 128 ? 3 : 6);
}

int main() {
    int *out, got[160];
    cudaMalloc(&out, sizeof got);
    transpose<<<1, 32>>>(out);
    reduce<<<1, 32>>>(out + 16);
    scan_with_fences<<<1, 32>>>(out + 48);
    through_helpers<<<1, 4>>>(out + 80);
    tiles_in_a_loop<<<1, 64>>>(out + 96);
    bool passed = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int i = 0; i < 160; i++)
        passed &= got[i] == expected(i);
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
