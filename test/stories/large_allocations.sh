#!/bin/bash
# What cudaMemGetInfo calls free can be had in one piece, though a driver's buffer may take only a quarter.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cp "$SOURCE/test/corpus/checks.h" .
cat >program.cu <<'END'
#include "checks.h"
#include <cusparse.h>

__global__ void add(float *to) { *to += 2; }

int main(int argc, char **) {
    size_t available, total;
    float *pool, *pinned, values[2] = {}, one = 1;
    cudaMemGetInfo(&available, &total);
    EXPECT(argc > 1 || available == total, "a CPU has all of its memory");
    if (cudaMalloc(&pool, available) != cudaSuccess) return puts("FAIL: what is free cannot be had");
    float *last = pool + available / sizeof(float) - 4;
    add<<<1, 1>>>(last);
    cudaMemsetAsync(last, 0, 4 * sizeof(float));
    add<<<1, 1>>>(last + 2);

    // A library sees it too: last[last[1] as an index] = last[2].
    cusparseHandle_t handle;
    cusparseSpVecDescr_t sparse;
    cusparseDnVecDescr_t dense;
    cusparseCreate(&handle);
    cusparseCreateSpVec(&sparse, 1, 1, last + 1, last + 2, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
    cusparseCreateDnVec(&dense, 1, last, CUDA_R_32F);
    cusparseScatter(handle, sparse, dense);
    cudaMemcpyAsync(values, last, sizeof values, cudaMemcpyDeviceToHost);
    cudaFree(pool);
    EXPECT(values[0] == 2 && values[1] == 0, "%g, %g", values[0], values[1]);

    EXPECT(cudaMallocHost(&pinned, total / 2) == cudaSuccess, "pinned memory is not the device's to limit");
    cudaMalloc(&pool, sizeof one);
    pinned[total / 8 - 1] = one;
    cudaMemcpy(pool, pinned + total / 8 - 1, sizeof one, cudaMemcpyHostToDevice);
    cudaMemcpy(values, pool, sizeof one, cudaMemcpyDeviceToHost);
    EXPECT(values[0] == one, "%g", values[0]);
    return verdict();
}
END
cu2port cc --to opencl -O0 program.cu -o program -lcusparse

export POCL_MEMORY_LIMIT=1
expect_pass ./program
CU2PORT_DISABLE=fine-grain expect_pass ./program limited
CU2PORT_DISABLE=svm expect_pass ./program limited
