// Graphs that are captured across streams, built by hand, nested and updated; and stream-ordered memory.
// modes: opencl oclgrind wave64 wave32
#include <cstdio>

#define REQUIRE(fact)                                                                                        \
    do {                                                                                                     \
        if (!(fact)) {                                                                                       \
            printf("FAIL: line %d\n", __LINE__);                                                             \
            return 1;                                                                                        \
        }                                                                                                    \
    } while (0)
#define CHECK(call) REQUIRE((call) == cudaSuccess)

__global__ void mix(int *to, const int *from, int factor) {
    to[threadIdx.x] = to[threadIdx.x] * factor + from[threadIdx.x];
}

static void count_run(void *runs) {
    ++*(int *)runs;
}

static int first_of(const int *device) {
    int value = -1;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

int main() {
    const int n = 8, size = n * sizeof(int);
    int *total, *seed, *scratch, *kept, runs = 0;
    cudaStream_t main_stream, side;
    cudaEvent_t fork, join;
    CHECK(cudaStreamCreate(&main_stream));
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&fork));
    CHECK(cudaEventCreate(&join));
    CHECK(cudaMallocHost(&seed, size));
    CHECK(cudaMallocAsync(&total, size, main_stream));
    CHECK(cudaMemsetAsync(total, 0, size, main_stream));

    // Nothing runs in a capture, and each launch reads the pinned memory anew.
    cudaGraph_t captured, outer;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(main_stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&scratch, size, main_stream));
    CHECK(cudaMallocAsync(&kept, size, main_stream));
    CHECK(cudaEventRecord(fork, main_stream));
    CHECK(cudaStreamWaitEvent(side, fork));
    CHECK(cudaMemcpyAsync(scratch, seed, size, cudaMemcpyHostToDevice, side));
    CHECK(cudaEventRecord(join, side));
    CHECK(cudaStreamWaitEvent(main_stream, join));
    mix<<<1, n, 0, main_stream>>>(total, scratch, 10);
    CHECK(cudaMemcpyAsync(kept, total, size, cudaMemcpyDeviceToDevice, main_stream));
    CHECK(cudaFreeAsync(scratch, main_stream));
    CHECK(cudaLaunchHostFunc(main_stream, count_run, &runs));
    CHECK(cudaStreamEndCapture(main_stream, &captured));
    CHECK(cudaGraphInstantiate(&executable, captured));
    CHECK(cudaGraphDestroy(captured));
    CHECK(cudaGraphUpload(executable, main_stream));
    REQUIRE(runs == 0 && first_of(total) == 0);
    for (int run = 1; run <= 3; run++) {
        for (int i = 0; i < n; i++)
            seed[i] = run;
        CHECK(cudaGraphLaunch(executable, main_stream));
        CHECK(cudaStreamSynchronize(main_stream));
        REQUIRE(first_of(kept) == first_of(total));
        if (run < 3)
            CHECK(cudaFree(kept));
    }
    CHECK(cudaGraphExecDestroy(executable));
    REQUIRE(runs == 3 && first_of(kept) == 123);
    CHECK(cudaFree(kept));

    // The child is added first, but depends on the fill.
    int factor = 2;
    void *arguments[] = {&total, &seed, &factor};
    cudaKernelNodeParams launch = {(void *)mix, dim3(1), dim3(n), 0, arguments, nullptr};
    cudaMemsetParams fill = {total, 0, 100, sizeof(int), n, 1};
    cudaGraph_t child;
    cudaGraphNode_t inner, nested, filled, last;
    CHECK(cudaGraphCreate(&child, 0));
    CHECK(cudaGraphCreate(&outer, 0));
    CHECK(cudaGraphAddKernelNode(&inner, child, nullptr, 0, &launch));
    CHECK(cudaGraphAddChildGraphNode(&nested, outer, nullptr, 0, child));
    CHECK(cudaGraphDestroy(child));
    CHECK(cudaGraphAddMemsetNode(&filled, outer, nullptr, 0, &fill));
    CHECK(cudaGraphAddDependencies(outer, &filled, &nested, 1));
    CHECK(cudaGraphAddKernelNode(&last, outer, &nested, 1, &launch));
    CHECK(cudaGraphInstantiate(&executable, outer));
    factor = 5;
    CHECK(cudaGraphExecKernelNodeSetParams(executable, last, &launch));
    CHECK(cudaGraphLaunch(executable, main_stream));
    REQUIRE(first_of(total) == 203 * 5 + 3);
    CHECK(cudaGraphExecUpdate(executable, outer, &last, nullptr));
    CHECK(cudaGraphLaunch(executable, main_stream));
    REQUIRE(first_of(total) == 203 * 2 + 3);

    cudaLaunchConfig_t configuration = {dim3(1), dim3(n), 0, side, nullptr, 0};
    CHECK(cudaLaunchKernelEx(&configuration, mix, total, seed, 0.5));
    REQUIRE(first_of(total) == 3);

    // Waiting in a capture spoils it.
    CHECK(cudaStreamBeginCapture(side, cudaStreamCaptureModeGlobal));
    REQUIRE(cudaStreamSynchronize(side) == cudaErrorStreamCaptureUnsupported);
    REQUIRE(cudaStreamEndCapture(side, &captured) == cudaErrorStreamCaptureInvalidated);

    cudaMemPool_t pool;
    unsigned long long used = 0;
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    REQUIRE(used == size);
    CHECK(cudaFreeAsync(total, main_stream));
    REQUIRE(cudaFreeAsync(total, main_stream) == cudaErrorInvalidValue);
    puts("PASS");
}
