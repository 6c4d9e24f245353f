// A member of a braced temporary stands where the translation uses a macro, whose argument a comma would end.
#include <cstdio>

struct Pair {
    unsigned first, second;
};

__global__ void pick(unsigned *out, unsigned n) {
    out[0] = __float_as_uint(__uint_as_float(Pair{n + 1, n}.first));
    out[1] = 1u << Pair{n, 40}.first;
    __syncthreads();
    switch (Pair{n, 7}.first & 3) {
    case 2:
        out[2] = 5;
        break;
    default:
        out[2] = 6;
    }
}

int main() {
    unsigned *out, got[3] = {};
    cudaMalloc(&out, sizeof got);
    pick<<<1, 1>>>(out, 2);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    bool ok = got[0] == 3 && got[1] == 4 && got[2] == 5;
    ok ? puts("PASS") : printf("FAIL: %u %u %u\n", got[0], got[1], got[2]);
    return !ok;
}
