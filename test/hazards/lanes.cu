// Marked as hazards.cu is: 32 reaches a thread's index through macros, variables and calls.
#define LANES 32

__device__ int lane_of(int thread, int width) {
  return thread % width; // HAZARD
}

__device__ float warp_sum(float v) {
  for (int d = LANES / 2; d > 0; d >>= 1) // HAZARD
    v += __shfl_down_sync(__activemask(), v, d);
  return v;
}

__global__ void through_a_call(float *x) {
  float sum = warp_sum(x[threadIdx.x]);
  if (lane_of(threadIdx.x, LANES) == 0) x[blockIdx.x] = sum;
}

__global__ void full_mask(float *x) {
  x[threadIdx.x] = __shfl_sync(0xffffffff, x[threadIdx.x], 0); // HAZARD
}

__global__ void narrow_uses(int *x) {
  auto votes = __ballot_sync(__activemask(), x[threadIdx.x]);
  x[0] = __popcll(votes);
  x[1] = __ffs(votes);                    // HAZARD
  x[2] = 1 << (threadIdx.x % warpSize);   // HAZARD
  x[3] = __shfl_sync(__activemask(), x[4], 31); // HAZARD
}

// A shuffle that is told its width makes groups of 32 in any warp.
__global__ void logical_groups(const float *x, float *sums) {
  float v = x[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(__activemask(), v, d, 32);
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = v;
}

__global__ void counters_per_group(int *counts) {
  int warp = threadIdx.x / 32; // nothing here needs the hardware's warp
  atomicAdd(&counts[warp], 1);
}

__global__ void tile_coordinates(float *x, int pitch) {
  x[threadIdx.x / 32 * pitch + threadIdx.x % 32] = 0;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ > 0
#define ON_DEVICE 1
#endif
