// A function's constant tables may be larger than a device's constant memory.
#include "checks.h"

#define FOUR(f, i) f(i), f(i + 1), f(i + 2), f(i + 3)
#define SIXTEEN(f, i) FOUR(f, i), FOUR(f, i + 4), FOUR(f, i + 8), FOUR(f, i + 12)
#define MANY(f, i) SIXTEEN(f, i), SIXTEEN(f, i + 16), SIXTEEN(f, i + 32), SIXTEEN(f, i + 48)
#define WORD(i) (-(i) * 3 ^ 1 << 20)
#define POINT(i) {(char)(i), -(i) / 4.0f, 0.1 * (i)}

struct Point {
  char tag;
  float x;
  double y;
};

__host__ __device__ double look_up(int i) {
  static const int words[20000] = {MANY(WORD, 0)};
  static const Point points[4000] = {MANY(POINT, 0)};
  static const short few[] = {5, 6, 7};
  return words[i * i * i % 20000] + points[i].tag + points[i].x + points[i * i].y + few[i % 3];
}

__global__ void look_all_up(double *out) { out[threadIdx.x] = look_up(threadIdx.x); }

int main() {
  DeviceArray<double> out(60);
  look_all_up<<<1, 60>>>(out.data);
  std::vector<double> got = out.read();
  for (int i = 0; i < 60; i++) EXPECT(got[i] == look_up(i), "element %d", i);
  return verdict();
}
