// The many ways to write a kernel and its launch: each must reach the right instantiation.
#include <cstdio>

#define CONFIGURE(blocks, threads) <<<blocks, threads>>>
#define LAUNCH_ONE(kernel) kernel<<<1, 1>>>
#define DEFINE_SETTER(suffix, value)                                                                         \
    __global__ void set_##suffix(int *out) {                                                                 \
        *out = value;                                                                                        \
    }

DEFINE_SETTER(one, 1)
DEFINE_SETTER(two, 2)

__global__ void overloaded(int *out, int) {
    *out = 3;
}
__global__ void overloaded(int *out, float) {
    *out = 4;
}

template <class T, int N = 5> __global__ void sized(int *out) {
    *out = N;
}
template <> __global__ void sized<char, 5>(int *out) {
    *out = 6;
}

enum class Mode { plain, doubled };
template <Mode M, bool Negate> __global__ void by_mode(int *out, int value = 7) {
    *out = (M == Mode::doubled ? 2 * value : value) * (Negate ? -1 : 1);
}

template <class... Values> __global__ void count_values(int *out, Values...) {
    *out = sizeof...(Values);
}

namespace outer {
namespace {
struct Hidden {
    int value;
};
__global__ void unnamed_scope(int *out, Hidden hidden) {
    *out = hidden.value;
}
} // namespace
} // namespace outer

template <class T> __global__ void take(int *out, T holder) {
    *out = holder.value;
}

extern "C" __global__ void plain_c(int *plain_c) {
    *plain_c = 10;
}

static __global__ void __launch_bounds__(32) bounded(int *const __restrict__ out, const int in[]) {
#if defined(__CUDA_ARCH__)
#define FROM_BODY 11
    *out = FROM_BODY + (in != nullptr);
#endif
}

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
    // clang-format off
    set_one CONFIGURE(1, 1)(slot); EXPECT(1);
    LAUNCH_ONE(set_two)(slot); EXPECT(2);
    overloaded<<<1, 1>>>(slot, 0); EXPECT(3);
    overloaded << <1, 1>> >(slot, 0.0f); EXPECT(4);
    sized<int><<<1, /* threads */ 1>>>(slot); EXPECT(5);
    sized<char><<<dim3{1, 1}, 64 >> 6>>>(slot); EXPECT(6);
    by_mode<Mode::plain, false><<<1, 1>>>(slot); EXPECT(7);
    by_mode<Mode::doubled, true>
        <<<1, 1, 0, 0>>>
        (slot, 4); EXPECT(-8);
    count_values<<<1, 1>>>(slot, 'a', 2.0f, 3); EXPECT(3);
    if (failures) count_values<<<1, 1>>>(slot); else outer::unnamed_scope<<<1, 1>>>(slot, {9});
    EXPECT(9);
    plain_c<<<1, 1>>>(slot); EXPECT(10);
    bounded<<<1, 1>>>(slot, nullptr); EXPECT(11);

    void (*table[])(int *) = {set_one, sized<float, 12>};
    table[1]<<<1, 1>>>(slot); EXPECT(12);
    (*table[0])<<<1, 1>>>(slot); EXPECT(1);
    void *arguments[] = {&slot};
    cudaLaunchKernel((const void *)set_two, 1, 1, arguments, 0, 0); EXPECT(2);

    take<<<1, 1>>>(slot, outer::Hidden{13}); EXPECT(13);
    // clang-format on
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}
