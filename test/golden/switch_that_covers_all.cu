// LLVM finds that no value is left for a default, and the translation gets no way around the barrier.
__global__ void by_remainder(unsigned *out, unsigned mode) {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    switch (mode % 4) {
    case 0: out[0] = lane; break;
    case 1: out[1] += lane; break;
    case 2: out[2] ^= lane; break;
    case 3: out[3] *= lane; break;
    }
    __syncthreads();
    out[4] = lane;
}
