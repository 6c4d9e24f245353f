// Inline PTX beyond bit operations: predicates, vectors, conversions, half precision, atomics and shuffles.
#include <cmath>
#include <cstdio>

typedef unsigned long long u64;
const int N = 64, RESULTS = 16;

__global__ void kernel(const unsigned *in, u64 *out, unsigned *total) {
    unsigned t = threadIdx.x, a = in[t], low, high, word, sum = t;
    int number;
    unsigned short half;
    float real;
    u64 wide;
    out += t * RESULTS;
    asm("ld.global.nc.v2.u32 {%0, %1}, [%2+8];" : "=r"(low), "=r"(high) : "l"(in + t / 4 * 2));
    asm("mov.b64 %0, {%1, %2};" : "=l"(wide) : "r"(low), "r"(high));
    asm volatile("st.volatile.global.u64 [%0], %1;" ::"l"(out), "l"(wide) : "memory");
    asm("ld.global.s8 %0, [%1];" : "=r"(number) : "l"((u64)(in + t)));
    out[1] = number;
    asm("{ .reg .pred p; setp.lt.s32 p, %1, 0; @p neg.s32 %0, %1; @!p mov.u32 %0, 0x10; }" : "=r"(number) : "r"(a));
    out[2] = number;
    asm("mad.wide.s32 %0, %1, -3, %2;" : "=l"(wide) : "r"(a), "l"(5ull));
    out[3] = wide;
    asm("shl.b32 %0, %1, %2;" : "=r"(word) : "r"(a), "r"(t));
    out[4] = word;
    asm("shf.l.wrap.b32 %0, %1, %1, %2;" : "=r"(word) : "r"(a), "r"(t));
    out[5] = word;
    asm("bfind.u32 %0, %1;" : "=r"(word) : "r"(t));
    out[6] = word;
    asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(word) : "f"(t * 7.5f - 30));
    out[7] = word;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(2048.0f + t));
    out[8] = half;
    asm("{ .reg .b16 h<2>; .reg .b32 pair; mov.b32 pair, {%1, %1}; add.f16x2 pair, pair, pair;\n"
        "mov.b32 {h0, h1}, pair; cvt.f32.f16 %0, h1; }"
        : "=f"(real) : "h"(half));
    out[9] = (u64)real;
    asm("fma.rn.f32 %0, %1, 0f40000000, 1.5;" : "=f"(real) : "f"((float)t));
    out[10] = (u64)(2 * real);
    asm("{ .reg .f32 square; mul.rn.f32 square, %1, %1; sub.rn.f32 %0, square, %2; }" // 1 if it were fused
        : "=f"(real) : "f"(4097.0f + in[N + 1]), "f"(16785408.0f));
    out[10] += (u64)real;
    for (int step = 1; step < 32; step *= 2)
        asm volatile("{ .reg .u32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0, -1; @p add.u32 %0, %0, r; }"
                     : "+r"(sum) : "r"(step));
    out[11] = sum;
    asm volatile("shfl.sync.down.b32 %0, %1, 3, 0x181f, 0xffffffff;" : "=r"(word) : "r"(t));
    out[12] = word;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(word));
    out[13] = word;
    asm("sub.cc.u32 %0, %2, 9; subc.u32 %1, 1, 0;" : "=&r"(low), "=r"(high) : "r"(t));
    out[14] = (u64)high << 32 | low;
    asm("cvt.sat.s8.s32 %0, %1;" : "=r"(number) : "r"((int)t * 9 - 300));
    out[15] = number;
    asm volatile("red.global.add.u32 [%0], %1;" ::"l"(total), "r"(t) : "memory");
}

int main() {
    unsigned in[N + 2] = {}, *device_in, total;
    u64 got[N][RESULTS], *out;
    for (int i = 0; i < N; i++)
        in[i] = (i + 1) * 0x9e3779b9u;
    cudaMalloc(&device_in, sizeof in);
    cudaMalloc(&out, sizeof got);
    cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice);
    kernel<<<1, N>>>(device_in, out, device_in + N);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemcpy(&total, device_in + N, sizeof total, cudaMemcpyDeviceToHost);
    for (unsigned t = 0; t < N; t++) {
        unsigned a = in[t], lane = t % 32, halves = (unsigned)rint(t / 2.0);
        const u64 want[RESULTS] = {(u64)in[t / 4 * 2 + 3] << 32 | in[t / 4 * 2 + 2],
                                   (u64)(signed char)a,
                                   (int)a < 0 ? -a : 16,
                                   (u64)((int)a * -3ll + 5),
                                   t < 32 ? a << t : 0,
                                   lane ? a << lane | a >> (32 - lane) : a,
                                   t ? (unsigned)log2(t) : ~0u,
                                   (u64)fmin(fmax(rint(t * 7.5 - 30), 0), 255),
                                   0x6800 + halves,
                                   4096 + 4 * halves,
                                   4 * t + 3,
                                   (2 * t - lane) * (lane + 1) / 2,
                                   t % 8 < 5 ? t + 3 : t,
                                   (1u << lane) - 1,
                                   (1ull << 32) + t - 9,
                                   (u64)(long long)fmin(fmax(t * 9.0 - 300, -128), 127)};
        for (int k = 0; k < RESULTS; k++)
            if (got[t][k] != want[k])
                return printf("FAIL: result %d of thread %u is %llx, not %llx\n", k, t, got[t][k], want[k]), 1;
    }
    puts(total == N * (N - 1) / 2 ? "PASS" : "FAIL: the total");
    return total != N * (N - 1) / 2;
}
