#include "count.h"

#include <cuda_runtime.h>

#include <cstdio>
#include <numeric>
#include <vector>

int main() {
    std::vector<int> values(1001);
    std::iota(values.begin(), values.end(), 0);
    int *device_values, *device_count, count = 0;
    cudaMalloc(&device_values, values.size() * sizeof(int));
    cudaMalloc(&device_count, sizeof count);
    cudaMemcpy(device_values, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(device_count, 0, sizeof count);
    count_evens(device_values, values.size(), device_count);
    cudaMemcpy(&count, device_count, sizeof count, cudaMemcpyDeviceToHost);
    std::printf("%d even values: %s\n", count, count == 501 ? "PASS" : "FAIL");
    return count != 501;
}
