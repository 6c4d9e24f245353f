// Each thread works on its own row, so neither loop needs a wait between lanes.
__global__ void own_rows(float *out, int count) {
    __shared__ float rows[32 * 8];
    int t = threadIdx.x;
    for (int i = 0; i < count; i++) {
        rows[t * 8 + i % 8] = out[i];
        out[count + t] += rows[t * 8];
    }
    __syncthreads();
    if (t > 0)
        for (int i = 0; i < 7; i++)
            rows[t * 8 + 7] -= rows[t * 8 + i] * rows[i];
    __syncthreads();
    out[t] = rows[t];
}

void run(float *out, int count) { own_rows<<<1, 32>>>(out, count); }
