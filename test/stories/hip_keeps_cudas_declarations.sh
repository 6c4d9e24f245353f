#!/bin/bash
# What only a compiler can judge: overloads for both status types, tags, line numbers, and launches in kernels.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >nested.cu <<'END'
#define DEVICE_FUNCTION inline ON_DEVICE
#define ON_DEVICE __device__
__global__ void child(int *v) { v[threadIdx.x] = 1; }
DEVICE_FUNCTION void spawn(int *v) { child<<<1, 4>>>(v); }
END
expect_error 1 'nested.cu:4:43: error: HIP kernels cannot launch' cu2port translate --to hip nested.cu

cat >main.cu <<'END'
#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
struct Surface { struct cudaGraphicsResource *shared; struct cudaExternalMemoryHandleDesc memory; } surface;
static char origin(cudaError_t error) { return error == cudaErrorInvalidDevice ? 'r' : '?'; }
static char origin(CUresult result) {
    switch (result) {
    case CUDA_SUCCESS: return 'd';
    default: return '?';
    }
}
__global__ void count(int *p) {
    asm("popc.b32 %0, %1;"
        : "=r"(*p)
        : "r"(__popc(*p)));
}
int main() {
    int devices;
    CUresult result = cuDeviceGetCount(&devices);
    printf("%c%c%c%c %d\n", origin(cudaSetDevice(99)), origin(result), origin(CUDA_SUCCESS),
           origin(::cuDeviceGetCount(&devices)), __LINE__);
}
END
for mode in wave64 wave64-hip5; do
    has_hipcc $mode || continue
    on_wavefronts $mode cu2port cc --to hip main.cu -o main
    expect_output 'rddd 21' ./main
done

echo 'auto out = thrust::make_tabulate_output_iterator(store);' >later.cu
expect_error 0 "later.cu:1:12: warning: ROCm 6.3 has no" cu2port translate --to hip later.cu -o later
