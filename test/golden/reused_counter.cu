// One counter serves a loop that all threads run together and one that they do not.
#include <cstdio>

__global__ void sum_rows(const int *in, int *out, int n) {
  __shared__ int sums[32];
  // A comment on the counter changes nothing.
  int i, t = threadIdx.x;
  sums[t] = 0;
  for (i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sums[t] += in[i];
  __syncthreads();
  for (i = blockDim.x / 2; i > 0; i /= 2) {
    if (t < i) sums[t] += sums[t + i];
    __syncthreads();
  }
  if (t == 0) atomicAdd(out, sums[0]);
}

int main() {
  int values[200] = {}, *device;
  for (int i = 1; i < 200; i++) values[i] = i;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  sum_rows<<<2, 32>>>(device + 1, device, 199);
  cudaMemcpy(values, device, sizeof(int), cudaMemcpyDeviceToHost);
  puts(values[0] == 19900 ? "PASS" : "FAIL");
  return values[0] != 19900;
}
