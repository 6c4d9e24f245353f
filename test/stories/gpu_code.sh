#!/bin/bash
# Compiled for NVIDIA's and AMD's GPUs, warp operations are the device's own, with no added barrier or memory,
# and kernels keep their meaning. Nothing is run.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
# shellcheck source=test/harness/gpus.sh
. "$SOURCE/test/harness/gpus.sh"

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

compile() {
    cu2port translate --quiet --to opencl "$1.cu" -o "$1" -- -arch=sm_80
    for_nvidia "$1/$1.cl" -o "$1.ptx"
    assemble_ptx "$1.ptx"
    for_amd gfx90a "$1/$1.cl" -S -emit-llvm -o "$1.ll"
    for_amd gfx90a "$1/$1.cl" -S -o "$1.s"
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
expect_text 'fence syncscope("agent") seq_cst' lock.ll

# On AMD's GPUs a pointer to shared memory has four bytes, and 0 is a valid one.
cat >pointers.cu <<'END'
struct Tile {
    float *cells;
    int width;
    __device__ float &at(int row, int column) { return cells[row * width + column]; }
};
__global__ void transpose(float *data) {
    __shared__ float cells[64];
    Tile tile{cells, 8};
    tile.at(threadIdx.y, threadIdx.x) = data[threadIdx.y * 8 + threadIdx.x];
    __syncthreads();
    data[threadIdx.y * 8 + threadIdx.x] = tile.at(threadIdx.x, threadIdx.y);
}
__global__ void pick(int *answer, int *spill, int fits) {
    __shared__ int tile[32];
    int *near = tile, *work = fits ? near : spill;
    if (fits) *answer = work ? 0x1234567 : 0x7654321;
}
END
compile pointers
expect_text 0x1234567 pointers.s

# AMD's compiler allows a block 256 threads unless it is told more.
cat >bounds.cu <<'END'
__global__ void any_size(int *out) { out[threadIdx.x] = 1; }
__global__ void __launch_bounds__(512) bounded(int *out) { out[threadIdx.x] = 1; }
END
compile bounds
expect_output '1024 512' xargs < <(sed -n 's/.*max_flat_workgroup_size://p' bounds.s)

# NVIDIA's __constant space has 64 KiB.
cat >table.cu <<END
__global__ void look_up(int *data) {
    static const int table[20000] = {$(seq -s, 20000 | sed 's/5,/1,/g')};
    data[0] = table[data[1]];
}
END
compile table
expect_no_text .const table.ptx

cat >instructions.cu <<'END'
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void own(float *sum, __half2 *pairs, __nv_bfloat162 *others, int *words, long long *time) {
    atomicAdd(sum, __expf(sum[1]));
    pairs[0] = __hfma2(pairs[1], pairs[2], pairs[3]);
    others[0] = __hfma2(others[1], others[2], others[3]);
    words[0] = __dp4a(words[1], words[2], words[3]);
    *time = clock64();
    __threadfence_system();
}
END
compile instructions
for instruction in 'atom.*add.f32' fma.rn.f16x2 fma.rn.bf16x2 dp4a.s32.s32 %clock64 membar.sys; do
    grep -q "$instruction" instructions.ptx || fail "no $instruction for NVIDIA"
done
for instruction in v_pk_fma_f16 v_dot4 s_memtime; do expect_text $instruction instructions.s; done

cat >scopes.cu <<'END'
#include <cuda/atomic>
__global__ void count(cuda::atomic<int, cuda::thread_scope_block> *near, cuda::atomic<float> *far) {
    near->fetch_max(threadIdx.x);
    far->fetch_sub(1);
}
END
compile scopes
expect_text membar.sys scopes.ptx
expect_no_text membar.gl scopes.ptx
expect_no_text cmpxchg scopes.ptx

cp "$SOURCE"/test/corpus/{checks.h,inline_ptx_tensor_cores.cu,wmma_products.cu} .
compile inline_ptx_tensor_cores
expect_text ldmatrix.sync inline_ptx_tensor_cores.ptx
expect_text mma.sync inline_ptx_tensor_cores.ptx
compile wmma_products
expect_text mma.sync wmma_products.ptx

# A device that lacks doubles or 64-bit atomics builds the kernels that need neither.
cat >features.cu <<'END'
__global__ void count(unsigned long long *total) { atomicAdd(total, 1ull); }
__global__ void halve(double *value) { *value /= 2; }
__global__ void mark(int *flag) { *flag = 1; }
END
cu2port translate --quiet --to opencl features.cu -o features
"$clang" -x cl -cl-std=CL1.2 -w -target spir64 -S -emit-llvm features/features.cl -o features.ll \
    -Xclang -cl-ext=-cl_khr_fp64,-cl_khr_int64_base_atomics,-cl_khr_int64_extended_atomics
expect_output @mark grep -oP 'spir_kernel void \K@\w+' features.ll
