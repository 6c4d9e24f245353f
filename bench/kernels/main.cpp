// main BY-HAND.cl TURNS [NAME...]: times each kernel by hand and through each importer, in turns, and checks
// that all three give one answer. On a CPU device it counts processor time, which other programs disturb
// less.
#include "direct.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>
#include <cuda_runtime.h>
#include <fstream>
#include <functional>
#include <iterator>
#include <string>
#include <vector>

namespace from_source {
extern const void *const kernels[];
}
namespace from_ir {
extern const void *const kernels[];
}

struct Case {
    const char *name, *twin;
    int n;
    dim3 grid, block;
};

static const Case cases[] = {
#define CASE(name, twin, n, columns, rows, width, height)                                                    \
    {#name, #twin, n, dim3(columns, rows), dim3(width, height)},
#include "cases.def"
    {"launch", "nothing", 0, 1, 1}};

static const size_t ITEMS = 1 << 22, BYTES = 4 * ITEMS, LIVE_ALLOCATIONS = 1000, SMALL_COPY = 256;

using Action = std::function<void()>;

class Benchmark {
    Direct direct;
    cl_program program;
    cl_mem buffers[3];
    void *pointers[3];
    clockid_t clock;
    int turns;

    double now() const {
        timespec time;
        clock_gettime(clock, &time);
        return time.tv_sec * 1e3 + time.tv_nsec * 1e-6;
    }

    void launch_by_hand(const Case &c, cl_kernel kernel) {
        size_t local[] = {c.block.x, c.block.y}, global[] = {local[0] * c.grid.x, local[1] * c.grid.y};
        for (int i = 0; i < 3; i++)
            clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
        clSetKernelArg(kernel, 3, sizeof c.n, &c.n);
        require(
            !clEnqueueNDRangeKernel(direct.queue, kernel, 2, nullptr, global, local, 0, nullptr, nullptr) &&
                !clFinish(direct.queue),
            c.twin);
    }

    void launch(const Case &c, const void *kernel) {
        void *arguments[] = {&pointers[0], &pointers[1], &pointers[2], (void *)&c.n};
        require(!cudaLaunchKernel(kernel, c.grid, c.block, arguments, 0, nullptr) && !cudaDeviceSynchronize(),
                c.name);
    }

    void compare_answers(const char *name, const std::vector<Action> &sides) {
        std::vector<float> expected(ITEMS), found(ITEMS);
        clEnqueueWriteBuffer(direct.queue, buffers[2], true, 0, BYTES, expected.data(), 0, nullptr, nullptr);
        sides[0]();
        clEnqueueReadBuffer(direct.queue, buffers[2], true, 0, BYTES, expected.data(), 0, nullptr, nullptr);
        for (size_t side = 1; side < sides.size(); side++) {
            cudaMemset(pointers[2], 0, BYTES);
            sides[side]();
            cudaMemcpy(found.data(), pointers[2], BYTES, cudaMemcpyDeviceToHost);
            for (size_t i = 0; i < ITEMS; i++)
                require(std::fabs(found[i] - expected[i]) <= 1e-3 * (1 + std::fabs(expected[i])),
                        (std::string("comparing the results of ") + name).c_str());
        }
    }

    // Prints the first side's time, and each other's ratio to the one before: the median and the quartiles.
    std::vector<double> race(const char *name, const std::vector<Action> &sides, int repeats) {
        std::vector<std::vector<double>> columns(sides.size());
        for (int turn = 0; turn < turns; turn++) {
            std::vector<double> times(sides.size());
            for (size_t i = 0; i < sides.size(); i++) {
                size_t side = (i + turn) % sides.size();
                sides[side](); // brings its memory into the cache
                double start = now();
                for (int repeat = 0; repeat < repeats; repeat++)
                    sides[side]();
                times[side] = (now() - start) / repeats;
            }
            for (size_t side = 0; side < sides.size(); side++)
                columns[side].push_back(side ? times[side] / times[side - 1] : times[side]);
        }
        std::vector<double> medians;
        printf("%-16s", name);
        for (auto &column : columns) {
            std::sort(column.begin(), column.end());
            medians.push_back(column[turns / 2]);
            printf(medians.size() > 1 ? "   %5.2f (%4.2f to %4.2f)" : "%8.3f", medians.back(),
                   column[turns / 4], column[3 * turns / 4]);
        }
        puts("");
        return medians;
    }

  public:
    Benchmark(const std::string &source, int turns) : program(direct.build(source.c_str())), turns(turns) {
        cl_device_type type;
        clGetDeviceInfo(direct.device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
        clock = type & CL_DEVICE_TYPE_CPU ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
        std::vector<float> reals(ITEMS);
        std::vector<unsigned> keys(ITEMS);
        for (size_t i = 0; i < ITEMS; i++)
            reals[i] = (keys[i] = rand()) % 4096 / 4096.0f;
        void *data[] = {reals.data(), keys.data(), reals.data()}, *unused;
        for (int i = 0; i < 3; i++) {
            buffers[i] = clCreateBuffer(direct.context, CL_MEM_COPY_HOST_PTR, BYTES, data[i], nullptr);
            require(!cudaMalloc(&pointers[i], BYTES) &&
                        !cudaMemcpy(pointers[i], data[i], BYTES, cudaMemcpyHostToDevice),
                    "allocating");
        }
        for (size_t i = 0; i < LIVE_ALLOCATIONS; i++)
            require(!cudaMalloc(&unused, 4096), "allocating");
        printf("%s\n%-16s%8s%23s%23s\n", direct.name, "", "ms", "source / by hand", "IR / source");
    }

    std::vector<double> run_case(const Case &c) {
        cl_kernel twin = clCreateKernel(program, c.twin, nullptr);
        std::vector<Action> sides = {[&] { launch_by_hand(c, twin); },
                                     [&] { launch(c, from_source::kernels[&c - cases]); },
                                     [&] { launch(c, from_ir::kernels[&c - cases]); }};
        compare_answers(c.name, sides);
        return race(c.name, sides, c.n ? 1 : 200);
    }

    void run_copies() {
        char bytes[SMALL_COPY] = {};
        Action by_hand = [&] {
            clEnqueueWriteBuffer(direct.queue, buffers[2], true, 0, sizeof bytes, bytes, 0, nullptr, nullptr);
            clEnqueueReadBuffer(direct.queue, buffers[2], true, 0, sizeof bytes, bytes, 0, nullptr, nullptr);
        };
        Action translated = [&] {
            cudaMemcpy(pointers[2], bytes, sizeof bytes, cudaMemcpyHostToDevice);
            cudaMemcpy(bytes, pointers[2], sizeof bytes, cudaMemcpyDeviceToHost);
        };
        race("copies", {by_hand, translated}, 200);
    }
};

int main(int argc, char **argv) {
    require(argc >= 3 && atoi(argv[2]) > 0, "reading the arguments");
    auto is_chosen = [&](const std::string &name) {
        return argc == 3 || std::count(argv + 3, argv + argc, name);
    };
    std::ifstream file(argv[1]);
    Benchmark benchmark(std::string(std::istreambuf_iterator<char>(file), {}), atoi(argv[2]));
    double source = 0, ir = 0, count = 0;
    for (const Case &c : cases) {
        if (!is_chosen(c.name))
            continue;
        std::vector<double> medians = benchmark.run_case(c);
        if (strcmp(c.name, c.twin) == 0)
            source += log(medians[1]), ir += log(medians[2]), count++;
    }
    if (is_chosen("copies"))
        benchmark.run_copies();
    if (count)
        printf("%-24s%8.2f%23.2f\n", "mean of same algorithms", exp(source / count), exp(ir / count));
}
