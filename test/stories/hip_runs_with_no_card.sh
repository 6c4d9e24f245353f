#!/bin/bash
# `run --to hip` executes what AMD's compiler sees. The host's calls keep CUDA's meaning, and NVTX reaches ROCTX.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >main.cu <<'END'
#include <cstdio>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#define EXPECT(condition) if (!(condition)) return printf("FAIL at line %d\n", __LINE__), 1
typedef cudaMemsetParams Fill;
struct Job { Fill pair; };
__device__ unsigned choose(bool is_chosen);
extern __device__ int chosen;
__global__ void vote(unsigned *out) {
    out[threadIdx.x] = choose(threadIdx.x == chosen);
    if (threadIdx.x == 0) printf("%s, %s, ", cudaGetErrorString(cudaSuccess), cudaGetErrorName(cudaErrorInvalidValue));
}

void annotate() {
    nvtxDomainHandle_t domain = nvtxDomainCreateA("domain");
    nvtxEventAttributes_t event = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    event.colorType = NVTX_COLOR_ARGB;
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(domain, "registered");
    nvtxNameCudaStreamA(0, "stream");
    nvtxRangePush("outer");
    nvtxMarkW(L"wide");
    nvtxRangeId_t range = nvtxDomainRangeStartEx(domain, &event);
    nvtxRangeEnd(range);
    nvtxRangePop();
}

int main(int, char **words) {
    unsigned *out;
    cudaMallocManaged(&out, 64 * sizeof *out);
    EXPECT(!cudaFuncSetAttribute(vote, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared));
    EXPECT(!cudaProfilerStart());
    vote<<<1, 64>>>(out);
    EXPECT(!cuCtxSynchronize() && !cudaProfilerStop() && out[0] == 0 && out[63] == 2);
    size_t size;
    EXPECT(!cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096) && !cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize));
    EXPECT(size == 4096 && cudaEventWaitDefault == 0 && cudaGraphicsMapFlagsWriteDiscard == 2);

    cudaMemsetParams first = {out, 1, 2, 4, 5, 6}, second{out, 7, 8}, zero = {0};
    Fill list[] = {{out, 9, 10}, {out, 11}};
    EXPECT(first.pitch == 1 && first.value == 2 && first.height == 6 && second.value == 8 && list[1].pitch == 11);
    int pair[] = {1, 2};
    Job job;
    job.pair = {out, 15};
    EXPECT(pair[1] == 2 && job.pair.pitch == 15);
    zero = {out, 12, 13};
    EXPECT(zero.value == 13 && (cudaMemsetParams{out, 14}).pitch == 14);
    cudaKernelNodeParams node = {(void *)vote, dim3(2), dim3(3), 4, nullptr, nullptr};
    cudaStreamAttrValue hint;
    hint.accessPolicyWindow = {out, 256, 0.5f};
    EXPECT(node.gridDim.x == 2 && node.blockDim.x == 3 && hint.accessPolicyWindow.num_bytes == 256);

    annotate();
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("%s on %s\n", words[1], device.gcnArchName);
}
END
cat >choose.cu <<'END'
__device__ int chosen = 33;
__device__ unsigned choose(bool is_chosen) { return __ballot_sync(~0u, is_chosen); }
END
cat >roctx.c <<'END'
#include <stdio.h>
void roctxMarkA(const char *text) { printf("mark %s, ", text); }
int roctxRangePushA(const char *text) { return printf("push %s, ", text); }
int roctxRangePop(void) { return printf("pop, "); }
unsigned long roctxRangeStartA(const char *text) { return printf("start %s, ", text), 7; }
void roctxRangeStop(unsigned long range) { printf("stop %lu, ", range); }
END
expect_error 2 'one --offload-arch' cu2port run --to hip --warp-size 32 main.cu
CU2PORT_HIPCC=absent-hipcc expect_error 1 "needs 'absent-hipcc'" cu2port run --to hip main.cu
has_hipcc wave64 || exit 77
cc -shared -fPIC roctx.c -o libroctx64.so.4
CU2PORT_HIPCC=$(hipcc_for wave64) LD_LIBRARY_PATH=$PWD \
    expect_output 'no error, hipErrorInvalidValue, push outer, mark wide, start registered, stop 7, pop, ran on gfx1030' \
    cu2port run --to hip --offload-arch=gfx1030 -rdc=true main.cu choose.cu -- ran

# Address modes that differ by axis stop the program, where HIP would take the first for both.
cat >modes.cu <<'END'
#include <cstdio>
texture<float, 2> image;
__global__ void look() { printf("%g\n", tex2D(image, -1, 0)); }
int main(int count, char **) {
    cudaArray_t array;
    cudaMallocArray(&array, &image.channelDesc, 2, 2);
    image.addressMode[count - 1] = cudaAddressModeWrap;
    image.normalized = count > 1;
    cudaBindTextureToArray(image, array);
    look<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
expect_output 0 cu2port run --to hip modes.cu
expect_error 134 'one address mode for all axes' cu2port run --to hip modes.cu -- mixed
