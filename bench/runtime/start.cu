// Later starts of a program that runs 50 kernels, against one that only opens an OpenCL queue.
#include "compare.h"
#include <string>

template <int N> __global__ void step(float *values) {
    float x = values[threadIdx.x];
    for (int i = 0; i < N; i++)
        x = x * 0.5f + sqrtf(x + N);
    values[threadIdx.x] = x;
}

template <int N> void launch_down_from(float *values) {
    step<N><<<1, 64>>>(values);
    if constexpr (N > 1)
        launch_down_from<N - 1>(values);
}

int main(int argc, char **argv) {
    if (argc == 1) {
        compare(
            "start with 50 kernels / empty OpenCL program", 21, 1, [] { CHECK(system("./start kernels")); },
            [] { CHECK(system("./start empty")); });
    } else if (std::string(argv[1]) == "empty") {
        Direct direct;
    } else {
        float *values;
        CHECK(cudaMalloc(&values, 64 * sizeof(float)));
        launch_down_from<50>(values);
        CHECK(cudaDeviceSynchronize());
    }
}
