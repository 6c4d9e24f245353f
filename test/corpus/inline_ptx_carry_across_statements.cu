// always: ir
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5 wave32-hip5
// Long arithmetic as libraries write it: one instruction to a function, the text made by a macro, and the
// carry left in the flag between them.
#include <cstdio>

#define INSTRUCTION(name, text)                                                                              \
    __device__ __forceinline__ unsigned name(unsigned a, unsigned b) {                                       \
        unsigned result;                                                                                     \
        asm volatile(#text ".u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                              \
        return result;                                                                                       \
    }
INSTRUCTION(add_first, add.cc)
INSTRUCTION(add_next, addc.cc)
INSTRUCTION(add_last, addc)

const int N = 16, WORDS = 4;

__global__ void add(const unsigned (*in)[WORDS], unsigned (*out)[WORDS + 1], int words) {
    const unsigned *a = in[threadIdx.x], *b = in[threadIdx.x + 1];
    unsigned *sum = out[threadIdx.x];
    sum[0] = add_first(a[0], b[0]);
    for (int i = 1; i < words; i++)
        sum[i] = add_next(a[i], b[i]);
    sum[words] = add_last(0, 0);
}

int main() {
    unsigned(*in)[WORDS], (*out)[WORDS + 1];
    cudaMallocManaged(&in, (N + 1) * sizeof *in);
    cudaMallocManaged(&out, N * sizeof *out);
    for (unsigned t = 0; t <= N; t++)
        for (unsigned i = 0; i < WORDS; i++)
            in[t][i] = t % 3 ? (t * WORDS + i) * 0x9e3779b9u * (t % 2 || !i) : ~0u;
    add<<<1, N>>>(in, out, WORDS);
    cudaDeviceSynchronize();
    for (int t = 0; t < N; t++) {
        unsigned long long sum = 0;
        for (int i = 0; i <= WORDS; i++, sum >>= 32) {
            sum += i < WORDS ? (unsigned long long)in[t][i] + in[t + 1][i] : 0;
            if (out[t][i] != (unsigned)sum)
                return printf("FAIL: word %d of thread %d\n", i, t), 1;
        }
    }
    puts("PASS");
}
