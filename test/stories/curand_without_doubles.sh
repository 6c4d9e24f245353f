#!/bin/bash
# Kernels that draw only floats and integers run on a device that has no doubles.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >program.cu <<'END'
#include <cmath>
#include <cstdio>
#include <curand_kernel.h>

template <class State> __host__ __device__ float sum(State *stored) {
    State state;
    curand_init(7, 3, 0, &state);
    float total = curand(&state) % 8;
    total += curand_uniform(&state);
    total += curand_normal(&state);
    *stored = state;
    return total + curand_log_normal(stored, 0, 1);
}
template <class State> __global__ void draw(State *stored, float *out) { *out = sum(stored); }

template <class State> bool agrees() {
    State own, *stored;
    float *out;
    cudaMalloc(&stored, sizeof own);
    cudaMallocManaged(&out, sizeof *out);
    draw<<<1, 1>>>(stored, out);
    return cudaDeviceSynchronize() == cudaSuccess && fabsf(*out - sum(&own)) < 1e-4f;
}

int main() { puts(agrees<curandState>() && agrees<curandStatePhilox4_32_10_t>() ? "PASS" : "FAIL"); }
END
for lowering in source ir; do
    CU2PORT_DISABLE=doubles expect_pass cu2port run -O0 --lowering $lowering program.cu
done
