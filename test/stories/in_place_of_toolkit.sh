#!/bin/bash
# A C program that calls the runtime, and is linked by the C compiler, builds against the toolkit-shaped folder.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >kernel.cu <<'EOF'
__global__ void triple(int *x) { *x *= 3; }
extern "C" void run(int *x) { triple<<<1, 1>>>(x); }
EOF
cat >main.c <<'EOF'
#include <cuda_runtime.h>
#include <stdio.h>
void run(int *x);
int main(void) {
    int value = 14, *x;
    cudaMalloc((void **)&x, sizeof value);
    cudaMemcpy(x, &value, sizeof value, cudaMemcpyHostToDevice);
    run(x);
    cudaMemcpy(&value, x, sizeof value, cudaMemcpyDeviceToHost);
    puts(value == 42 ? "PASS" : "FAIL");
}
EOF
cuda=$BUILD/lib/cu2port/cuda
"$cuda/bin/nvcc" -I"$cuda/include" -c kernel.cu
cc -I"$cuda/include" main.c kernel.o -L"$cuda/lib64" -lcuda -lcudart_static -o program
expect_pass ./program

"$cuda/bin/nvcc" -cuda kernel.cu
c++ -c kernel.cu.cpp.ii -o kernel.o
cc -I"$cuda/include" main.c kernel.o -L"$cuda/lib64" -lcudart -o program
expect_pass ./program
