#!/bin/bash
# A launch that CUDA allows runs on a device with smaller blocks, or with no local memory to spare.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >blocks.cu <<'END'
#include "checks.h"
__device__ unsigned place() {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__global__ void alone(int *out) { out[place()] = (threadIdx.z * 1024 + threadIdx.y) * 1024 + threadIdx.x; }
__global__ void together(int *out) {
    __shared__ int values[1024];
    int threads = blockDim.x * blockDim.y * blockDim.z, rank = place() % threads;
    values[rank] = place();
    __syncthreads();
    out[place()] = __shfl_sync(~0u, values[threads - 1 - rank], 0);
}
int main(int argc, char **) {
    for (dim3 block : {dim3(1024), dim3(1021), dim3(10, 7, 9)}) {
        int threads = block.x * block.y * block.z;
        DeviceArray<int> out(12 * threads);
        (argc > 1 ? together : alone)<<<dim3(3, 2, 2), block>>>(out.data);
        std::vector<int> got = out.read();
        for (int i = 0; i < 12 * threads; i++) {
            int rank = i % threads, row = rank / block.x;
            int wanted = argc > 1 ? i - rank + threads - 1 - rank / 32 * 32
                                  : (row / block.y * 1024 + row % block.y) * 1024 + rank % block.x;
            EXPECT(got[i] == wanted, "%d of blocks of %d is %d", i, threads, got[i]);
        }
    }
    return verdict();
}
END
cp "$SOURCE/test/corpus/checks.h" .
cu2port cc --to opencl -O0 blocks.cu -o blocks
cu2port cc --to opencl -O0 --stepped blocks.cu -o stepped
POCL_MAX_WORK_GROUP_SIZE=256 expect_pass ./blocks
POCL_MAX_WORK_GROUP_SIZE=256 expect_error 1 'allows it 256. Translated with --stepped' ./blocks together
POCL_MAX_WORK_GROUP_SIZE=256 expect_pass ./stepped together

cat >full.cu <<'END'
#include "checks.h"
__global__ void swap_pairs(int *out) {
    __shared__ int table[12288];
    for (int i = threadIdx.x; i < 12288; i += blockDim.x) table[i] = i + blockIdx.x;
    __syncthreads();
    out[blockIdx.x * 64 + threadIdx.x] = __shfl_xor_sync(~0u, table[12287 - threadIdx.x], 1);
}
int main() {
    DeviceArray<int> out(128);
    swap_pairs<<<2, 64>>>(out.data);
    std::vector<int> got = out.read();
    for (int i = 0; i < 128; i++) EXPECT(got[i] == 12287 - (i % 64 ^ 1) + i / 64, "%d is %d", i, got[i]);
    return verdict();
}
END
for form in '' --stepped; do
    cu2port cc --to opencl -O0 $form full.cu -o full
    expect_pass oclgrind --build-options -cl-opt-disable --local-mem-size 49152 ./full
done
expect_error 1 'needs 49152 bytes of local memory' oclgrind --local-mem-size 32768 ./full
