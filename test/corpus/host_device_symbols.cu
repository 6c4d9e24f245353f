// Device variables of every kind start with their first values, and are found by their host names.
// modes: opencl ir oclgrind hipcc wave64 wave32
#include <cstdio>

#define DECLARE_CONSTANT(name, value) __constant__ int name = value

struct Range {
    char tag;
    double low, high;
};

__device__ int counter = 1, steps[3] = {2, 3, 4};
static __constant__ Range range = {'r', 5, 6};
DECLARE_CONSTANT(from_macro, 7);
__managed__ int shared_total = 8;
__device__ __managed__ float shared_list[] = {9, 10};
template <class T> __device__ T per_type = 11;
namespace inner {
__device__ int counter = 12;
}

__global__ void add_all() {
    shared_total += counter + steps[2] + (int)range.high + from_macro + (int)shared_list[1] + per_type<int> +
                    inner::counter;
    per_type<short> = 13;
}

int main() {
    add_all<<<1, 1>>>();
    cudaDeviceSynchronize();
    bool ok = shared_total == 8 + 1 + 4 + 6 + 7 + 10 + 11 + 12 && sizeof shared_list == 2 * sizeof(float);

    int zero = 0;
    shared_total = 0;
    shared_list[1] = 0;
    cudaMemcpyToSymbol(inner::counter, &zero, sizeof zero);
    cudaMemcpyToSymbol(per_type<int>, &zero, sizeof zero);
    cudaMemcpyToSymbol(steps, &zero, sizeof zero, 2 * sizeof(int));
    add_all<<<1, 1>>>();
    short stored = 0;
    cudaMemcpyFromSymbol(&stored, per_type<short>, sizeof stored);
    cudaDeviceSynchronize();
    ok = ok && shared_total == 1 + 6 + 7 && stored == 13;

    int by_name = 0;
#ifndef __HIP__ // as before CUDA 5; HIP gives the error that CUDA gives today
    ok = ok && cudaMemcpyFromSymbol(&by_name, "from_macro", sizeof by_name) == cudaSuccess && by_name == 7;
#endif
    ok = ok && cudaMemcpyFromSymbol(&by_name, "absent", sizeof by_name) == cudaErrorInvalidSymbol;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
