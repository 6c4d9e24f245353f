// cudaLaunchKernelEx converts its arguments, hints change no result, and memory calls take CUDA 13's locations.
// modes: wave64 wave64-hip5 hipcc wave32
// slow: wave32
#include "checks.h"

__global__ void fill(float *out, double value, char step) {
  cudaGridDependencySynchronize();
  out[blockIdx.x * blockDim.x + threadIdx.x] = value + step * threadIdx.x;
  cudaTriggerProgrammaticLaunchCompletion();
}

int main() {
  float *out;
  cudaMallocManaged(&out, 8 * sizeof *out);
  cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 7};
  EXPECT(cudaMemAdvise(out, 32, cudaMemAdviseSetPreferredLocation, device) == cudaSuccess);
  EXPECT(cudaMemPrefetchAsync(out, 32, device, 0) == cudaSuccess);

  cudaStreamAttrValue window = {};
  window.accessPolicyWindow.base_ptr = out;
  window.accessPolicyWindow.hitProp = cudaAccessPropertyPersisting;
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attribute.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = 2, config.blockDim = 4, config.attrs = &attribute, config.numAttrs = 1;
  cudaStreamCreate(&config.stream);
  EXPECT(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 1024) == cudaSuccess);
  EXPECT(cudaStreamSetAttribute(config.stream, cudaStreamAttributeAccessPolicyWindow, &window) == cudaSuccess);
  EXPECT(cudaLaunchKernelEx(&config, fill, out, 5, 2) == cudaSuccess);
  EXPECT(cudaMemPrefetchAsync(out, 32, host, 0, config.stream) == cudaSuccess);
  EXPECT(cudaCtxResetPersistingL2Cache() == cudaSuccess);
  cudaDeviceSynchronize();
  EXPECT(out[0] == 5 && out[7] == 11, "%g %g", out[0], out[7]);
  config.blockDim = 4096;
  EXPECT(cudaLaunchKernelEx(&config, fill, out, 5, 2) != cudaSuccess && cudaGetLastError() != cudaSuccess);
  return verdict();
}
