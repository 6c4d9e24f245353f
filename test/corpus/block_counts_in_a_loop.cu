// modes: opencl ir oclgrind wave64 wave32
// Counting barriers in a loop that may not run, where only some threads vote yes.
#include <cstdio>

const int THREADS = 64;

__global__ void count(const unsigned *in, unsigned *out, unsigned total) {
    unsigned t = threadIdx.x, mine = in[t], warps = in[t / 32];
    for (unsigned left = total % 4; left > 0; left--) {
        total += __syncthreads_count(mine & 1);
        total += __syncthreads_count(mine & warps & 2);
    }
    out[t] = total + __syncthreads_count(warps & 1);
}

int main() {
    unsigned *in, *out;
    cudaMallocManaged(&in, THREADS * sizeof *in);
    cudaMallocManaged(&out, THREADS * sizeof *out);
    for (unsigned shift = 0; shift < 4; shift++) {
        unsigned want = 2;
        for (unsigned t = 0; t < THREADS; t++)
            in[t] = t + shift;
        for (unsigned t = 0; t < THREADS; t++)
            want += 2 * (in[t] & 1) + (in[t] & in[t / 32] & 2) + (in[t / 32] & 1);
        count<<<1, THREADS>>>(in, out, 2);
        cudaDeviceSynchronize();
        for (int t = 0; t < THREADS; t++)
            if (out[t] != want)
                return printf("FAIL: thread %d has %u, not %u\n", t, out[t], want), 1;
    }
    puts("PASS");
}
