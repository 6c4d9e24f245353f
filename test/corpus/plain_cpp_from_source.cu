// The C++ that the source importer takes. Each function runs on the host and on the device.
// flags: --lowering source
// modes: opencl oclgrind wave64 wave32
#include <cstdio>
#include <cstring>

#define BOTH __host__ __device__

namespace geometry {

template <class T> struct Point {
    T x, y = 7;
    BOTH Point() : x(1) {}
    BOTH Point(T x, T y) : x(x), y(y) {}
    BOTH Point operator+(const Point &other) const { return Point(x + other.x, y + other.y); }
    BOTH Point &operator*=(T factor) {
        x *= factor;
        y *= factor;
        return *this;
    }
    BOTH T &operator[](int axis) { return axis ? y : x; }
    BOTH explicit operator bool() const { return x != 0; }
    BOTH static T unit() { return 1; }
};

} // namespace geometry

enum class Mode : unsigned char { low = 3, high = 200 };

union Bits {
    float real;
    unsigned word;
    unsigned char bytes[4];
};

#pragma pack(push, 1)
struct Packed {
    char tag;
    int value;
    short last;
};
#pragma pack(pop)

struct alignas(16) Wide {
    bool flag;
    long long count;
    short grid[2][3];
};

struct Counted {
    int copies;
    BOTH Counted() : copies(0) {}
    BOTH Counted(const Counted &other) : copies(other.copies + 1) {}
};

BOTH int copies_of(Counted counted) { return counted.copies; }
BOTH int scale(int value, int factor = 3) { return value * factor; }
BOTH int scale(float value) { return int(value * 4); }
BOTH int &larger(int &a, int &b) { return a > b ? a : b; }
template <int N> BOTH int sum(const int (&values)[N]) {
    int total = 0;
    for (int i = 0; i < N; i++)
        total += values[i];
    return total;
}

BOTH int classify(int value) {
    int steps = 0;
    switch (value % 5) {
    case 0:
        steps += 10;
    case 1: {
        int more = 2;
        steps += more;
        break;
    }
    case 3:
        goto done;
    default:
        do
            steps++;
        while (steps < value % 4);
    }
    steps *= 2;
done:
    return steps;
}

constexpr int RESULTS = 20;

BOTH void compute(int seed, Wide wide, long long *out) {
    using geometry::Point;
    Point<int> points[2];
    Point<int> moved = points[1] + Point<int>(seed, 2);
    (moved *= 3)[1] += Point<int>::unit();
    *out++ = moved.x * 1000 + moved.y;
    *out++ = (Point<float>(0.5f, 0) ? 1 : 2) + (Point<short>(0, 1) ? 10 : 20);

    int a = seed, b = 4;
    larger(a, b) -= 100;
    (seed & 1 ? a : b)++;
    *out++ = a * 1000 + b;
    *out++ = scale(seed) + scale(1.25f) + scale(seed, -1);

    Bits bits;
    bits.real = 1.5f + seed;
    *out++ = bits.word + bits.bytes[3];
    float punned = 2;
    *(int *)&punned += seed << 23;
    *out++ = (long long)punned;

    Packed packed = {'p', seed * 70000, -3};
    char raw[sizeof packed];
    memcpy(raw, &packed, sizeof packed);
    *out++ = raw[0] + raw[3] * 256 + raw[5] + packed.value;
    *out++ = wide.flag + wide.count + wide.grid[1][seed % 3] + sizeof wide;

    const int values[] = {seed, 2, 3};
    int sparse[40] = {1, seed};
    char word[8] = "a\"\n?";
    *out++ = sum(values) + sum(sparse) + word[1] + word[2] + word[7] + "xyz"[seed % 3];
    *out++ = classify(seed) + 100 * classify(seed + 3);

    unsigned char narrow = 250;
    signed char negative = -128;
    narrow += seed;
    negative = -negative;
    *out++ = narrow * 1000 + negative;
    *out++ = (-seed < 1u) + 2 * (-seed < 1ll) + (0xffffffffu + seed) + (1ll << 40) / (seed + 1);
    *out++ = - -seed + (seed - -1) + ~seed % 7 + (-2147483647 - 1) / (seed + 2);
    *out++ = int(seed > 2 ? Mode::high : Mode::low) + (0.25f * seed ? 1 : 2);
    *out++ = (long long)(1e10 / 3 + seed) + int(seed / 2.0f * 3);

    Counted counted;
    *out++ = copies_of(counted) * 10 + copies_of(Counted());

    int grid[3][4];
    for (int row = 0, next = seed; row < 3; row++)
        for (int column = 0; column < 4; column++, next += 2)
            grid[row][column] = next;
    int(*row)[4] = grid + 1;
    *out++ = row[1][2] + (*row)[3] + (&grid[2][0] - &grid[0][1]) * 100;

    bool flag = seed & 2;
    flag += 1;
    int shadow = 1;
    {
        int outer = shadow, shadow = outer + 5;
        *out++ = shadow + flag;
    }
    if (int rest = seed % 3)
        *out++ = rest;
    else
        *out++ = -shadow;
    int doubled = seed;
    doubled *= 1.5;
    *out++ = doubled;
}

__global__ void compute_all(Wide wide, long long *out) {
    compute(threadIdx.x, wide, out + threadIdx.x * RESULTS);
}

int main() {
    constexpr int seeds = 12;
    Wide wide = {true, 1ll << 35, {{1, 2, 3}, {4, 5, 6}}};
    long long *out, got[seeds][RESULTS], expected[RESULTS];
    cudaMalloc(&out, sizeof got);
    compute_all<<<1, seeds>>>(wide, out);
    bool passed = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    for (int seed = 0; seed < seeds; seed++) {
        compute(seed, wide, expected);
        for (int i = 0; i < RESULTS; i++)
            if (got[seed][i] != expected[i]) {
                printf("seed %d, result %d: %lld, not %lld\n", seed, i, got[seed][i], expected[i]);
                passed = false;
            }
    }
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}
