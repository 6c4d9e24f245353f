// A file of ordinary size and make-up for translation.sh: heat spreads over a plate until it settles.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

constexpr int tile = 16;
constexpr int block = 256;

struct Plate {
    int width, height;
    __host__ __device__ int at(int x, int y) const { return y * width + x; }
    __host__ __device__ bool is_inner(int x, int y) const {
        return x > 0 && y > 0 && x < width - 1 && y < height - 1;
    }
};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        exit(1);
    }
}

template <class T> __global__ void heat_edge(Plate plate, T *cells) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < plate.width)
        cells[plate.at(x, 0)] = 100 * sinf(3.14159265f * x / (plate.width - 1));
}

template <class T> __global__ void spread(Plate plate, const T *__restrict__ before, T *__restrict__ after) {
    __shared__ T near[tile + 2][tile + 2];
    int left = blockIdx.x * tile - 1, top = blockIdx.y * tile - 1;
    for (int row = threadIdx.y; row < tile + 2; row += tile)
        for (int column = threadIdx.x; column < tile + 2; column += tile) {
            int x = min(max(left + column, 0), plate.width - 1);
            int y = min(max(top + row, 0), plate.height - 1);
            near[row][column] = before[plate.at(x, y)];
        }
    __syncthreads();
    int row = threadIdx.y + 1, column = threadIdx.x + 1;
    if (left + column >= plate.width || top + row >= plate.height)
        return;
    T around = near[row - 1][column] + near[row + 1][column] + near[row][column - 1] + near[row][column + 1];
    after[plate.at(left + column, top + row)] =
        plate.is_inner(left + column, top + row) ? around / 4 : near[row][column];
}

template <class T> __global__ void total_change(const T *before, const T *after, int count, T *total) {
    __shared__ T sums[block];
    T sum = 0;
    for (int i = blockIdx.x * block + threadIdx.x; i < count; i += gridDim.x * block)
        sum += fabs(after[i] - before[i]);
    sums[threadIdx.x] = sum;
    for (int step = block / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step)
            sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, sums[0]);
}

int main(int argc, char **argv) {
    Plate plate = {argc > 1 ? atoi(argv[1]) : 64, argc > 2 ? atoi(argv[2]) : 64};
    int count = plate.width * plate.height;
    float *cells[2], *total;
    for (float *&copy : cells) {
        check(cudaMalloc(&copy, count * sizeof(float)));
        check(cudaMemset(copy, 0, count * sizeof(float)));
    }
    check(cudaMalloc(&total, sizeof(float)));
    heat_edge<<<(plate.width + block - 1) / block, block>>>(plate, cells[0]);

    auto start = std::chrono::steady_clock::now();
    dim3 grid((plate.width + tile - 1) / tile, (plate.height + tile - 1) / tile);
    int steps = 0;
    for (float change = INFINITY; change > 1e-3f * count; steps += 2) {
        spread<<<grid, dim3(tile, tile)>>>(plate, cells[0], cells[1]);
        spread<<<grid, dim3(tile, tile)>>>(plate, cells[1], cells[0]);
        check(cudaMemset(total, 0, sizeof(float)));
        total_change<<<8, block>>>(cells[0], cells[1], count, total);
        check(cudaMemcpy(&change, total, sizeof change, cudaMemcpyDeviceToHost));
    }
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

    std::vector<float> result(count);
    check(cudaMemcpy(result.data(), cells[0], count * sizeof(float), cudaMemcpyDeviceToHost));
    printf("%d steps in %.3f s; the middle is at %.2f\n", steps, elapsed.count(),
           result[plate.at(plate.width / 2, plate.height / 2)]);
    for (float *copy : cells)
        check(cudaFree(copy));
    check(cudaFree(total));
    return 0;
}
