// Barriers and shuffles that only some threads reach, under each kind of control flow.
// modes: opencl ir oclgrind
// on hip: refused
// always: stepped
#include <cstdio>

constexpr int THREADS = 96;
constexpr unsigned ALL = 0xffffffffu;

__device__ int warp_sum(int value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(ALL, value, offset);
    return value;
}

// Each warp goes round a different number of times, and leaves in a different way.
__global__ void uneven_loops(int *out) {
    int warp = threadIdx.x / 32, total = 0;
    for (int round = 0;; round++) {
        if (round == 1)
            continue;
        if (round > 2 + warp)
            break;
        total += warp_sum(round + threadIdx.x % 32);
        if (warp == 2 && round == 3) {
            out[threadIdx.x] = -total;
            return;
        }
    }
    out[threadIdx.x] = total;
}

__global__ void both_arms(int *out) {
    __shared__ int cells[THREADS];
    int t = threadIdx.x;
    if (t < 32) {
        int mine[2] = {t, 2};
        cells[t] = mine[0] * mine[1];
        __syncthreads();
        out[t] = cells[THREADS - 1 - t] + mine[1];
    } else {
        cells[t] = t * 3;
        __syncthreads();
        out[t] = cells[THREADS - 1 - t];
    }
}

__global__ void leaves_after_its_own_barrier(int *out) {
    __shared__ int value;
    int t = threadIdx.x;
    if (t < 32) {
        __syncthreads();
        out[t] = value;
        return;
    }
    if (t == 40)
        value = 77;
    __syncthreads();
    if (t < 64)
        for (int i = 0; i < 2; i++) {
            __syncthreads();
            out[t] = value;
        }
    else
        for (int i = 0; i < 2; i++)
            __syncthreads();
    if (t >= 64)
        out[t] = value;
}

__global__ void halves_of_a_warp(int *out) {
    int t = threadIdx.x, got;
    if (t & 1)
        got = __shfl_xor_sync(ALL, t * 10, 1);
    else
        got = __shfl_xor_sync(ALL, t * 100, 1);
    out[t] = got;
}

__global__ void switched(int *out) {
    int t = threadIdx.x, value = 1;
    switch (t / 32) {
    case 0:
        value = warp_sum(value);
    case 1:
        value = warp_sum(value + 1);
        break;
    default:
        value = __popc(__ballot_sync(ALL, t % 4 == 0));
    }
    for (int round = 0; round < t / 32; round++)
        value += __any_sync(ALL, true);
    out[t] = value;
}

__global__ void backward_goto(int *out) {
    int t = threadIdx.x, rounds = 0, total = 0;
again:
    total += warp_sum(1);
    if (++rounds <= t / 32)
        goto again;
    out[t] = total + __syncthreads_count(t < 5);
}

__global__ void waits_in_conditions(int *out) {
    int t = threadIdx.x, left = t % 7 + t / 32, rounds = 0;
    while (__any_sync(ALL, left > 0)) {
        left--;
        rounds++;
    }
    do
        rounds += 100;
    while (t >= 32 && __all_sync(ALL, rounds < 300));
    out[t] = t < 64 ? rounds + warp_sum(1) : rounds;
}

__device__ int first_set_round(int bits) {
    for (int round = 0; round < 8; round++)
        if (__ballot_sync(ALL, bits >> round & 1))
            return round;
    return -1;
}

__global__ void result_from_a_loop(int *out) {
    int t = threadIdx.x;
    out[t] = first_set_round(t == 3 ? 4 : t == 40 ? 64 : 0);
}

__global__ void present_lanes(int *out) {
    int t = threadIdx.x;
    if (t % 3 == 0)
        out[t] = __popc(__activemask());
    else
        out[t] = -__popc(__activemask());
}

__global__ void lanes_below(int *out) {
    out[threadIdx.x] = __popc(__ballot_sync((1u << threadIdx.x % 32) - 1, true));
}

static int uneven_loops_on_host(int t) {
    int total = 0;
    for (int round = 0; round <= (t / 32 == 2 ? 3 : 2 + t / 32); round++)
        total += round == 1 ? 0 : 32 * round + 496;
    return t / 32 == 2 ? -total : total;
}

static int failures;

template <class Expected> static void check(const char *name, void (*kernel)(int *), Expected expected) {
    int *out, got[THREADS];
    cudaMalloc(&out, sizeof got);
    kernel<<<1, THREADS>>>(out);
    failures += cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess;
    for (int t = 0; t < THREADS; t++)
        if (got[t] != expected(t) && failures++ < 10)
            printf("%s: thread %d has %d, not %d\n", name, t, got[t], expected(t));
    cudaFree(out);
}

int main() {
    check("uneven_loops", uneven_loops, uneven_loops_on_host);
    check("both_arms", both_arms, [](int t) { return (THREADS - 1 - t) * (t >= 64 ? 2 : 3) + (t < 32 ? 2 : 0); });
    check("leaves_after_its_own_barrier", leaves_after_its_own_barrier, [](int) { return 77; });
    check("halves_of_a_warp", halves_of_a_warp, [](int t) { return (t ^ 1) * (t & 1 ? 100 : 10); });
    check("switched", switched, [](int t) { return t < 32 ? 33 * 32 : t < 64 ? 65 : 10; });
    check("backward_goto", backward_goto, [](int t) { return 32 * (t / 32 + 1) + 5; });
    check("waits_in_conditions", waits_in_conditions, [](int t) { return t < 32 ? 138 : t < 64 ? 339 : 308; });
    check("result_from_a_loop", result_from_a_loop, [](int t) { return t < 32 ? 2 : t < 64 ? 6 : -1; });
    check("present_lanes", present_lanes, [](int t) {
        int thirds = t < 64 ? 11 : 10;
        return t % 3 == 0 ? thirds : thirds - 32;
    });
    check("lanes_below", lanes_below, [](int t) { return t % 32; });
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}
