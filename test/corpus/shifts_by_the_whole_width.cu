// On NVIDIA's hardware a shift by the whole width leaves no bit, and bit-packing code counts on it.
// modes: opencl ir oclgrind wave64 wave32
#include <cstdio>

__global__ void shift(unsigned long long *out, unsigned word, unsigned width) {
    unsigned n = threadIdx.x, moved = word;
    moved >>= width - n;
    out += 6 * n;
    out[0] = word << (32 - n);
    out[1] = moved;
    out[2] = (1u << n) - 1;
    out[3] = ~0u << n;
    out[4] = (unsigned)((int)word >> (32 - n));
    out[5] = (unsigned long long)word << (64 - 2 * n);
}

int main() {
    const unsigned long long word = 0x9e3779b9;
    unsigned long long *out, host[33][6];
    cudaMalloc(&out, sizeof host);
    shift<<<1, 33>>>(out, word, 32);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    bool ok = true;
    for (int n = 0; n <= 32; n++)
        ok = ok && host[n][0] == (unsigned)(word << (32 - n)) && host[n][1] == word >> (32 - n) &&
             host[n][2] == (1ull << n) - 1 && host[n][3] == (unsigned)(~0ull << n) &&
             host[n][4] == (unsigned)((long long)(int)word >> (32 - n)) &&
             host[n][5] == word << (32 - n) << (32 - n);
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
