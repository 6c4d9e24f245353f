#!/bin/bash
# Lanes that wait for each other or meet from two branches are refused at their line, or stop the kernel there.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

for case in lane_spins_on_another_lane.cu:15 warp_spins_on_another_warp.cu:14 shuffles_meet_from_three_arms.cu:8; do
    expect_error 1 "$case:" cu2port translate --to hip "$SOURCE/test/corpus/${case%:*}"
done

cat >main.cu <<'END'
#include <cstdio>
#include <cstdlib>
#define LOCK(mutex) while (atomicCAS(mutex, 0, 1))
#define ACROSS(value, distance) __shfl_xor_sync(EVERY_LANE, value, distance)
#define EITHER(test, out) if (test) out = sum(1); else out = sum(2)
#define EVERY_LANE 0xffffffff
__device__ void lock(int *mutex) {
    while (atomicCAS(mutex, 0, 1)) {}
}
__device__ int add_across(int value, int distance) { return value + ACROSS(value, distance); }
__device__ int sum(int value) {
    for (int distance = 16; distance; distance /= 2) value = add_across(value, distance);
    return value;
}
__device__ int peek(int *flag) { return atomicOr(flag, 0); }
// With 1 for `rivals` or 32 for `split`, no lane is held up.
__global__ void wait(int *data, int form, int rivals) {
    int seen, t = threadIdx.x;
    if (t >= rivals) return;
    if (form == 0) lock(data);
    if (form == 1) LOCK(data);
    if (form == 2) for (int pause = 8; atomicExch(data, 1); pause *= 2) __nanosleep(pause & 7);
    if (form == 3) for (;;) if (!atomicCAS(data, 0, 1)) break;
    if (form == 4) do seen = atomicCAS(data, 0, 1); while (seen);
    atomicAdd(data + 1, 1);
    __syncthreads();
    atomicExch(data, 0);
}
__global__ void wait_for_warp(int *data, int writer) {
    if (threadIdx.x < 32) while (!peek(data));
    __syncwarp();
    if (threadIdx.x == writer) atomicExch(data, 1), atomicAdd(data + 1, 1);
}
__global__ void meet(int *data, int form, int split) {
    const unsigned lanes = ~0u;
    int t = threadIdx.x, got = 0;
    if (form == 0) { if (t < split) got = sum(1); else got = sum(2); }
    if (form == 1) { EITHER(t < split, got); }
    if (form == 2) got = t < split ? sum(1) : sum(2);
    if (form == 3) switch (t / split) { case 0: got = sum(1); break; default: got = sum(2); }
    if (form == 4) {
        if (t < split) got = __popc(__ballot_sync(lanes, 1));
        if (t >= split) got = 2 * __popc(__ballot_sync(lanes, 1));
    }
    atomicAdd(data + 1, got);
}
__global__ void lock_by_warps(int *data) {
    if (threadIdx.x >= 96) return;
    if (threadIdx.x % 32 == 0) lock(data);
    int total = sum(1);
    if (threadIdx.x % 32 == 0) *(volatile int *)&data[1] += total, atomicExch(data, 0);
}
int main(int, char **words) {
    int *data, form = atoi(words[2]), number = atoi(words[3]);
    cudaMallocManaged(&data, 2 * sizeof *data);
    data[0] = data[1] = 0;
    if (*words[1] == 'l') wait<<<1, 64>>>(data, form, number);
    if (*words[1] == 'w') wait_for_warp<<<1, 128>>>(data, number);
    if (*words[1] == 't') lock_by_warps<<<1, 128>>>(data);
    if (*words[1] == 'm') meet<<<1, 64>>>(data, form, number);
    return cudaDeviceSynchronize() != cudaSuccess || printf("%d\n", data[1]) < 0;
}
END
# expect_stop LINE TEXT ARGUMENT...
expect_stop() {
    expect_status 1 ./main "${@:3}" >printed
    expect_text "main.cu:$1: $2" printed
}
lock_lines=(8 21 22 23 24) meeting_lines=(37 38 39 40 42)
for mode in wave64 wave64-hip5; do
    has_hipcc $mode || continue
    on_wavefronts $mode cu2port cc --to hip -DCU2PORT_SPIN_LIMIT=5000 main.cu -o main
    for form in 0 1 2 3 4; do
        expect_output 1 ./main lock $form 1
        expect_stop "${lock_lines[form]}" 'this loop waits for a lane' lock $form 2
        expect_output 3072 ./main meet $form 32
        expect_stop "${meeting_lines[form]}" 'the lanes of a warp part here' meet $form 5
    done
    expect_output 96 ./main turns 0 0
    expect_output 1 ./main warp 0 64
    expect_stop 30 'this loop waits for a lane' warp 0 32
done
