#!/bin/bash
# One program on devices that lack features, on two devices, and on none; faults; and a damaged cache.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >program.cu <<'END'
#include <cassert>
#include <cstdio>
#include <string>

__device__ int base = 5;
__global__ void add(int *to, const int *from) { to[threadIdx.x] += from[threadIdx.x] + base; }
__global__ void third(double *x) { *x /= 3; }
__global__ void follow(int **table) { **table = 7; }
__global__ void insist(int n) { printf("n is %d\n", n); assert(n < 0); }

// Every kind of memory, through pointers that are inside their allocations.
static bool adds_up() {
    static int registered[4] = {0, 0, 0, 1000};
    int *device, *managed, *pinned, result = 0;
    cudaMalloc(&device, sizeof registered);
    cudaMallocManaged(&managed, sizeof registered);
    cudaMallocHost(&pinned, sizeof registered);
    cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped);
    cudaMemset(device, 0, sizeof registered);
    managed[1] = 100, pinned[2] = 10;
    add<<<1, 1>>>(pinned + 2, registered + 3);
    add<<<1, 1>>>(managed + 1, pinned + 2);
    add<<<1, 1>>>(device + 3, managed + 1);
    cudaMemcpy(&result, device + 3, sizeof result, cudaMemcpyDeviceToHost);
    return result == 1125 && managed[1] == 1120 && pinned[2] == 1015;
}

// Each device has its own copy of a variable.
static bool uses_two_devices() {
    int *values[2], result = 0, other = 30;
    for (int ordinal = 0; ordinal < 2; ordinal++) {
        cudaSetDevice(ordinal);
        cudaMalloc(&values[ordinal], sizeof(int));
        cudaMemset(values[ordinal], 0, sizeof(int));
    }
    cudaMemcpyToSymbol(base, &other, sizeof other);
    add<<<1, 1>>>(values[1], values[1]);
    cudaMemcpyPeer(values[0], 0, values[1], 1, sizeof(int));
    cudaSetDevice(0);
    add<<<1, 1>>>(values[0], values[0]);
    cudaMemcpy(&result, values[0], sizeof result, cudaMemcpyDeviceToHost);
    return result == 65;
}

// A fault stays until the device is reset.
static bool recovers() {
    void *memory;
    insist<<<1, 1>>>(3);
    bool is_stuck = cudaDeviceSynchronize() == cudaErrorAssert && cudaMalloc(&memory, 1) == cudaErrorAssert;
    cudaDeviceReset();
    cudaGetLastError();
    return is_stuck && adds_up();
}

int main(int, char **argv) {
    std::string task = argv[1];
    void **memory = nullptr;
    if (cudaMallocManaged(&memory, 16) == cudaErrorNoDevice) return 3;
    memory[0] = memory + 1;
    if (task == "doubles") third<<<1, 1>>>((double *)memory);
    if (task == "pointers") follow<<<1, 1>>>((int **)memory);
    if (cudaDeviceSynchronize() != cudaSuccess) return 0;
    bool is_right = task == "two" ? uses_two_devices() : task == "fault" ? recovers() : adds_up();
    if (task == "pointers") is_right &= *(int *)(memory + 1) == 7;
    puts(is_right && cudaGetLastError() == cudaSuccess ? "PASS" : "FAIL");
}
END
cu2port cc --to opencl -O0 program.cu -o program

for lacking in nothing fine-grain svm,doubles; do
    CU2PORT_DISABLE=$lacking expect_pass ./program plain
    CU2PORT_DISABLE=$lacking CU2PORT_DEVICE=0,0 expect_pass ./program two
done
CU2PORT_DISABLE=fine-grain expect_pass ./program pointers
CU2PORT_DISABLE=svm expect_error 1 "needs shared virtual memory" ./program pointers
CU2PORT_DISABLE=doubles expect_error 1 "needs double precision" ./program doubles
CU2PORT_DEVICE=no-such-device expect_error 3 "the devices are" ./program plain

./program fault >output 2>errors
expect_text "n is 3" output
expect_text PASS output
expect_text "Assertion \`n < 0\` failed" errors

# Oclgrind really has no shared virtual memory.
if command -v oclgrind >/dev/null; then expect_pass oclgrind ./program plain; fi

export CU2PORT_CACHE=$PWD/cache CU2PORT_CACHE_AT_ONCE=1
expect_pass ./program plain
binaries=(cache/programs/*.bin)
size=$(stat -c %s "${binaries[0]}")
expect_pass ./program plain
truncate -s $((size - 100)) "${binaries[0]}"
expect_pass ./program plain
[ "$(stat -c %s "${binaries[0]}")" -gt $((size - 100)) ] || fail "the damaged binary was not replaced"
