// nvcc takes an initializer for a host array whose size is not a constant.
// modes: opencl oclgrind wave64 wave32 wave64-hip5 wave32-hip5
#include "checks.h"

__global__ void add_index(int *values) { values[threadIdx.x] += threadIdx.x; }

int main(int count, char **) {
  int values[count + 3] = {5, 6}, zeros[count][2]{};
  DeviceArray<int> device(std::vector<int>(values, values + 4));
  add_index<<<1, 4>>>(device.data);
  EXPECT(device.read() == std::vector<int>({5, 7, 2, 3}));
  EXPECT(zeros[0][1] == 0);
  return verdict();
}
