// The fixed part of a generated program. It prints each seed whose kernel leaves other memory on the device
// than under the judge, and then PASS or FAIL. With seeds as arguments it runs only those.
//   -DJUDGE_ONLY          leaves the device out, so that a C++ compiler can check the generator and the judge
//   -DTIME_LIMIT=SECONDS  for each kernel. The first one's includes the driver's build of the program
#pragma once

#include <csignal>
#include <cstring>
#include <unistd.h>

#ifndef TIME_LIMIT
#define TIME_LIMIT 120
#endif

#ifdef JUDGE_ONLY
#define __host__
#define __device__
#define KERNELS(seed) reference::seed::kernel, nullptr
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
#else
#define KERNELS(seed) reference::seed::kernel, device::seed::kernel
#endif

#include "reference.h"

using reference::MAX_THREADS;
constexpr unsigned BLOCKS = 2;

struct State {
    unsigned char small;
    unsigned word;
    unsigned short pair[2];
    unsigned long long wide;
};

struct Options {
    unsigned char tag;
    unsigned bias, table[4];
};

// A block's own global memory, which starts as zeros. memory.c says what it holds.
struct Scratch {
    unsigned sums[8], row[MAX_THREADS], cells[3 * MAX_THREADS];
};

__host__ __device__ inline unsigned digest(unsigned a, unsigned b, const State &s) {
    return a + 3 * b + 5 * s.small + 7 * s.word + 11 * s.pair[0] + 13 * s.pair[1] +
           (unsigned)(s.wide % 1000003);
}

__host__ __device__ inline unsigned digest(unsigned v, const Options &o) {
    return v + 3 * o.tag + 5 * o.bias + 7 * o.table[0] + 11 * o.table[1] + 13 * o.table[2] + 17 * o.table[3];
}

typedef void Kernel(const unsigned *in, unsigned *out, Scratch *scratch, unsigned u, unsigned v, Options o);

struct Memory {
    unsigned in[MAX_THREADS], out[BLOCKS * MAX_THREADS];
    Scratch scratch[BLOCKS];
};

inline Memory first_memory(unsigned seed) {
    Memory memory = {};
    for (unsigned i = 0; i < MAX_THREADS; i++)
        memory.in[i] = (seed + i) * 2654435761u ^ (seed + i) * 40503u >> 7;
    return memory;
}

inline Options first_options(unsigned seed) {
    return {7, seed * 31, {seed + 1, 20, ~seed, 4000}};
}

inline Memory run_on_host(unsigned seed, dim3 shape, Kernel *on_host, reference::Order order) {
    static Memory memory;
    static Kernel *kernel;
    memory = first_memory(seed);
    kernel = on_host;
    reference::seed = reference::random_state = seed;
    reference::order = order;
    reference::blockDim = shape;
    reference::thread_body = [] {
        unsigned u = reference::seed;
        kernel(memory.in, memory.out, memory.scratch, u, ~u, first_options(u));
    };
    for (reference::blockIdx.x = 0; reference::blockIdx.x < BLOCKS; reference::blockIdx.x++)
        reference::run_block();
    return memory;
}

inline Memory judge(unsigned seed, dim3 shape, Kernel *on_host) {
    Memory ascending = run_on_host(seed, shape, on_host, reference::ASCENDING);
    Memory descending = run_on_host(seed, shape, on_host, reference::DESCENDING);
    Memory random = run_on_host(seed, shape, on_host, reference::RANDOM);
    if (memcmp(&ascending, &descending, sizeof(Memory)) || memcmp(&ascending, &random, sizeof(Memory)))
        reference::reject("a result that depends on the order of threads");
    return ascending;
}

inline bool differs(unsigned seed, const char *what, const void *found, const void *expected, size_t size) {
    const unsigned *x = (const unsigned *)found, *y = (const unsigned *)expected;
    for (unsigned i = 0; i < size / sizeof *x; i++)
        if (x[i] != y[i]) {
            printf("seed %u, %s %u: %u, not %u\n", seed, what, i, x[i], y[i]);
            return true;
        }
    return false;
}

#ifdef JUDGE_ONLY
inline bool device_differs(unsigned, dim3, Kernel *, const Memory &) {
    return false;
}
#else
inline bool device_differs(unsigned seed, dim3 shape, Kernel *on_device, const Memory &expected) {
    Memory found = first_memory(seed), *memory;
    cudaMalloc(&memory, sizeof found);
    cudaMemcpy(memory, &found, sizeof found, cudaMemcpyHostToDevice);
    on_device<<<BLOCKS, shape>>>(memory->in, memory->out, memory->scratch, seed, ~seed, first_options(seed));
    cudaError_t launch = cudaGetLastError();
    cudaError_t copy = cudaMemcpy(&found, memory, sizeof found, cudaMemcpyDeviceToHost);
    cudaFree(memory);
    if (launch != cudaSuccess || copy != cudaSuccess) {
        printf("seed %u: %s\n", seed, cudaGetErrorName(launch != cudaSuccess ? launch : copy));
        cudaGetLastError(); // so that the next seed is not blamed
        return true;
    }
    return differs(seed, "thread", found.out, expected.out, sizeof found.out) ||
           differs(seed, "scratch word", found.scratch, expected.scratch, sizeof found.scratch);
}
#endif

class Comparison {
  public:
    Comparison(int argc, char **argv) : seeds(argv + 1), seed_count(argc - 1) {
        setvbuf(stdout, nullptr, _IOLBF, 0);
        signal(SIGALRM, report_hang);
    }

    void run(unsigned seed, dim3 shape, Kernel *on_host, Kernel *on_device) {
        if (!is_chosen(seed))
            return;
        snprintf(hang_report, sizeof hang_report, "seed %u: no end after %d s\nFAIL\n", seed, TIME_LIMIT);
        alarm(TIME_LIMIT);
        has_failed |= device_differs(seed, shape, on_device, judge(seed, shape, on_host));
        alarm(0);
        runs++;
    }

    int finish() {
        if (runs < seed_count) {
            puts("an argument is repeated, or is not a seed of this program");
            has_failed = true;
        }
        puts(has_failed ? "FAIL" : "PASS");
        return has_failed;
    }

  private:
    static inline char hang_report[64];
    char **seeds;
    int seed_count, runs = 0;
    bool has_failed = false;

    static void report_hang(int) {
        _exit(write(STDOUT_FILENO, hang_report, strlen(hang_report)) < 0 ? 2 : 1);
    }

    bool is_chosen(unsigned seed) const {
        for (int i = 0; i < seed_count; i++)
            if (strtoul(seeds[i], nullptr, 10) == seed)
                return true;
        return seed_count == 0;
    }
};
