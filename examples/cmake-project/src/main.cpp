#include "smooth.h"

#include <cmath>
#include <cstdio>

int main() {
    const int size = 300;
    float *in, *out;
    if (cudaMallocManaged(&in, size * sizeof *in) || cudaMallocManaged(&out, size * sizeof *out))
        return 1;
    for (int i = 0; i < size; i++)
        in[i] = i % 3 * 3;
    bool ok = smooth(in, out, size, 0) == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < size; i++)
        ok = ok && std::fabs(out[i] - 3) < 1e-5;
    std::puts(ok ? "PASS" : "FAIL");
    return !ok;
}
