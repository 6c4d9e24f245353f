// What a library built on Thrust uses: tagged pointers, a test for policies, a policy's stream, and
// algorithms of its own that have Thrust's names.
// modes: opencl ir wave64 wave32
// always: wave64
#include <cstdio>
#include <cuda/std/version>
#include <thrust/detail/execution_policy.h>
#include <thrust/detail/pointer.h>
#include <thrust/detail/reference.h>
#include <thrust/fill.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/detail/util.h>
#include <type_traits>

namespace library {
template <class T> using is_policy = std::is_base_of<thrust::execution_policy<T>, T>;

template <class Policy, class Iterator> void fill(Policy &&policy, Iterator first, Iterator last, int value) {
    thrust::fill(policy, first, last, value + 1);
}

struct OwnPolicy : std::decay<decltype(thrust::device)>::type {};
constexpr std::decay<decltype(thrust::device)>::type on_device;
constexpr std::decay<decltype(thrust::host)>::type on_host;

int sum_of_filled(int *memory) {
    thrust::pointer<int, thrust::device_system_tag> first(memory);
    fill(thrust::device, first + 1, first + 4, 2);
    fill(OwnPolicy(), first, first + 1, 2);
    return thrust::reduce(first, first + 4);
}
} // namespace library

static_assert(library::is_policy<std::decay<decltype(thrust::host)>::type>::value, "");
static_assert(!library::is_policy<dim3>::value, "");

int main() {
    int *memory, numbers[3] = {1, 2, 4};
    cudaMalloc(&memory, 4 * sizeof(int));
    thrust::pointer<int, thrust::host_system_tag> first(numbers);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    const auto policy = thrust::cuda::par.on(stream);
    bool ok = library::sum_of_filled(memory) == 12 && thrust::reduce(first, first + 3) == 7 &&
              thrust::cuda_cub::stream(thrust::detail::derived_cast(thrust::detail::strip_const(policy))) == stream;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
