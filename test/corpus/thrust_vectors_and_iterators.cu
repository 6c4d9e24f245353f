// Thrust's vectors, iterators and element-wise algorithms, with functors, lambdas and placeholders.
// modes: opencl ir wave64 wave32
// slow: wave64 wave32
#include "checks.h"
#include <algorithm>
#include <complex>
#include <list>
#include <numeric>
#include <random>
#include <sstream>
#include <thrust/adjacent_difference.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/replace.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/tabulate.h>

using namespace thrust::placeholders;
typedef std::vector<int> Ints;

struct Scale {
  int factor;
  __host__ __device__ int operator()(int x) const { return factor * x; }
};

struct SumIntoThird {
  template <class Tuple> __device__ void operator()(Tuple t) { thrust::get<2>(t) = thrust::get<0>(t) + thrust::get<1>(t); }
};

struct Draw {
  __host__ __device__ int operator()(int i) const {
    thrust::default_random_engine engine(7);
    engine.discard(i);
    return engine();
  }
};

void check_vectors() {
  Ints want = {3, 1, 4};
  thrust::device_vector<int> d = want;
  d.push_back(9), want.push_back(9);
  d.insert(d.begin() + 1, 5, 7), want.insert(want.begin() + 1, 5, 7);
  d.erase(d.begin() + 2, d.begin() + 4), want.erase(want.begin() + 2, want.begin() + 4);
  d.resize(11), want.resize(11);
  d[9] = d[0], want[9] = want[0];
  d.back() += 2, want.back() += 2;
  EXPECT(d == want && d.front() == 3 && *d.rbegin() == 2);

  thrust::host_vector<double> h = d;
  EXPECT(std::equal(h.begin(), h.end(), want.begin(), want.end()));
  std::list<int> list = {5, 6};
  thrust::copy(list.begin(), list.end(), d.begin());
  std::ostringstream text;
  thrust::copy(d.begin(), d.begin() + 3, std::ostream_iterator<int>(text, ","));
  text << d[1];
  EXPECT(text.str() == "5,6,7,6", "%s", text.str().c_str());

  bool threw = false;
  try {
    d.resize(1ULL << 50);
  } catch (const std::bad_alloc &) {
    threw = true;
  }
  EXPECT(threw && d.size() == 11);
}

void check_algorithms(int n) {
  Ints x = random_ints(n, 100), order(n), want(n);
  std::iota(order.rbegin(), order.rend(), 0);
  thrust::device_vector<int> dx = x, dy(n), dz(n), places = order;

  thrust::sequence(dy.begin(), dy.end(), 5, 2);
  thrust::transform(dx.begin(), dx.end(), dy.begin(), dy.begin(), 3 * _1 + _2);
  for (int i = 0; i < n; i++) want[i] = 3 * x[i] + 5 + 2 * i;
  EXPECT(dy == want, "%d", n);

  auto zipped = thrust::make_zip_iterator(thrust::make_tuple(dx.begin(), thrust::make_counting_iterator(10), dz.begin()));
  thrust::for_each(zipped, zipped + n, SumIntoThird());
  for (int i = 0; i < n; i++) want[i] = x[i] + 10 + i;
  EXPECT(dz == want, "%d", n);

  int limit = 40;
  thrust::replace_if(thrust::device, dz.data().get(), dz.data().get() + n, [=] __device__(int v) { return v < limit; }, -1);
  std::replace_if(want.begin(), want.end(), [=](int v) { return v < limit; }, -1);
  EXPECT(dz == want, "%d", n);

  thrust::gather(places.begin(), places.end(), thrust::make_transform_iterator(dx.begin(), Scale{2}), dy.begin());
  thrust::scatter(dy.begin(), dy.end(), places.begin(), thrust::make_transform_output_iterator(dz.begin(), Scale{3}));
  for (int i = 0; i < n; i++) want[i] = 6 * x[i];
  EXPECT(dz == want, "%d", n);

  auto backwards = thrust::make_permutation_iterator(dx.begin(), places.begin());
  thrust::copy(backwards, backwards + n, want.rbegin());
  EXPECT(want == x && (n == 0 || backwards[0] == x.back()), "%d", n);

  thrust::adjacent_difference(dx.begin(), dx.end(), dx.begin());
  std::adjacent_difference(x.begin(), x.end(), want.begin());
  EXPECT(dx == want, "%d", n);

  thrust::tabulate(dx.begin(), dx.end(), Draw());
  std::generate(want.begin(), want.end(), std::minstd_rand(7));
  EXPECT(dx == want, "%d", n);
}

void check_complex() {
  typedef thrust::complex<double> Complex;
  thrust::device_vector<Complex> d(1, Complex(-3, 0.5));
  thrust::transform(d.begin(), d.end(), d.begin(), [] __device__(Complex z) { return thrust::sqrt(z) * thrust::exp(z) / (2.0 - z) + thrust::tanh(z); });
  std::complex<double> z(-3, 0.5), want = sqrt(z) * exp(z) / (2.0 - z) + tanh(z);
  Complex got = d[0];
  EXPECT(close_to(got.real(), want.real(), 1e-14) && close_to(got.imag(), want.imag(), 1e-14));
}

int main() {
  check_vectors();
  for (int n : {0, 1, 1001}) check_algorithms(n);
  check_complex();
  return verdict();
}
