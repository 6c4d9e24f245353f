#!/bin/bash
# What kernels print, and the launches that must fail loudly: assertions, deep recursion, waits that cannot end.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >kernels.cu <<'END'
#include <cassert>
#include <cstdio>

__global__ void print(const char *format, int n) {
    __shared__ char word[3];
    word[0] = 'h', word[1] = 'i', word[2] = 0;
    printf("%lld %zu %5.2f %g %c %s %s %*d%%\n", -(1ll << 40), sizeof(long), 1.5f, 1e-40f, 'x', word, "literal", 4, n);
    printf(format, n, word);
}

__global__ void insist(int n) { assert(n < 3); }

__device__ int depth(int n) { return n ? depth(n - 1) + 1 : 0; }
__device__ void add_branches(int n, long &total);
__device__ long fibonacci(int n) {
    long total = n < 2 ? n : 0;
    add_branches(n, total);
    return total;
}
__device__ void add_branches(int n, long &total) {
    for (int back = 1; n > 1 && back <= 2; back++)
        total += fibonacci(n - back);
}
__global__ void descend(int n) { printf("depth %d, %ld\n", depth(n), fibonacci(20)); }

__device__ int released;

__global__ void stuck(int limit) {
    if (threadIdx.x < limit)
        __syncwarp();
    __syncthreads();
    if (threadIdx.x >= limit)
        __syncwarp(0xffff0000);
    while (atomicAdd(&released, 0)) {}
}

// The translation takes each warp to lie in one row.
__global__ void by_rows(int n) {
    if (threadIdx.y == 0)
        n = __shfl_sync(~0u, n, 0);
    else
        n = __shfl_sync(~0u, n + 1, 0);
    if (n < 0)
        printf("%d\n", n);
}

// The spinning threads must not outlive the one that would have let them go.
__global__ void abandon(int n) {
    if (threadIdx.x == 7) {
        assert(n < 3);
        atomicExch(&released, 1);
    }
    while (!atomicAdd(&released, 0)) {}
}

int main(int, char **argv) {
    char *format;
    cudaMalloc(&format, 16);
    cudaMemcpy(format, "[%d %s]\n", 9, cudaMemcpyHostToDevice);
    int n = atoi(argv[2]);
    switch (argv[1][0]) {
    case 'p': print<<<1, 1>>>(format, n); break;
    case 'i': insist<<<1, 1>>>(n); break;
    case 'd': descend<<<1, 1>>>(n); break;
    case 's': stuck<<<1, 32>>>(n); break;
    case 'b': by_rows<<<1, dim3(n, 2)>>>(n); break;
    default: abandon<<<1, 64>>>(n);
    }
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
END
cu2port cc --to opencl kernels.cu -o kernels

says() {
    ./kernels "$1" "$2" >said 2>&1
    shift 2
    for text; do
        expect_text "$text" said
    done
}
says print 7 '-1099511627776 8  1.50 9.99995e-41 x hi literal    7%' '[7 hi]' cudaSuccess
says insist 2 cudaSuccess
says insist 3 "thread: [0,0,0] Assertion \`n < 3\` failed." cudaErrorAssert
says descend 255 'depth 255, 6765' cudaSuccess
says descend 256 'recursion is deeper than 256 calls' cudaErrorLaunchFailure
says stuck 32 cudaSuccess
says stuck 16 'wait for each other for ever' cudaErrorLaunchFailure
says by_rows 32 cudaSuccess
says by_rows 16 'lanes of one warp took different paths' cudaErrorLaunchFailure
says abandon 2 cudaSuccess
says abandon 3 cudaErrorAssert
CU2PORT_WARPS=nvidia says print 7 "CU2PORT_WARPS is 'nvidia'" cudaErrorNoKernelImageForDevice
