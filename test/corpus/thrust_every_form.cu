// The forms of Thrust's algorithms that the other programs leave out, once each on the host and on the device,
// with answers small enough to check by eye.
// modes: opencl wave64 wave32
// slow: wave64 wave32
#include "checks.h"
#include <thrust/binary_search.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/iterator/transform_input_output_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>
#include <thrust/universal_vector.h>
#include <thrust/zip_function.h>

struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};
struct Seven {
  __host__ __device__ int operator()() const { return 7; }
};
struct MultiplyAdd {
  __host__ __device__ int operator()(int a, int b, int c) const { return a * b + c; }
};

template <class Base> class EveryOther : public thrust::iterator_adaptor<EveryOther<Base>, Base> {
  friend class thrust::iterator_core_access;
  Base first;
  __host__ __device__ typename thrust::iterator_adaptor<EveryOther, Base>::reference dereference() const { return first[2 * (this->base() - first)]; }

public:
  __host__ __device__ EveryOther(Base start) : thrust::iterator_adaptor<EveryOther, Base>(start), first(start) {}
};

#define HOLDS(items, ...) EXPECT(items == std::vector<int>({__VA_ARGS__}))
#define ALL(vector) vector.begin(), vector.end()

template <class Vector> void check() {
  typedef std::vector<int> Ints;
  const Vector x = Ints{3, 3, 4, 1, 1, 6}, map = Ints{5, 4, 3, 2, 1, 0};
  Vector y(6), z(6);
  thrust::negate<int> negate;

  thrust::generate(ALL(y), Seven());
  thrust::fill_n(y.begin(), 2, 8);
  thrust::transform_if(ALL(x), y.begin(), negate, IsOdd());
  HOLDS(y, -3, -3, 7, -1, -1, 7);
  thrust::replace(ALL(y), 7, 0);
  thrust::reverse(ALL(y));
  HOLDS(y, 0, -1, -1, 0, -3, -3);
  thrust::replace_copy(ALL(x), z.begin(), 1, 9);
  thrust::swap_ranges(ALL(y), z.begin());
  HOLDS(y, 3, 3, 4, 9, 9, 6);
  thrust::gather_if(ALL(map), map.begin(), x.begin(), y.begin(), IsOdd());
  HOLDS(y, 6, 3, 1, 9, 3, 6);
  thrust::scatter_if(ALL(x), map.begin(), z.begin(), y.begin());
  HOLDS(y, 6, 1, 1, 4, 3, 6);
  auto triples = thrust::make_zip_iterator(x.begin(), map.begin(), thrust::make_constant_iterator(100));
  thrust::transform(triples, triples + 6, y.begin(), thrust::make_zip_function(MultiplyAdd()));
  HOLDS(y, 115, 112, 112, 102, 101, 100);
  auto negated = thrust::make_transform_input_output_iterator(y.rbegin(), negate, negate);
  thrust::sort(negated, negated + 6);
  HOLDS(y, 100, 101, 102, 112, 112, 115);

  EveryOther<typename Vector::const_iterator> alternate(x.begin());
  EXPECT(thrust::reduce(alternate, alternate + 3) == 8);
  EXPECT(thrust::any_of(ALL(x), IsOdd()) && !thrust::all_of(ALL(x), IsOdd()) && !thrust::is_partitioned(ALL(x), IsOdd()));
  EXPECT(thrust::count(ALL(x), 1) == 2 && thrust::unique_count(ALL(x)) == 4 && thrust::is_sorted_until(ALL(x)) == x.begin() + 3);
  EXPECT(thrust::minmax_element(ALL(x)) == thrust::make_pair(x.begin() + 3, x.begin() + 5));
  EXPECT(thrust::equal(ALL(x), x.begin()) && *thrust::mismatch(ALL(x), map.begin()).second == 5);
  EXPECT(thrust::equal_range(x.begin(), x.begin() + 3, 3) == thrust::make_pair(x.begin(), x.begin() + 2));

  thrust::transform_inclusive_scan(ALL(x), y.begin(), negate, thrust::minimum<int>());
  HOLDS(y, -3, -3, -4, -4, -4, -6);
  thrust::inclusive_scan_by_key(ALL(x), map.begin(), y.begin());
  HOLDS(y, 5, 9, 3, 2, 3, 0);
  thrust::reduce_by_key(ALL(x), thrust::make_constant_iterator(1), thrust::make_discard_iterator(), y.begin());
  HOLDS(y, 2, 1, 2, 1, 3, 0);
  EXPECT(thrust::copy_if(ALL(map), x.begin(), y.begin(), IsOdd()) == y.begin() + 4);
  HOLDS(y, 5, 4, 2, 1, 3, 0);
  EXPECT(thrust::remove_copy(ALL(x), y.begin(), 3) == y.begin() + 4);
  thrust::partition_copy(ALL(x), z.begin(), y.begin() + 4, IsOdd());
  HOLDS(y, 4, 1, 1, 6, 4, 6);
  y = x, z = map;
  z.erase(thrust::unique_by_key(ALL(y), z.begin()).second, z.end());
  HOLDS(z, 5, 3, 2, 0);
  z.resize(6);
  thrust::merge_by_key(x.begin(), x.begin() + 3, x.begin() + 3, x.end(), map.begin(), map.begin() + 3, y.begin(), z.begin());
  HOLDS(z, 2, 1, 5, 4, 3, 0);
}

int main() {
  check<thrust::host_vector<int>>();
  check<thrust::device_vector<int>>();

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  thrust::device_ptr<int> memory = thrust::device_malloc<int>(2);
  thrust::fill_n(thrust::cuda::par_nosync.on(stream), memory, 2, 21);
  EXPECT(thrust::reduce(thrust::cuda::par.on(stream), memory, memory + 2) == 42);
  thrust::device_free(memory);

  thrust::universal_vector<int2> both(2, make_int2(1, 2));
  for (int2 &item : both) item.y++;
  EXPECT(both[1].y == 3 && thrust::raw_pointer_cast(both.data())->x == 1);

  // From NVIDIA's Thrust on a CPU.
  thrust::taus88 engine;
  engine.discard(9999);
  EXPECT(engine() == 3535848941);
  thrust::minstd_rand other(5);
  other.discard(9);
  EXPECT(thrust::uniform_int_distribution<int>(-5, 1000)(other) == 716);
  EXPECT(close_to(thrust::normal_distribution<double>(1, 2)(other), 0.737247554473337, 1e-12));
  return verdict();
}
