#!/bin/bash
# No call on one stream waits for another, which here is held up until all of them have returned.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >program.cu <<'END'
#include <atomic>
#include <cassert>
#include <cstdio>
#include <thread>

struct View { int *cells; };
__global__ void mark(View view) { view.cells[0] = 1; }
__global__ void add(int *to) { *to += 1; }
__global__ void say(int n) {
    assert(n >= 0);
    if (n) printf("%d ", n);
}

static std::atomic<bool> is_released(false);
static void hold(void *) {
    while (!is_released) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

int main(int argc, char **) {
    static int registered;
    View view;
    int *pinned;
    void *large;
    cudaStream_t busy, other;
    cudaEvent_t event;
    cudaMalloc(&view.cells, sizeof(int));
    cudaMallocHost(&pinned, 4096);
    cudaHostRegister(&registered, sizeof registered, cudaHostRegisterMapped);
    cudaStreamCreateWithFlags(&busy, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    cudaMallocAsync(&large, 40 << 20, other);
    *pinned = 0;

    cudaLaunchHostFunc(busy, hold, nullptr);
    mark<<<1, 1, 0, busy>>>(view);
    say<<<1, 1, 0, busy>>>(2);
    cudaError_t idle = cudaStreamQuery(other);
    mark<<<1, 1, 0, other>>>(view);
    add<<<1, 1, 0, other>>>(pinned);
    add<<<1, 1, 0, other>>>(&registered);
    say<<<1, 1, 0, other>>>(0);
    cudaFreeAsync(large, other);
    cudaStreamSynchronize(other);
    cudaMallocAsync(&large, 64, other); // which gives the driver what was freed
    say<<<1, 1, 0, other>>>(argc > 1 ? -1 : 1);
    cudaEventRecord(event, other);
    while (cudaEventQuery(event) == cudaErrorNotReady) continue;
    cudaError_t end = cudaStreamSynchronize(other);
    is_released = true;
    cudaDeviceSynchronize();
    printf("%s %d %s\n", cudaGetErrorName(idle), *pinned + registered, cudaGetErrorName(end));
}
END
cu2port cc --to opencl -O0 program.cu -o program

for lacking in nothing fine-grain; do
    CU2PORT_DISABLE=$lacking timeout 200 ./program >said || fail "it ended with $?"
    expect_text '1 2 cudaSuccess 2 cudaSuccess' said
done
CU2PORT_DISABLE=fine-grain timeout 200 ./program failing >said 2>&1 || fail "it ended with $?"
expect_text '2 cudaErrorAssert' said
expect_text "Assertion \`n >= 0\` failed" said
