#pragma once

struct Scaler {
    int factor;
    __device__ int operator()(int x) const;
};

struct Halves {
    short low, high;
};
__device__ Halves swapped(Halves halves, const Scaler &by);

__device__ inline int *board() {
    __shared__ int cells[8];
    return cells;
}
__device__ void post(int value);

extern __constant__ int weights[4];
extern __device__ int calls;
__device__ int weigh(int x);
int offset_used_by_library();
