// Marked as hazards.cu is: barriers that some threads miss, and look-alikes that all threads reach.
__device__ void wait_for_all() { __syncthreads(); }

__global__ void early_return(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] = 0;
  wait_for_all(); // HAZARD
}

__global__ void whole_blocks_return(float *x, int n) {
  if (blockIdx.x >= n) return;
  __syncthreads();
}

__global__ void stride_loop(float *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    x[i] = 0;
    __syncthreads(); // HAZARD
  }
  __syncthreads();
}

__global__ void continue_after_barrier(float *x, int n) {
  for (int i = 0; i < n; i++) {
    __syncthreads();
    if (threadIdx.x != 0) continue;
    x[i] = 0;
  }
}

__global__ void continue_before_barrier(float *x, int n) {
  for (int i = 0; i < n; i++) {
    if (x[threadIdx.x] > i) continue;
    for (int j = 0; j < n; j++) __syncthreads(); // HAZARD
  }
}

__global__ void break_after_barrier(float *x, int n) {
  for (int i = 0; i < n; i++) {
    __syncthreads(); // HAZARD
    if (x[threadIdx.x] > i) break;
  }
}

__global__ void shared_flag(float *x) {
  __shared__ bool done;
  do {
    __syncthreads();
    if (threadIdx.x == 0) done = x[0]++ > 4;
    __syncthreads();
  } while (!done);
}

template <int Width> __global__ void chosen_at_compile_time(float *x) {
  if (x[threadIdx.x] < 0) return;
  Width > 32 ? __syncthreads() : __threadfence_block();
}
template __global__ void chosen_at_compile_time<16>(float *);

__global__ void lanes_in_step(float *x) {
  __shared__ float sums[64];
  volatile float *s = sums;
  int t = threadIdx.x;
  s[t] = x[t];
  __syncthreads();
  if (t < 2) s[t] += s[t + 2];
  if (t < 1) s[t] += s[t + 1]; // HAZARD
}
