#!/bin/bash
# Shuffle reductions and scans are handed to one lane, whichever importer reads them. The corpus checks the results.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >sums.cu <<'END'
__global__ void reduce(float *p) {
    float v = p[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    p[threadIdx.x] = v;
}
__global__ void scan(int *p) {
    int v = p[threadIdx.x], lane = threadIdx.x % 32;
    for (int d = 1; d < 32; d *= 2) {
        int before = __shfl_up_sync(~0u, v, d);
        if (lane >= d) v += before;
    }
    p[threadIdx.x] = v;
}
__global__ void divide(int *p) {
    int v = p[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) v /= __shfl_xor_sync(~0u, v, d);
    p[threadIdx.x] = v;
}
END
for importer in source ir; do
    cu2port translate --quiet --to opencl --lowering $importer sums.cu -o $importer
    expect_text 'void reduce_lanes(' $importer/sums.cl
    expect_text 'void scan_lanes(' $importer/sums.cl
    expect_no_text divide_lanes $importer/sums.cl # an absent lane would divide by zero
done
