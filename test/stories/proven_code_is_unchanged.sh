#!/bin/bash
# A shift whose count is proven, and an argument that is only read, stay as they are written.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cat >proven.cu <<'END'
struct Table { unsigned words[64]; };
__device__ unsigned rotate_left(unsigned x, int n) { return x << n | x >> (32 - n); }
__device__ unsigned word_of(const Table &table, int i) { return table.words[i]; }
__global__ void proven(Table table, unsigned *out, int n, unsigned u, unsigned long long wide) {
    int tid = threadIdx.x, lane = tid % warpSize;
    unsigned x = word_of(table, tid), masked = n & 31;
    x += (x << masked) + (x >> u % 32) + (1u << lane) + (x >> (31 - lane)) + (x << (tid >> 5));
    x += (x >> 8 * (u & 3)) + (wide >> __popc(x)) + (x << min(u, 31u)) + (x >> __clz(lane + 1));
    x += rotate_left(x, 7) + rotate_left(x, 25);
    for (int i = 0; i < 32; i++)
        x += u >> i;
    for (int i = 63; i >= 0; i -= 3)
        x += wide >> i;
    for (unsigned step = 16; step; step /= 2)
        x ^= x >> step;
    if (n < 0 || n > 31)
        return;
    x <<= n;
    out[tid] = u < 32 ? x << u : 1;
}
END
for lowering in source ir; do
    cu2port translate -q --to opencl --lowering $lowering proven.cu -o $lowering
    expect_no_text cu_shift $lowering/proven.cl
    expect_no_text table_argument $lowering/proven.cl
done
