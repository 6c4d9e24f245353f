// A bool that cudaMemset filled with 0xff is true, and counts as 1, as on NVIDIA's devices.
// modes: opencl ir oclgrind
// on hip: undefined in CUDA
#include "checks.h"

struct Row {
    int weight;
    bool is_chosen;
};

__global__ void count(const bool *flags, const Row *rows, int *out) {
    bool flag = flags[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = flag + 2 * !flag + 4 * *flags + 8 * (rows->is_chosen == true);
}

int main() {
    DeviceArray<char> bytes(8);
    DeviceArray<int> out(8);
    cudaMemset(bytes.data, 0xff, 8);
    count<<<1, 8>>>((bool *)bytes.data, (Row *)bytes.data, out.data);
    for (int got : out.read())
        EXPECT(got == 13, "%d", got);
    return verdict();
}
