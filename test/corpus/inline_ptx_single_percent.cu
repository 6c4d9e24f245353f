// nvcc takes a register's name after one percent sign as well as after two.
// modes: opencl hip32
#include <cstdio>

__global__ void identify(unsigned *out) {
    unsigned lane, twice;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
    asm("{ .reg .u32 %t;\n"
        "  add.u32 %t, %tid.x, %%tid.x; mov.u32 %0, %t; }"
        : "=r"(twice));
    out[threadIdx.x] = 1000 * lane + twice;
}

int main() {
    unsigned *out, failures = 0;
    cudaMallocManaged(&out, 64 * sizeof *out);
    identify<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    for (unsigned i = 0; i < 64; i++)
        failures += out[i] != 1000 * (i % 32) + 2 * i;
    printf("%s\n", failures ? "FAIL" : "PASS");
    return failures != 0;
}
