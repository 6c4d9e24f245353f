#!/bin/bash
# Compiled for NVIDIA's and AMD's GPUs, warp operations are the device's own, with no added barrier or memory.
# Nothing is run.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
clang=$(cat "$BUILD/test/clang")

cat >warps.cu <<'END'
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
namespace cg = cooperative_groups;

__global__ void within_warps(int n, const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = 0;
    if (i / 32 >= n) return;
    for (int k = threadIdx.x / 32; k < n; k += 4) v += __shfl_down_sync(~0u, in[i + k], 1);
    __syncwarp();
    v += __ballot_sync(~0u, v > 0) + __match_any_sync(~0u, v) + __reduce_max_sync(~0u, v);
    __shared__ cub::WarpScan<int>::TempStorage storage;
    cub::WarpScan<int>(storage).InclusiveSum(v, v);
    out[i] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), v, cg::plus<int>());
}
END
cat >block.cu <<'END'
#include <cub/cub.cuh>
__global__ void total(const int *in, int *out) {
    __shared__ cub::BlockReduce<int, 256>::TempStorage storage;
    int sum = cub::BlockReduce<int, 256>(storage).Sum(in[threadIdx.x]);
    if (threadIdx.x == 0) *out = sum;
}
END
cat >lock.cu <<'END'
__global__ void take_turns(int *lock, int *sum) {
    while (atomicCAS(lock, 0, 1)) {}
    __threadfence();
    *sum += __syncthreads_count(threadIdx.x & 1);
    atomicExch(lock, 0);
}
END

# compile NAME: with no library linked, a barrier stays a call.
compile() {
    cu2port translate --quiet --to opencl "$1.cu" -o "$1"
    local flags=(-x cl -cl-std=CL1.2 -O3 -w -S -nogpulib "$1/$1.cl")
    "$clang" "${flags[@]}" -target nvptx64-nvidia-nvcl -march=sm_80 -DCU_TARGET_NVIDIA=80 -o "$1.ptx"
    "$clang" "${flags[@]}" -target amdgcn-amd-amdhsa -mcpu=gfx90a -emit-llvm -o "$1.ll"
    "$clang" "${flags[@]}" -target amdgcn-amd-amdhsa -mcpu=gfx90a -o "$1.s"
}

compile warps
for instruction in shfl.sync.down shfl.sync.up vote.sync.ballot match.any.sync redux.sync.max bar.warp.sync; do
    expect_text $instruction warps.ptx
done
expect_no_text _Z7barrier warps.ptx
expect_no_text .shared. warps.ptx
expect_text ds_bpermute warps.s
expect_no_text _Z7barrier warps.s
expect_no_text ds_write warps.s

compile block
sed -n '/^define.*@total(/,/^}/p' block.ll >total.ll
expect_output 1 grep -c 'call.*_Z7barrier' total.ll

compile lock
expect_text barrier.red.popc lock.ptx
expect_text membar.gl lock.ptx
expect_no_text _Z7barrier lock.ptx
expect_no_text .shared. lock.ptx
