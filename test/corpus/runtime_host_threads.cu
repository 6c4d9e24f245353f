// Host threads launch one kernel, allocate, copy and make streams at once. Each has its own last error.
// modes: opencl oclgrind wave64 wave32
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

__device__ int launches;

__global__ void add(int *values, int amount) {
    values[threadIdx.x] += amount;
    if (threadIdx.x == 0)
        atomicAdd(&launches, 1);
}

const int thread_count = 8, rounds = 40, n = 32;
static std::atomic<int> failures;

static void work(int id) {
    for (int round = 0; round < rounds; round++) {
        cudaStream_t stream = id % 4 == 0 ? cudaStreamLegacy : cudaStreamPerThread;
        if (id % 4 > 1)
            cudaStreamCreateWithFlags(&stream, id % 2 ? cudaStreamNonBlocking : cudaStreamDefault);
        int *device, *pinned;
        cudaEvent_t done;
        cudaEventCreate(&done);
        round % 2 ? cudaMalloc(&device, n * sizeof(int)) : cudaMallocAsync(&device, n * sizeof(int), stream);
        cudaMallocHost(&pinned, n * sizeof(int));
        for (int i = 0; i < n; i++)
            pinned[i] = i;
        cudaMemcpyAsync(device, pinned, n * sizeof(int), cudaMemcpyHostToDevice, stream);
        add<<<1, n, 0, stream>>>(device, id);
        add<<<1, n, 0, stream>>>(device, 1000 * round);
        cudaMemcpyAsync(pinned, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
        cudaEventRecord(done, stream);
        round % 3 == 0   ? cudaEventSynchronize(done)
        : round % 3 == 1 ? cudaStreamSynchronize(stream)
                         : cudaDeviceSynchronize();
        for (int i = 0; i < n; i++)
            failures += pinned[i] != i + id + 1000 * round;
        round % 2 ? cudaFree(device) : cudaFreeAsync(device, stream);
        cudaFreeHost(pinned);
        cudaEventDestroy(done);
        if (id % 4 > 1)
            cudaStreamDestroy(stream);
        if (id == 0)
            add<<<0, n>>>(device, 0);
        failures += cudaGetLastError() != (id == 0 ? cudaErrorInvalidConfiguration : cudaSuccess);
    }
}

int main() {
    std::vector<std::thread> threads;
    for (int id = 0; id < thread_count; id++)
        threads.emplace_back(work, id);
    for (std::thread &thread : threads)
        thread.join();
    int counted = 0;
    cudaMemcpyFromSymbol(&counted, launches, sizeof counted);
    bool is_right = failures == 0 && counted == 2 * thread_count * rounds;
    puts(is_right ? "PASS" : "FAIL");
    return !is_right;
}
