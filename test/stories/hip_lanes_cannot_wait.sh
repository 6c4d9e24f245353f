#!/bin/bash
# Lanes that wait for each other or meet from two branches are refused at their line, or stop the kernel there.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

for case in lane_spins_on_another_lane.cu:14 warp_spins_on_another_warp.cu:13 shuffles_meet_from_three_arms.cu:7; do
    expect_error 1 "$case:" cu2port translate --to hip "$SOURCE/test/corpus/${case%:*}"
done

cat >main.cu <<'END'
#include <cstdio>
#include <cstdlib>
__device__ void lock(int *mutex) {
    while (atomicCAS(mutex, 0, 1)) {}
}
__device__ int sum(int value) {
    for (int distance = 16; distance; distance /= 2) value += __shfl_xor_sync(0xffffffff, value, distance);
    return value;
}
__global__ void count(int *data, int lockers, int split) {
    if (threadIdx.x < lockers) {
        lock(data);
        atomicAdd(data + 1, 1);
        atomicExch(data, 0);
    }
    if (threadIdx.x < split) atomicAdd(data + 1, sum(1));
    else atomicAdd(data + 1, sum(2));
}
int main(int, char **arguments) {
    int *data;
    cudaMallocManaged(&data, 2 * sizeof *data);
    data[0] = data[1] = 0;
    count<<<1, 64>>>(data, atoi(arguments[1]), atoi(arguments[2]));
    return cudaDeviceSynchronize() != cudaSuccess || printf("%d\n", data[1]) < 0;
}
END
for mode in wave64 wave64-hip5; do
    has_hipcc $mode || continue
    on_wavefronts $mode cu2port cc --to hip -DCU2PORT_SPIN_LIMIT=100 main.cu -o main
    expect_output 3073 ./main 1 32
    expect_status 1 ./main 2 32 >printed
    expect_text 'main.cu:4: this loop waits for a lane' printed
    expect_status 1 ./main 1 5 >printed
    expect_text 'main.cu:16: the lanes of a warp part here' printed
done
