// Lambdas and base classes that the source importer takes, against the host's run of the same function.
// flags: --lowering source
// modes: opencl wave64 wave32
#include "checks.h"
#include <type_traits>

#define BOTH __host__ __device__

struct Tag {
  BOTH int tag() const { return 9; }
};
struct Shape {
  int sides = 3, area;
  BOTH Shape(int area = 1) : area(area) {}
  BOTH int measure() const { return sides * area; }
};
struct Prism : Tag, Shape {
  int height;
  BOTH Prism(int area, int height) : Shape(area), height(height) {}
  BOTH Prism() : Prism(2, 5) {}
  BOTH int volume() {
    auto layer = [this](int count) { return count * measure(); };
    auto grow = [&] { return ++height + area; };
    auto frozen = [*this] { return height; };
    int grown = grow();
    return grown + layer(height) + frozen();
  }
};
struct Tower : Prism {
  long floors = 4;
};
struct Point { int x, y; };
struct Pixel : Point { int shade; };

template <class Step> BOTH int repeat(int times, Step step) {
  int total = 0;
  for (int i = 0; i < times; i++) total += step(i);
  return total;
}
BOTH int sliced(Shape shape) { return shape.measure(); }
BOTH int kind(std::true_type) { return 1; }
BOTH int kind(std::false_type) { return 2; }

BOTH void exercise(int seed, int *out) {
  int *start = out, total = seed;
  // Adds up its arguments.
  auto add = [&total](int amount) { total += amount; };
  auto counter = [count = seed * 2]() mutable { return ++count; };
  auto twice = [](auto x) { return x + x; };
  auto put = [&](int value) { *out++ = value; };
  auto first = [&] { return start[0]; };
  add(5);
  counter();
  put(total);
  put(counter());
  put(twice(seed) + (int)twice(0.75f));
  put(repeat(3, [=](int i) { return [&] { return i * total + seed; }(); }));
  put(first());

  Tower tower;
  Shape &shape = tower, *none = seed > 99 ? &tower : nullptr;
  shape.area += seed;
  static_cast<Tag &>(tower) = Tag();
  put(tower.volume() + tower.tag() + tower.floors + !none);
  put(sliced(tower) + static_cast<Prism &>(shape).height);
  shape = Shape(7);
  put(tower.measure() + tower.height);
  Pixel pixel = {{seed, 2}, 3};
  Point point = pixel;
  put(point.x + pixel.y + pixel.shade + kind(std::is_integral<int>()) + kind(std::is_integral<float>()));
}

const int RESULTS = 9;

__global__ void run(int *out) { exercise(threadIdx.x, out + RESULTS * threadIdx.x); }

int main() {
  DeviceArray<int> out(4 * RESULTS);
  run<<<1, 4>>>(out.data);
  std::vector<int> got = out.read(), wanted(got.size());
  for (int seed = 0; seed < 4; seed++) exercise(seed, &wanted[RESULTS * seed]);
  for (size_t i = 0; i < got.size(); i++) EXPECT(got[i] == wanted[i], "%zu is %d, not %d", i, got[i], wanted[i]);
  return verdict();
}
