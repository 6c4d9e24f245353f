#!/bin/bash
# Which kernels get a guard against their idle rows, and which a warning too.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >rows.cu <<'END'
#define BUMP(name) __global__ void name(float *x) { x[threadIdx.x] += 1; }
__device__ void put(float *to, float value) { *to = value; }
BUMP(plain_number) BUMP(plain_variable) BUMP(plain_members) BUMP(plain_queried)
template <class T> __global__ void plain_template(T *x) { x[threadIdx.x] += 1; }
__global__ void plain_asks(float *x) { x[threadIdx.y] += 1; }
__global__ void plain_writes(float *x) { x[threadIdx.x] = 1; }
__global__ void plain_copies(float *x, float *y) { x[threadIdx.x] = y[threadIdx.x]; }
BUMP(guarded_parameter) BUMP(guarded_lent) BUMP(guarded_unlaunched) BUMP(guarded_by_address) BUMP(guarded_changed)
__global__ void guarded_may_alias(float *x, float *y) { x[threadIdx.x] = y[threadIdx.x] + 1; }
BUMP(warned_literal) BUMP(warned_variable) BUMP(warned_deep)
__global__ void warned_through_helper(float *x) {
    float *mine = x + threadIdx.x;
    put(mine, x[threadIdx.x] * 2);
}
__global__ void plain_tiles(float *x, float *y, int n) {
    __shared__ float tile[32];
    float sum = 0;
    for (int i = 0; i < n; i++) {
        tile[threadIdx.x] = x[i];
        __syncthreads();
        sum += tile[31 - threadIdx.x];
        __syncthreads();
    }
    y[threadIdx.x] = sum;
}
__global__ void guarded_skips_barrier(float *x, int n) {
    float old = x[threadIdx.x];
    if (n) __syncthreads();
    x[threadIdx.x] = old + 1;
}
void choose(dim3 &block);
template <class T> void launch(T *x, int n) { plain_template<<<1, n>>>(x); }
void run(float *x, int n, dim3 given) {
    dim3 line(n), tile(32, 8), lent, members, changed(32);
    members.x = n;
    members = dim3(members.x, 1);
    changed.y = n;
    choose(lent);
    plain_number<<<tile, n>>>(x);
    plain_variable<<<n / line.y, line>>>(x);
    plain_members<<<1, members>>>(x);
    cudaOccupancyMaxPotentialBlockSize(&n, &n, plain_queried);
    plain_queried<<<1, dim3(n, 1, 1)>>>(x);
    launch(x, n);
    plain_asks<<<1, tile>>>(x);
    plain_writes<<<1, tile>>>(x);
    plain_copies<<<1, given>>>(x, x + n);
    guarded_parameter<<<1, given>>>(x);
    guarded_lent<<<1, lent>>>(x);
    guarded_by_address<<<1, 32>>>(x);
    cudaLaunchKernel((void *)guarded_by_address, 1, tile, nullptr, 0, 0);
    guarded_changed<<<1, changed>>>(x);
    guarded_may_alias<<<1, tile>>>(x, x);
    warned_literal<<<1, 32>>>(x);
    warned_literal<<<1, dim3(32, 8)>>>(x);
    warned_variable<<<1, tile>>>(x);
    warned_deep<<<1, dim3{4, 1, 4}>>>(x);
    warned_through_helper<<<1, tile>>>(x);
}
END
named() { grep -oE "\\b($1)_[a-z_]+" | sort -u; }
for lowering in source ir; do
    cu2port translate --to opencl --lowering $lowering rows.cu -o $lowering 2>log
    awk '/^__kernel/ { name = $3 } /Every row of a block/ { print name }' $lowering/rows.cl >guards
    diff <(named 'guarded|warned' <rows.cu) <(named '[a-z]+' <guards) || fail "other kernels have guards"
    diff <(named warned <rows.cu) <(grep -F '[racing-rows]' log | named '[a-z]+') || fail "other kernels race"
    expect_text 'rows.cu:10:' log
done
