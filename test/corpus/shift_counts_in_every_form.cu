// Shifts whose counts only look bounded, and compound ones, against a host that clamps each count.
// modes: opencl ir oclgrind hipcc
// on hip: undefined in CUDA
#include <cstdio>

#ifdef __CUDA_ARCH__
#define LEFT(x, n) ((x) << (n))
#define RIGHT(x, n) ((x) >> (n))
#define LEFT_BY(x, n) ((x) <<= (n))
#else
#define LEFT(x, n) left(x, n)
#define RIGHT(x, n) right(x, n)
#define LEFT_BY(x, n) left_by(x, n)
template <class T> T left(T x, unsigned n) { return n < 8 * sizeof x ? (T)((unsigned long long)x << n) : 0; }
template <class T> T right(T x, unsigned n) { return n < 8 * sizeof x ? x >> n : x < 0 ? -1 : 0; }
template <class T> void left_by(T &x, unsigned n) { x = left(x, n); }
#endif

typedef unsigned long long Wide;
const int COUNTS = 140, RESULTS = 32;

__host__ __device__ unsigned shared_by_callers(unsigned x, int n) { return LEFT(x, n); }
__host__ __device__ void add_forty(int *n) { *n += 40; }
__host__ __device__ int halved(int n) { return n & 1 ? n / 2 : 3; }

__host__ __device__ void shift_all(unsigned x, int n, Wide *out) {
    Wide wide = (Wide)x << 32 | x;
    *out++ = LEFT(wide, n);
    *out++ = RIGHT((long long)wide, n);
    *out++ = LEFT(wide, ((Wide)(n & 1) << 32) + 3);
    *out++ = RIGHT(x, n % 32);
    *out++ = RIGHT(x, n & 32);
    *out++ = RIGHT(x, (unsigned char)n);
    *out++ = RIGHT(x, 32 - (n & 31));
    *out++ = n < 32 ? LEFT(x, n) : 1;
    *out++ = n >= 0 && n <= 32 ? LEFT(x, n) : 1;
    *out++ = (unsigned char)n < 32 ? LEFT(x, n + 0) : 1;
    *out++ = shared_by_callers(x, 3) + shared_by_callers(x, n);
    *out++ = LEFT(x, halved(n));

    int changed = n & 7;
    add_forty(&changed);
    *out++ = LEFT(x, changed);

    unsigned sum = 0, late = 0;
    for (int i = 0; i <= 32; i++)
        sum = sum * 3 + RIGHT(x, i);
    for (int i = 31; i >= -1; i--)
        sum = sum * 3 + RIGHT(x, i);
    for (int i = 0; i < 32; i++) {
        sum = sum * 3 + RIGHT(x, late);
        late += 2;
        i += n & 1;
        sum += LEFT(x, i + (n & 2) / 2);
    }
    *out++ = sum;

    int jumped = n;
    if (n & 1)
        goto inside;
    if (jumped >= 0 && jumped < 32) {
    inside:
        sum = LEFT(x, jumped);
    }
    *out++ = sum;

    int again = 1;
repeat:
    sum += RIGHT(x, again);
    if ((again += 19) < 60)
        goto repeat;
    *out++ = sum;

    int chosen = n;
    switch (n & 3) {
    case 0:
        chosen = 5;
    case 1:
        sum = LEFT(x, chosen);
    }
    *out++ = sum;

    unsigned char bytes[2] = {0x81, 0x81};
    unsigned words[2] = {x, x};
    int at = 0;
    LEFT_BY(bytes[at++], n);
    LEFT_BY(words[at--], halved(n));
    *out++ = bytes[0] + 256 * bytes[1] + 65536 * at;
    *out++ = words[0] ^ words[1];
}

__global__ void shift_each(unsigned x, Wide *out) { shift_all(x, (int)threadIdx.x - 6, out + threadIdx.x * RESULTS); }

int main() {
    const unsigned x = 0x9abcdef1u;
    static Wide got[COUNTS][RESULTS];
    Wide *out;
    cudaMalloc(&out, sizeof got);
    cudaMemset(out, 0, sizeof got);
    shift_each<<<1, COUNTS>>>(x, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int t = 0; t < COUNTS; t++) {
        Wide wanted[RESULTS] = {};
        shift_all(x, t - 6, wanted);
        for (int i = 0; i < RESULTS; i++)
            if (got[t][i] != wanted[i])
                return printf("FAIL: result %d of count %d is %llx, not %llx\n", i, t - 6, got[t][i], wanted[i]), 1;
    }
    puts("PASS");
}
