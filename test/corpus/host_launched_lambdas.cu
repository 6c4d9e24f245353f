// Launched lambdas keep their captures, in whatever order the host compiler would have put them.
#include <cstdio>

#define DEVICE_LAMBDA [=] __device__
#define STORE(value) each<<<1, 1>>>([=] __device__(int) { *out = value; })

template <class F> __global__ void each(F f) {
    f(threadIdx.x);
}

template <class F> void run_wrapped(F f) {
    each<<<1, 1>>>([=] __device__(int i) { f(i); });
}

template <class T, int N> void in_template(int *out, T value) {
    each<<<1, 1>>>([=] __device__(int) { *out = value * N; });
}

template <class T> struct Widget {
    T size;
    int *target;
    void store() {
        each<<<1, 1>>>([*this] __device__(int) { *target = size; });
    }
};

static int *slot;
static int failures;

static void expect(int wanted, int line) {
    int found = 0;
    if (cudaMemcpy(&found, slot, sizeof found, cudaMemcpyDeviceToHost) != cudaSuccess || found != wanted)
        failures += printf("line %d: %d, not %d\n", line, found, wanted);
}
#define EXPECT(wanted) expect(wanted, __LINE__)

int main() {
    cudaMalloc(&slot, sizeof(int));
    int *out = slot;
    int a = 1, b = 2, c = 3;
    char small = 4;
    const int constant = 5;
    int table[3] = {6, 7, 8};

    each<<<1, 1>>>([=] __device__(int) { *out = c * 100 + a * 10 + b; });
    EXPECT(312);
    each<<<1, 1>>>([=] __device__(int i) { out[i] = small + constant + table[i + 2]; });
    EXPECT(17);
    auto named = [b, out, twice = 2 * a] __device__(int) { *out = b * 10 + twice; };
    each<<<1, 1>>>(named);
    EXPECT(22);
    run_wrapped(DEVICE_LAMBDA(int) { *out = b - c; });
    EXPECT(-1);
    in_template<char, 2>(out, 3);
    EXPECT(6);
    in_template<long, 3>(out, 3);
    EXPECT(9);
    Widget<short>{21, out}.store();
    EXPECT(21);
    STORE(a + c);
    EXPECT(4);
    STORE(b * small);
    EXPECT(8);
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}
