// Lanes may pass a variable that they never set to a shuffle, as long as no lane reads it from them.
#include "checks.h"

struct Span {
    int first, count;
};

__device__ int from_leader(int value) {
    return __shfl_sync(~0u, value, 0);
}

__global__ void reserve(int *next, int *out) {
    int lane = threadIdx.x % 32, ticket, other;
    Span span;
    if (lane == 0)
        ticket = atomicAdd(next, 1);
    ticket = __shfl_sync(~0u, ticket, 0);
    if (lane == 0)
        other = atomicAdd(next + 1, 1);
    other = from_leader(other + 1);
    if (lane == 0)
        span = Span{atomicAdd(next + 2, 32), 32};
    out[threadIdx.x] = ticket + other + from_leader(span.first) + lane;
}

int main() {
    DeviceArray<int> next(std::vector<int>{10, 20, 300}), out(32);
    reserve<<<1, 32>>>(next.data, out.data);
    std::vector<int> got = out.read();
    for (int lane = 0; lane < 32; lane++)
        EXPECT(got[lane] == 331 + lane, "lane %d has %d", lane, got[lane]);
    EXPECT((next.read() == std::vector<int>{11, 21, 332}), "each counter moves once");
    return verdict();
}
