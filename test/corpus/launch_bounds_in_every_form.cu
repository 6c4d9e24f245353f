// The bound is the device side's, wherever and however it is written.
#include <cstdio>

#if __CUDA_ARCH__ >= 200
#define THREADS 96
#else
#define THREADS 16
#endif
#define BOUNDED(threads) __launch_bounds__(2 * (threads), 1)

template <int A, int B> struct Tile {
    static constexpr int threads = A * B;
};

__global__ void __launch_bounds__(THREADS) by_architecture() {}
__global__ void BOUNDED(20) by_macro() {}
template <int N> __global__ void __launch_bounds__((Tile<N, 4>::threads > 50 ? 50 : Tile<N, 4>::threads)) by_trait() {}

namespace early {
__global__ void by_declaration();
__global__ void __launch_bounds__(48) by_declaration();
template <class T> __global__ void __launch_bounds__(8 * sizeof(T)) by_template_declaration(T);
} // namespace early
__global__ void early::by_declaration() {}
template <class T> __global__ void early::by_template_declaration(T) {}

template <class Kernel> int bound_of(Kernel kernel) {
    cudaFuncAttributes attributes = {};
    cudaFuncGetAttributes(&attributes, (const void *)kernel);
    return attributes.maxThreadsPerBlock;
}

int main() {
    const int got[] = {bound_of(by_architecture), bound_of(by_macro),
                       bound_of(by_trait<3>),     bound_of(by_trait<30>),
                       bound_of(early::by_declaration), bound_of(early::by_template_declaration<double>)};
    const int wanted[] = {96, 40, 12, 50, 48, 64};
    for (int i = 0; i < 6; i++)
        if (got[i] != wanted[i])
            return printf("FAIL: bound %d is %d, not %d\n", i, got[i], wanted[i]), 1;
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, by_macro, 64, 0);
    by_macro<<<1, dim3(8, 6)>>>();
    cudaError_t error = cudaGetLastError();
#ifdef __HIP__ // ROCm has another code for it
    if (error == hipErrorLaunchFailure)
        error = hipErrorInvalidValue;
#endif
    if (blocks != 0 || error != cudaErrorInvalidValue)
        return puts("FAIL: a block over the bound is allowed"), 1;
    puts("PASS");
}
