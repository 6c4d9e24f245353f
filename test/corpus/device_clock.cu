// The device's clock rises, and a loop that waits on it ends.
#include "checks.h"

const int THREADS = 40, WAIT = 5000;

__global__ void wait_a_while(long long *waited) {
  long long start = clock64();
  unsigned low = (unsigned)clock();
  while ((unsigned)clock() - low < WAIT) {
  }
  waited[threadIdx.x] = clock64() - start;
}

int main() {
  DeviceArray<long long> waited(THREADS);
  wait_a_while<<<1, THREADS>>>(waited.data);
  for (long long ticks : waited.read()) EXPECT(ticks >= WAIT, "%lld", ticks);
  return verdict();
}
