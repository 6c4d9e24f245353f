// Conversions saturate, and NaN gives 0, or the top bit alone if either type has 64 bits: for values that are
// read, and for those that a compiler can fold.
// modes: opencl ir oclgrind hipcc wave64 wave32
#include <cmath>
#include <cstdio>
#include <limits>

typedef unsigned long long Wide;
#define VALUES(EACH)                                                                                       \
    EACH(NAN) EACH(INFINITY) EACH(-INFINITY) EACH(2147483648.0f) EACH(-2147483904.0f) EACH(4294967296.0f)  \
    EACH(9223372036854775808.0f) EACH(18446744073709551616.0f) EACH(-1.5f) EACH(300.5f)
#define LISTED(value) value,
const int COUNT = 10, RESULTS = 10;

template <class Real> __device__ inline void convert(Real x, Wide *out) {
    int sums[2] = {0, 0}, at = 0;
    sums[at++] += x;
    out[0] = (int)x;
    out[1] = (unsigned)x;
    out[2] = (long long)x;
    out[3] = (Wide)x;
    out[4] = (unsigned char)x;
    out[5] = sums[0] + (at - 1);
    out[6] = sizeof x == 4 ? __float2int_ru(x) : __double2int_ru(x);
    out[7] = sizeof x == 4 ? __float2ull_rd(x) : __double2ull_rd(x);
    out[8] = llrint(x);
    out[9] = lround(x);
}

template <class Real> __global__ void convert_all(const float *in, Wide *out) {
#define FOLDED(value) convert<Real>(value, out), out += RESULTS;
    VALUES(FOLDED)
    for (int i = 0; i < COUNT; i++)
        convert<Real>(in[i], out + i * RESULTS);
}

#ifdef __HIP__ // there a cast keeps AMD's result, and the intrinsics have CUDA's
const int FIRST = 6, END = 8;
#else
const int FIRST = 0, END = RESULTS;
#endif

template <class T> T saturated(long double x, bool from_double) {
    typedef std::numeric_limits<T> Limits;
    if (x != x)
        return from_double || sizeof(T) == 8 ? (T)((Wide)1 << (8 * sizeof(T) - 1)) : 0;
    return x <= Limits::min() ? Limits::min() : x >= Limits::max() ? Limits::max() : (T)x;
}

int main() {
    const float values[COUNT] = {VALUES(LISTED)};
    Wide got[2 * COUNT][RESULTS], *out;
    float *in;
    cudaMalloc(&in, sizeof values);
    cudaMalloc(&out, sizeof got);
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
    int failures = 0;
    for (int wide = 0; wide < 2; wide++) {
        if (wide)
            convert_all<double><<<1, 1>>>(in, out);
        else
            convert_all<float><<<1, 1>>>(in, out);
        cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
        for (int row = 0; row < 2 * COUNT; row++) {
            float x = values[row % COUNT];
            const Wide wanted[RESULTS] = {(Wide)saturated<int>(x, wide),       saturated<unsigned>(x, wide),
                                          (Wide)saturated<long long>(x, wide), saturated<Wide>(x, wide),
                                          saturated<unsigned>(x, wide) & 255,  (Wide)saturated<int>(x, wide),
                                          (Wide)saturated<int>(ceilf(x), wide), saturated<Wide>(floorf(x), wide),
                                          (Wide)saturated<long long>(rintf(x), wide),
                                          (Wide)saturated<long>(roundf(x), wide)};
            for (int i = FIRST; i < END; i++)
                if (got[row][i] != wanted[i])
                    failures += printf("FAIL: result %d of row %d, %s %g, is %llx, not %llx\n", i, row,
                                       wide ? "double" : "float", x, got[row][i], wanted[i]);
        }
    }
    if (!failures)
        puts("PASS");
    return failures != 0;
}
