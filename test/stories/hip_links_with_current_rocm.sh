#!/bin/bash
# A current hipcc generates code for the helpers, and links a program that uses Thrust and cuBLAS.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

has_hipcc wave64 || exit 77
cat >main.cu <<'END'
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda/barrier>
#include <cuda_bf16.h>
#include <thrust/complex.h>
#include <thrust/device_ptr.h>
#include <thrust/system/cuda/detail/par.h>
#include <thrust/system/cuda/memory_resource.h>

__global__ void mix(int *lock, half2 *pairs, __nv_bfloat16 *out, float x) {
    __shared__ thrust::complex<float> sums[32];
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    if (threadIdx.x == 0) init(&ready, 32);
    cooperative_groups::this_thread_block().sync();
    sums[threadIdx.x] = __fadd_rd(x, 1);
    ready.arrive_and_wait();
    unsigned word;
    asm("ld.shared.b32 %0, [%1];" : "=r"(word) : "r"((unsigned)__cvta_generic_to_shared(sums)));
    while (atomicCAS(lock, 0, 1)) {}
    *pairs = __hmax2(*pairs, __float2half2_rn(word));
    *out = __int2bfloat16_rz(word);
    atomicExch(lock, 0);
}

int load(CUmodule *module, const void *image) {
    CUjit_option option = CU_JIT_MAX_REGISTERS;
    void *value = (void *)32;
    return cuModuleLoadDataEx(module, image, 1, &option, &value);
}

int update(cudaGraphExec_t executable, cudaStream_t stream) {
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    auto policy = thrust::cuda::par.on(stream);
    stream = thrust::cuda_cub::stream(policy);
    cudaGraphExecUpdateResultInfo info;
    return cudaStreamGetCaptureInfo(stream, &status) || cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph) ||
           cudaGraphExecUpdate(executable, graph, &info) || info.result != cudaGraphExecUpdateSuccess;
}

int main() {
    cublasHandle_t handle;
    half *halves, one = 1.0f;
    cudaMalloc(&halves, 64);
    cublasCreate(&handle);
    cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, halves, 1, halves, 1, &one, halves, 1);
    mix<<<1, 32>>>(nullptr, (half2 *)thrust::device_pointer_cast(halves).get(), nullptr, 1);
    return cudaGetLastError();
}
END
CU2PORT_HIPCC=$(hipcc_for wave64) cu2port cc --to hip --offload-arch=gfx90a main.cu -lcublas -o main 2>messages || true
[[ -x main && ! -s messages ]] || fail "$(cat messages)"
