// An error stays until it is read, and every pointer has a kind.
#include "checks.h"

__global__ void nothing() {}

static int kind(const void *pointer) {
  struct cudaPointerAttributes attributes;
  return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess ? (int)attributes.type : -1;
}

int main() {
  cudaSetDevice(99);
  cudaDeviceSynchronize();
  nothing<<<1, 1>>>();
  EXPECT(cudaPeekAtLastError() == cudaErrorInvalidDevice);
  EXPECT(cudaGetLastError() == cudaErrorInvalidDevice);
  EXPECT(cudaGetLastError() == cudaSuccess);

  nothing<<<1, 4096>>>();
  nothing<<<1, 1>>>();
  cudaDeviceSynchronize();
  EXPECT(cudaGetLastError() != cudaSuccess);

  char plain[64], *pinned, *device, *managed;
  cudaMallocHost(&pinned, 64);
  cudaMalloc(&device, 64);
  cudaMallocManaged(&managed, 64);
  EXPECT(kind(pinned + 9) == cudaMemoryTypeHost);
  EXPECT(kind(device + 9) == cudaMemoryTypeDevice);
  EXPECT(kind(managed + 9) == cudaMemoryTypeManaged);
  EXPECT(kind(plain + 9) == cudaMemoryTypeUnregistered);
  EXPECT(cudaGetLastError() == cudaSuccess);
  return verdict();
}
