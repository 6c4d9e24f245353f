// CUDA's vector types are plain aggregates: missing elements are zero, however the type is spelled.
#include "checks.h"
#include <cuComplex.h>
#include <type_traits>
#include <utility>

static_assert(std::is_trivially_copyable<float3>::value && std::is_trivially_copyable<int2>::value, "");

typedef float4 Colour;
using Tint = Colour;
#define SHADE float4
#define TWO_VALUES 2, 0

template <class T> struct Traits {
  typedef float4 Vector;
};

struct Pixel {
  float4 first{2}, second;
  __host__ __device__ Pixel(float x) : second{x} {}
};

template <class T> __host__ __device__ T from(float x) { return T{x}; }

__host__ __device__ int is_wrong(struct float4 v) { return v.x != 2 || v.y != 0 || v.z != 0 || v.w != 0; }

// A bit for each spelling that is wrong.
__host__ __device__ unsigned wrong_spellings(float x) {
  float4 a = {2.0f}, b{x}, c = {x}, d{a}, e = {TWO_VALUES};
  Colour f{2.0f};
  const Tint g = {x, 0};
  SHADE h{x};
  Traits<int>::Vector i{x};
  float4 rows[2] = {{x}, {2}};
  Pixel pixel(x);
  cuComplex z{x};
  float4 all[] = {a, b, c, d, e, f, g, h, i, rows[0], rows[1], pixel.first, pixel.second, float4{x}, Tint{x},
                  Traits<int>::Vector{x}, from<float4>(x), make_float4(from<float>(x), z.y, 0, 0)};
  unsigned wrong = 0;
  for (unsigned at = 0; at < sizeof all / sizeof *all; at++) wrong |= is_wrong(all[at]) << at;
  return wrong;
}

__constant__ int2 steps[4] = {1, 0, 0, 1, -1, 0, 0, -1};
__device__ int3 cut_short[2] = {1, 2, 3, 4};

__device__ void twice(float &v) { v *= 2; }

__global__ void walk(float4 *p, unsigned *wrong) {
  *wrong = wrong_spellings(p->y);
  twice(p->y);
  for (int i = 0; i < 4; i++) p->w += (i + 1) * steps[i].x + 10 * i * steps[i].y;
  p->z += cut_short[1].x + 10 * cut_short[1].y;
}

int main(int argc, char **) {
  float4 start = make_float4(1, 2, 3, 0);
  std::swap(start.x, start.z);
  DeviceArray<float4> p(std::vector<float4>(1, start));
  DeviceArray<unsigned> wrong(1);
  walk<<<1, 1>>>(p.data, wrong.data);
  float4 end = p.read()[0];
  EXPECT(end.x == 3 && end.y == 4 && end.z == 5 && end.w == -22, "%g %g %g %g", end.x, end.y, end.z, end.w);
  EXPECT(!wrong.read()[0], "%x", wrong.read()[0]);
  EXPECT(!wrong_spellings(argc + 1), "%x", wrong_spellings(argc + 1));
  return verdict();
}
