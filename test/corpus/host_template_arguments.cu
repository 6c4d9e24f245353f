// Registration must spell every kind of template argument, and the host compiler must take what nvcc takes.
#include <cstdio>
#include <type_traits>
#include <utility>

template <class T> struct Box {
    T value;
    enum Kind { small = 2, large = 30 };
};
template <class A, class B> struct Pair {};
typedef struct {
    int value;
} Unnamed;

template <class T, class... Rest> __global__ void mixed_pack(int *out, T first, Rest... rest) {
    *out = first.value + sizeof...(rest);
}
template <int... Digits> __global__ void value_pack(int *out) {
    *out = (Digits + ... + 0);
}
template <char C, long long Big, size_t Size> __global__ void values(int *out) {
    *out = C + (Big < 0) + Size;
}
template <template <class> class Holder, class T> __global__ void holder(int *out) {
    *out = sizeof(Holder<T>);
}
template <Box<int>::Kind K> __global__ void nested_enum(int *out) {
    *out = K;
}
__device__ int twice(int x) {
    return 2 * x;
}
template <int (*Function)(int)> __global__ void by_function(int *out) {
    *out = Function(21);
}
template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
__global__ void enabled(int *out, T) {
    *out = 1;
}
template <class T, typename std::enable_if<!std::is_integral<T>::value, int>::type = 0>
__global__ void enabled(int *out, T) {
    *out = 2;
}
template <class T> __global__ std::enable_if_t<sizeof(T) == 2> enabled_result(int *out) {
    *out = 3;
}
template <size_t... I> __global__ void by_sequence(int *out, std::index_sequence<I...>) {
    *out = (I + ...);
}
template <auto Value> __global__ void any_value(int *out) {
    *out = sizeof Value;
}
template <class T, int N> __global__ void rows(int *out, T (*)[N]) {
    *out = N;
}

template <class T> struct Settings {
    T scale;
};
template <class T> struct Solver {
    using Settings = Settings<T>;
    void run(int *out) {
        mixed_pack<<<1, 1>>>(out, Box<T>{9}, Settings{1});
    }
};

int main() {
    int *out, failures = 0;
    cudaMallocManaged(&out, sizeof *out);
    auto expect = [&](int wanted) {
        cudaDeviceSynchronize();
        if (*out != wanted)
            failures += printf("FAIL: %d, not %d\n", *out, wanted);
    };
    mixed_pack<<<1, 1>>>(out, Box<int>{10}, 1.0f, Pair<Box<char>, int>(), 'c'), expect(13);
    mixed_pack<<<1, 1>>>(out, Unnamed{20}), expect(20);
    value_pack<1, 2, -7><<<1, 1>>>(out), expect(-4);
    value_pack<><<<1, 1>>>(out), expect(0);
    values<'>', -(1ll << 40), 3><<<1, 1>>>(out), expect('>' + 4);
    holder<Box, double><<<1, 1>>>(out), expect(8);
    nested_enum<Box<int>::large><<<1, 1>>>(out), expect(30);
    by_function<twice><<<1, 1>>>(out), expect(42);
    enabled<<<1, 1>>>(out, 1), expect(1);
    enabled<<<1, 1>>>(out, 1.0f), expect(2);
    enabled_result<short><<<1, 1>>>(out), expect(3);
    by_sequence<<<1, 1>>>(out, std::make_index_sequence<4>()), expect(6);
    any_value<(short)1><<<1, 1>>>(out), expect(2);
    any_value<1L><<<1, 1>>>(out), expect(8);
    any_value<1u><<<1, 1>>>(out), expect(4);
    rows<<<1, 1>>>(out, (const float(*)[5]) nullptr), expect(5);
    Solver<short>().run(out), expect(10);
    if (!failures)
        puts("PASS");
    return failures != 0;
}
