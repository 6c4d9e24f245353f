#!/bin/bash
# How a program ends: from any thread, with launches in destructors or work left over, and after a launch that
# could not run. And what a reset takes away.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >program.cu <<'END'
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

__device__ int plain = 5;
__managed__ int managed = 6;
__global__ void put(int *p, int value) { *p = value; }
__global__ void greet() { printf("hello %d\n", plain + managed); }
__global__ void third(double *x) { *x /= 3; }

struct Buffer {
    int *d = nullptr;
    Buffer() { cudaMalloc(&d, sizeof(int)); }
    ~Buffer() {
        int h = -1;
        put<<<1, 2>>>(d, 7);
        cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
        printf("%d, %s\n", h, cudaGetErrorName(cudaFree(d)));
    }
};

static bool is_known(const void *p) {
    cudaPointerAttributes a;
    return cudaPointerGetAttributes(&a, p) == cudaSuccess && a.type != cudaMemoryTypeUnregistered;
}

static void reset() {
    static char own[4096];
    size_t before, after, limit;
    void *device, *pinned, *unified, *pooled;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaArray_t array;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaMemPool_t pool;
    cudaTextureObject_t texture;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaDeviceReset();
    cudaMemGetInfo(&before, nullptr);
    for (int round = 0; round < 2; round++) {
        cudaMemPoolProps properties = {};
        cudaResourceDesc resource = {};
        cudaTextureDesc sampling = {};
        properties.location.type = cudaMemLocationTypeDevice;
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20);
        cudaHostRegister(own, sizeof own, cudaHostRegisterDefault);
        cudaMalloc(&device, 64), cudaMallocHost(&pinned, 64), cudaMallocManaged(&unified, 64);
        cudaStreamCreate(&stream), cudaEventCreate(&event), cudaMallocArray(&array, &format, 8, 8);
        cudaMemPoolCreate(&pool, &properties), cudaMallocFromPoolAsync(&pooled, 64, pool, stream);
        resource.res.array.array = array;
        cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
        cudaGraphCreate(&graph, 0), cudaGraphInstantiate(&executable, graph, 0);
        put<<<1, 1, 0, cudaStreamPerThread>>>((int *)own, 1);
        greet<<<1, 1>>>();
        cudaMemcpyToSymbol(plain, &round, sizeof round);
        managed = 100;
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
        cudaError_t error = cudaGetLastError();
        cudaDeviceReset();
        cudaMemGetInfo(&after, nullptr), cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
        int kept = is_known(own) + is_known(device) + is_known(pinned) + is_known(unified) + is_known(pooled) +
                   !cudaStreamDestroy(stream) + !cudaEventDestroy(event) + !cudaFreeArray(array) +
                   !cudaDestroyTextureObject(texture) + !cudaMemPoolDestroy(pool) +
                   !cudaGraphExecDestroy(executable) + (after != before) + (limit != 8 << 20);
        printf("%s, %d kept\n", cudaGetErrorName(error), kept);
        cudaGetLastError();
    }
}

int main(int, char **argv) {
    std::string task = argv[1];
    int *d;
    cudaMalloc(&d, 8);
    if (task == "reset")
        reset();
    if (task == "worker")
        std::thread([] { greet<<<1, 1>>>(); }).join();
    if (task == "stranger") { // a thread that has made no call ends the program
        greet<<<1, 1>>>();
        std::thread([] { exit(0); }).join();
    }
    if (task == "callback") {
        cudaLaunchHostFunc(0, [](void *) { exit(4); }, nullptr);
        cudaDeviceSynchronize();
    }
    if (task == "stuck")
        cudaLaunchHostFunc(0, [](void *) { pause(); }, nullptr);
    if (task == "destructor") {
        static Buffer buffer;
        put<<<1, 1>>>(buffer.d, 1);
        cudaDeviceSynchronize();
    }
    if (task.find("fault") == 0) {
        atexit([] { puts("handler"); });
        third<<<1, 1>>>((double *)d);
        cudaError_t error = cudaMemset(d, 0, 8);
        printf("went on with %d\n", error);
        if (task == "fault-read")
            cudaGetLastError();
        if (task == "fault-named")
            cudaGetErrorString(error);
        if (task == "fault-reset")
            printf("then %d\n", cudaDeviceReset() + cudaMalloc(&d, 8) + cudaGetLastError());
        if (task == "fault-fork") {
            int status = 0;
            fflush(stdout);
            if (fork() == 0)
                exit(0);
            wait(&status);
            printf("child %d\n", status);
        }
        return task == "fault-own" ? 3 : 0;
    }
}
END
cu2port cc --to opencl -O0 program.cu -o program

# A driver's compiler must outlive the program's destructors, so nothing may come from a cache.
export CU2PORT_CACHE=off POCL_KERNEL_CACHE=0
expect_output 'hello 11' ./program worker
expect_output 'hello 11' ./program stranger
expect_output '7, cudaSuccess' ./program destructor
expect_status 4 ./program callback
expect_error 0 'still has work to do' ./program stuck
unset POCL_KERNEL_CACHE

for lacking in nothing fine-grain; do
    CU2PORT_DISABLE=$lacking expect_output $'hello 11\ncudaSuccess, 0 kept\nhello 11\ncudaSuccess, 0 kept' ./program reset
done

# ends TASK STATUS TEXT...: after a launch that the device cannot run.
ends() {
    CU2PORT_DISABLE=doubles expect_status "$2" ./program "$1" >said 2>&1
    for text in 'needs double precision' 'went on with 209' handler "${@:3}"; do
        expect_text "$text" said
    done
}
ends fault 1 'never read the error cudaErrorNoKernelImageForDevice'
ends fault-read 0
ends fault-named 0
ends fault-own 3
ends fault-reset 1 'then 0'
ends fault-fork 1 'child 0'
CU2PORT_DEVICE=no-such-device expect_error 1 'no device to run it' ./program worker
