#!/bin/bash
# Kernels with no race and no spin get no added wait and are not stepped, whichever importer reads them.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >plain.cu <<'END'
#include <cuda/atomic>
#include <cuda_fp16.h>

__global__ void tree(const float *in, float *out) {
    extern __shared__ float s[];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    for (int d = blockDim.x / 2; d; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    out[t] = s[0];
}
__global__ void bitonic(int *keys, int n) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = keys[t];
    __syncthreads();
    for (int k = 2; k <= n; k *= 2)
        for (int j = k / 2; j; j /= 2) {
            int other = t ^ j;
            if (other > t && (s[t] > s[other]) == !(t & k)) {
                int held = s[t];
                s[t] = s[other], s[other] = held;
            }
            __syncthreads();
        }
    keys[t] = s[t];
}
__global__ void halo(const float *in, float *out, int width) {
    __shared__ float tile[18][18];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y + 1][x + 1] = in[y * width + x];
    if (x == 15) tile[y + 1][x + 2] = in[y * width + x + 1];
    __syncthreads();
    out[y * width + x] = tile[y + 1][x + 2];
}
__global__ void own_histogram(const unsigned char *in, int *out, int n) {
    __shared__ int counts[16 * 64];
    for (int i = threadIdx.x; i < n; i += 64) counts[in[i] % 16 * 64 + threadIdx.x]++;
    out[threadIdx.x] = counts[threadIdx.x];
}
__global__ void in_place(float *a, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = k + 1; j < n; j++) a[i * n + j] -= a[i * n + k] * a[k * n + j];
}
__global__ void retries(float *sum, __half *narrow, int *most, int **block) {
    atomicAdd(sum, 1.0f);
    atomicAdd(narrow, __half(1));
    for (int seen = *most, old; seen < 7 && (old = atomicCAS(most, seen, 7)) != seen;) seen = old;
    cuda::atomic_ref<int, cuda::thread_scope_device> counter(*most);
    for (int seen = counter.load(); !counter.compare_exchange_weak(seen, seen * 3);) {}
    free(block[threadIdx.x]);
    block[threadIdx.x] = (int *)malloc(4);
}
__global__ void insert(unsigned *table, unsigned key) {
    for (unsigned slot = key % 97; atomicCAS(table + slot, 0, key + threadIdx.x); slot = (slot + 1) % 97) {}
}
__global__ void tickets(int *next, int *out, int n) {
    for (int i; (i = atomicAdd(next, 1)) < n;) out[i] = threadIdx.x;
}
__global__ void queue(int *marks, int n) {
    __shared__ int next;
    if (threadIdx.x == 0) next = 0;
    __syncthreads();
    for (int i; (i = atomicAdd(&next, 1)) < n;) atomicCAS(marks + i, 0, 1);
}
__global__ void search(volatile int *found, const int *in, int n) {
    for (int i = threadIdx.x; i < n && !*found; i += 64)
        if (in[i] == 7) atomicExch((int *)found, 1);
}
__global__ void warp_rows(const float *in, float *out, int rows) {
    float v = 0;
    for (int row = threadIdx.x / 32; row < rows; row += blockDim.x / 32) v += __shfl_xor_sync(~0u, in[row], 1);
    out[threadIdx.x] = __shfl_xor_sync(~0u, v, 2);
}
END
for importer in source ir; do
    cu2port translate --to opencl --lowering $importer plain.cu -o $importer 2>notes
    expect_no_text stepped-kernel notes
    expect_no_text 'lanes exchange values' $importer/plain.cl
done
