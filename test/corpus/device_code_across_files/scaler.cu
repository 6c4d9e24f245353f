#include "library.cuh"

__device__ int Scaler::operator()(int x) const { return factor * weigh(x); }
__device__ Halves swapped(Halves halves, const Scaler &by) { return {halves.high, (short)(halves.low * by.factor)}; }
__device__ void post(int value) { board()[threadIdx.x] = value; }
