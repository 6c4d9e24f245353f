#include "library.cuh"

__device__ int Scaler::operator()(int x) const { return factor * weigh(x); }
