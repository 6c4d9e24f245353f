// Later starts of a program that runs 50 kernels, against one that only opens an OpenCL queue.
#include "compare.h"
#include <string>
#include <sys/resource.h>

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

struct Cost {
    double wall, processor;
};

static double childrens_seconds() {
    rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           1e-6 * (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static Cost cost_of(const char *command) {
    double before = childrens_seconds();
    double wall = seconds_of([&] { CHECK(system(command)); }, 1);
    return {wall, childrens_seconds() - before};
}

int main(int argc, char **argv) {
    if (argc == 1) {
        std::vector<double> walls, processors;
        for (int turn = 0; turn < 21; turn++) {
            Cost ours = cost_of("./start kernels"), theirs = cost_of("./start empty");
            walls.push_back(1e3 * (ours.wall - theirs.wall));
            processors.push_back(1e3 * (ours.processor - theirs.processor));
        }
        printf("start with 50 kernels, less an empty program: %.0f ms (%.0f to %.0f); processor %.0f ms "
               "(%.0f to %.0f)\n",
               quartile(walls, 2), quartile(walls, 1), quartile(walls, 3), quartile(processors, 2),
               quartile(processors, 1), quartile(processors, 3));
    } else if (std::string(argv[1]) == "empty") {
        Direct direct;
    } else {
        float *values;
        CHECK(cudaMalloc(&values, 64 * sizeof(float)));
        launch_down_from<50>(values);
        CHECK(cudaDeviceSynchronize());
    }
}
