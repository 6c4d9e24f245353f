// Intel's compiler for CPUs gets this wrong unless the function that shuffles the struct is inlined.
// modes: opencl wave64 wave32
// always: intel32
#include "checks.h"
#include <cub/cub.cuh>

struct Totals {
  unsigned short sum, squares, count;
};
struct Join {
  __device__ Totals operator()(Totals a, Totals b) const {
    return {(unsigned short)(a.sum + b.sum), (unsigned short)(a.squares + b.squares), (unsigned short)(a.count + b.count)};
  }
};

__global__ void add_up(Totals *out, int valid) {
  typedef cub::BlockReduce<Totals, 7> Reduce;
  __shared__ Reduce::TempStorage storage;
  unsigned short t = threadIdx.x;
  Totals own = {t, (unsigned short)(t * t), 1};
  out[2 * t] = Reduce(storage).Reduce(own, Join());
  __syncthreads();
  out[2 * t + 1] = Reduce(storage).Reduce(own, Join(), valid);
}

int main() {
  DeviceArray<Totals> out(14);
  add_up<<<1, 7>>>(out.data, 6);
  std::vector<Totals> got = out.read();
  EXPECT(got[0].sum == 21 && got[0].squares == 91 && got[0].count == 7, "all seven");
  EXPECT(got[1].sum == 15 && got[1].squares == 55 && got[1].count == 6, "the first six");
  return verdict();
}
