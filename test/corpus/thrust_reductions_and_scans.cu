// Thrust's reductions, scans and selections against the standard library, at sizes around each level of the fold.
// modes: opencl ir wave64 wave32
// slow: wave64 wave32
#include "checks.h"
#include <algorithm>
#include <numeric>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

typedef std::vector<int> Ints;
typedef thrust::device_vector<int> DeviceInts;

// Maps x -> scale * x + shift, whose composition does not commute.
struct Affine {
  unsigned scale, shift;
};
struct ToAffine {
  __host__ __device__ Affine operator()(int x) const { return {2u * x + 1, (unsigned)x}; }
};
struct Compose {
  __host__ __device__ Affine operator()(Affine f, Affine g) const { return {f.scale * g.scale, f.shift * g.scale + g.shift}; }
};
struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};

void check_reductions(const Ints &x) {
  DeviceInts d = x;
  int n = (int)x.size();
  EXPECT(thrust::reduce(d.begin(), d.end(), 7) == std::accumulate(x.begin(), x.end(), 7), "%d", n);
  EXPECT(thrust::reduce(x.begin(), x.end()) == std::accumulate(x.begin(), x.end(), 0), "%d on the host", n);
  EXPECT(thrust::inner_product(d.begin(), d.end(), d.rbegin(), 0) == std::inner_product(x.begin(), x.end(), x.rbegin(), 0), "%d", n);
  EXPECT(thrust::count_if(d.begin(), d.end(), IsOdd()) == std::count_if(x.begin(), x.end(), IsOdd()), "%d", n);
  EXPECT(thrust::find(d.begin(), d.end(), 3) - d.begin() == std::find(x.begin(), x.end(), 3) - x.begin(), "%d", n);
  EXPECT(thrust::max_element(d.begin(), d.end()) - d.begin() == std::max_element(x.begin(), x.end()) - x.begin(), "%d", n);
  Affine want = {3, 5};
  for (int v : x) want = Compose()(want, ToAffine()(v));
  EXPECT(thrust::transform_reduce(d.begin(), d.end(), ToAffine(), Affine{3, 5}, Compose()).shift == want.shift, "%d", n);
}

void check_scans(const Ints &x) {
  int n = (int)x.size();
  DeviceInts d = x, keys = x, out(n);
  Ints want(n), want_keys, totals;
  thrust::exclusive_scan(d.begin(), d.end(), out.begin(), 9);
  std::exclusive_scan(x.begin(), x.end(), want.begin(), 9);
  EXPECT(out == want, "%d", n);
  thrust::inclusive_scan(d.begin(), d.end(), d.begin());
  std::partial_sum(x.begin(), x.end(), want.begin());
  EXPECT(d == want, "%d", n);

  Ints values = want;
  for (int i = 0; i < n; i++) {
    if (i == 0 || x[i] != x[i - 1]) want_keys.push_back(x[i]), totals.push_back(0);
    want[i] = 4 + totals.back();
    totals.back() += values[i];
  }
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), d.begin(), out.begin(), 4);
  EXPECT(out == want, "%d", n);
  DeviceInts keys_out(n);
  auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), d.begin(), keys_out.begin(), out.begin());
  EXPECT(DeviceInts(keys_out.begin(), ends.first) == want_keys && DeviceInts(out.begin(), ends.second) == totals, "%d", n);
}

void check_selections(const Ints &x) {
  int n = (int)x.size();
  DeviceInts d = x;
  Ints want = x;
  d.erase(thrust::unique(d.begin(), d.end()), d.end());
  want.erase(std::unique(want.begin(), want.end()), want.end());
  EXPECT(d == want, "%d", n);
  EXPECT(thrust::stable_partition(d.begin(), d.end(), IsOdd()) - d.begin() == std::stable_partition(want.begin(), want.end(), IsOdd()) - want.begin(), "%d", n);
  EXPECT(d == want, "%d", n);
  d = x, want = x;
  d.erase(thrust::remove_if(d.begin(), d.end(), IsOdd()), d.end());
  want.erase(std::remove_if(want.begin(), want.end(), IsOdd()), want.end());
  EXPECT(d == want, "%d", n);
}

int main() {
  for (int n : {0, 1, 64, 65, 4096, 4097, 9001}) {
    Ints x = random_ints(n, 5);
    if (n > 400) std::fill(x.begin() + 100, x.begin() + 400, 2); // a run that several threads share
    check_reductions(x);
    check_scans(x);
    check_selections(x);
  }
  return verdict();
}
