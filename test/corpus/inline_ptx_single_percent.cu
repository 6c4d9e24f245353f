// nvcc takes a register's name after one percent sign as well as after two, and operands with no comma between them.
// modes: opencl hip32 oclgrind wave64
#include <cstdio>

__global__ void identify(unsigned *out) {
    unsigned lane, twice;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
    asm("{ .reg .u32 %t, %u;\n"
        "  mov.u32 %t, %tid.x; mov.u32 %u, %%tid.x; add.u32 %0, %t, %u; }"
        : "=r"(twice));
    asm("mad.lo.u32 %0, %1, 1000, %2;" : "=r"(out[threadIdx.x]) : "r"(lane) "r"(twice));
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
