// A kernel's template argument is itself an instance of a function template.
#include <cstdio>

typedef int (*Step)(int);

static __device__ int twice(int x) { return 2 * x; }
template <int by = 1> static __device__ int add(int x) { return x + by; }
namespace steps {
template <Step first, class T> __device__ int negated(int x) { return -(T)first(x); }
} // namespace steps

template <Step step> __device__ int apply(int x) { return step(x); }
template <Step step> static __global__ void direct(int *out) { *out = step(10); }
template <Step a, Step b> __global__ void handed_on(int *out) { *out = apply<a>(10) * 100 + apply<b>(10); }

int main() {
    int *out, got[5], want[5] = {11, 15, -20, -13, 1214};
    cudaMalloc(&out, sizeof got);
    direct<add<>><<<1, 1>>>(out);
    direct<add<5>><<<1, 1>>>(out + 1);
    direct<steps::negated<twice, short>><<<1, 1>>>(out + 2);
    direct<steps::negated<add<3>, int>><<<1, 1>>>(out + 3);
    handed_on<add<2>, add<4>><<<1, 1>>>(out + 4);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 5; i++)
        if (got[i] != want[i])
            return printf("FAIL: launch %d gives %d, not %d\n", i, got[i], want[i]);
    puts("PASS");
}
