// modes: opencl ir wave64 wave32
// What the analyses must see through inline PTX: a lane's number in the index of an exchange with no
// __syncwarp, a shuffle with a partial mask, and a load that a thread spins on.
#include <cstdio>

__device__ unsigned lane_id() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__global__ void exchange(int *out) {
    __shared__ int values[32];
    unsigned lane = lane_id();
    values[lane] = 3 * lane;
    out[threadIdx.x] = values[lane ^ 5];
}

__global__ void halves(int *out) {
    int value = threadIdx.x;
    if (lane_id() < 16)
        asm volatile("shfl.sync.bfly.b32 %0, %0, 1, 0x1f, 0xffff;" : "+r"(value));
    out[threadIdx.x] += value;
}

__global__ void spin(int *out, int *flag) {
    int seen = 0;
    if (threadIdx.x == 32)
        asm volatile("st.release.gpu.b32 [%0], %1;" ::"l"(flag), "r"(1000) : "memory");
    while (threadIdx.x < 32 && !seen)
        asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
    if (threadIdx.x < 32)
        out[threadIdx.x] += seen;
}

int main() {
    int *out;
    cudaMallocManaged(&out, 33 * sizeof *out);
    out[32] = 0;
    exchange<<<1, 32>>>(out);
    halves<<<1, 32>>>(out);
    spin<<<1, 64>>>(out, out + 32);
    cudaDeviceSynchronize();
    for (int t = 0; t < 32; t++)
        if (out[t] != 3 * (t ^ 5) + (t < 16 ? t ^ 1 : t) + 1000)
            return printf("FAIL: thread %d has %d\n", t, out[t]), 1;
    puts("PASS");
}
