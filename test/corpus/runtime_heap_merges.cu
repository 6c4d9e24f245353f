// Each round takes 2 MiB of the 8 MiB heap in blocks of one size and frees them all. No malloc may fail.
// modes: opencl wave64 wave32
#include <cstdio>

__global__ void round_of(void **blocks, int count, int size, int *failed) {
    for (int i = 0; i < count; i++)
        *failed += (blocks[i] = malloc(size)) == nullptr;
    for (int i = 0; i < count; i++)
        free(blocks[i]);
}

int main() {
    void **blocks;
    int *failed, h = 0;
    cudaMalloc(&blocks, (1 << 15) * sizeof(void *));
    cudaMalloc(&failed, sizeof(int));
    cudaMemset(failed, 0, sizeof(int));
    for (int size = 128; size <= 1 << 17; size *= 2) {
        round_of<<<1, 1>>>(blocks, (2 << 20) / size, size, failed);
        cudaMemcpy(&h, failed, sizeof h, cudaMemcpyDeviceToHost);
        if (h)
            return printf("FAIL: %d mallocs of %d bytes failed in an empty heap\n", h, size), 1;
    }
    puts("PASS");
}
