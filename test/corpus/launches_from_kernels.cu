// Dynamic parallelism: recursion, templates, macros, streams, tail launches and the device's runtime calls.
// flags: -rdc=true
// modes: opencl ir
// on hip: refused
#include <cstdio>

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

struct Range {
    char tag;
    int first, count;
};

namespace steps {
__global__ void append(int *log, int digit) { *log = *log * 10 + digit; }
}

template <class T> __global__ void fill(T *out, Range range, T value) {
    extern __shared__ int offsets[];
    offsets[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[range.first + threadIdx.x] = value + offsets[range.count - 1 - threadIdx.x];
}

// Halves the range until it is small, and then fills it.
__global__ void split(int *out, Range range) {
    if (range.count <= 4) {
        fill<<<1, range.count, range.count * sizeof(int)>>>(out, range, 100 * range.first);
        return;
    }
    Range half = {'h', range.first + (int)threadIdx.x * range.count / 2, range.count / 2};
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    split<<<1, half.count <= 4 ? 1 : 2, 0, stream>>>(out, half);
    cudaStreamDestroy(stream);
}

__global__ void middle(int *log) {
    steps::append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, 3);
    LAUNCH(steps::append, log, 2);
}

// The next launch in a stream waits for the grandchildren, and a tail launch for all the others.
template <int Last> __global__ void ordered(int *log) {
    steps::append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, Last);
    steps::append<<<1, 1>>>(log, 1);
    middle<<<1, 1>>>(log);
    cudaMemcpyAsync(log + 1, log, sizeof(int), cudaMemcpyDeviceToDevice);
    cudaMemsetAsync(log + 2, 1, sizeof(int));
    steps::append<<<1, 1>>>(log, 4L);
    fill<short><<<1, 1, sizeof(int)>>>((short *)(log + 3), Range{'s', 0, 1}, 77);
}

__global__ void count_down(int *turns, int left) {
    ++*turns;
    if (left)
        count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(turns, left - 1);
}

int main() {
    int *out, *log, host[32], logged[5];
    cudaMalloc(&out, sizeof host);
    cudaMalloc(&log, sizeof logged);
    cudaMemset(log, 0, sizeof logged);
    split<<<1, 2>>>(out, Range{'w', 0, 32});
    ordered<5><<<1, 1>>>(log);
    LAUNCH(steps::append, log, 6);
    count_down<<<1, 1>>>(log + 4, 99);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpy(logged, log, sizeof logged, cudaMemcpyDeviceToHost);

    bool ok = cudaDeviceSynchronize() == cudaSuccess && logged[0] == 123456 && logged[1] == 123 &&
              logged[2] == 0x01010101 && logged[3] == 77 && logged[4] == 100;
    for (int i = 0; i < 32; i++)
        ok = ok && host[i] == 100 * (i / 4 * 4) + 3 - i % 4;
    printf(ok ? "PASS\n" : "FAIL: %d %d %x %d %d\n", logged[0], logged[1], logged[2], logged[3], logged[4]);
    return !ok;
}
