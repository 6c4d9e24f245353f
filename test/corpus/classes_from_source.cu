// flags: --expt-relaxed-constexpr
// modes: opencl ir wave64 wave32
// slow: gpus
// Virtual calls, destructors, bit-fields and the like. Each function runs on both sides, and the host's
// compiler is the judge.
#include <cstdio>
#include <cstring>
#include <new>
#include <utility>

#define BOTH __host__ __device__
typedef unsigned long long u64;

BOTH void note(u64 &log, long long value) { log = log * 31 + value; }

struct Shape {
    int scale;
    BOTH explicit Shape(int scale) : scale(scale) {}
    BOTH virtual int area() const = 0;
    BOTH virtual int twice() const { return 2 * area(); }
    BOTH virtual Shape *self() { return this; }
    BOTH virtual ~Shape() {}
};
struct Tagged {
    int tag = 7;
    BOTH virtual int operator()(int add) const { return tag + add; }
};
struct Square : Shape {
    using Shape::Shape;
    int in_padding = 5;
    BOTH int area() const override { return scale * scale + in_padding; }
};
struct Strip : Tagged, Shape {
    u64 &log;
    BOTH Strip(int scale, u64 &log) : Shape(scale), log(log) { note(log, twice()); }
    BOTH ~Strip() { note(log, area()); }
    BOTH int area() const override { return scale + (*this)(1); }
    BOTH Strip *self() override { return this; }
};
struct Wide : Strip {
    BOTH Wide(u64 &log) : Strip(9, log) {}
    BOTH int area() const override { return 100 + Strip::area(); }
    BOTH int operator()(int add) const override { return -add; }
};
template <int N> struct Fixed : Shape {
    BOTH Fixed() : Shape(N) {}
    BOTH int area() const override { return N; }
};

template <class Derived> struct Wrapper {
    int outer = 1;
    BOTH int unwrap() const { return outer + static_cast<const Derived &>(*this).inner; }
};
struct Wrapped : Wrapper<Wrapped> {
    int inner;
};
BOTH Wrapped wrapped(int inner) {
    Wrapped made;
    made.inner = inner;
    return made;
}

BOTH u64 virtual_calls(unsigned t) {
    u64 log = 0;
    Shape *shapes[] = {new Square(t), new Strip(t, log), new Wide(log), new Fixed<3>, nullptr};
    for (unsigned i = 0; i < 4; i++)
        note(log, shapes[(i + t) % 4]->self()->twice());
    Strip *strip = static_cast<Strip *>(shapes[t % 2 ? 2 : 4]);
    Shape *again = strip;
    note(log, strip ? (*strip)(4) + strip->tag + (again == shapes[2]) : !again);
    Square square(1), other(2);
    other.in_padding = 6;
    static_cast<Shape &>(square) = other;
    Square copy = square;
    note(log, static_cast<Shape &>(copy).twice());
    Tagged sliced = static_cast<Wide &>(*shapes[2]), &tagged = sliced;
    note(log, tagged(2));
    note(log, Square(t).twice() + wrapped(t).unwrap());
    for (Shape *shape : shapes)
        delete shape;
    alignas(Strip) char room[sizeof(Strip)];
    Shape *placed = new (room) Strip(2, log);
    placed->~Shape();
    return log;
}

struct Guard {
    u64 &log;
    int id;
    BOTH Guard(u64 &log, int id) : log(log), id(id) { note(log, id); }
    BOTH Guard(const Guard &other) : log(other.log), id(other.id + 10) { note(log, id); }
    BOTH ~Guard() { note(log, -id); }
};
struct Guards {
    Guard first, rest[2];
};
struct Last : Guard {
    Guard member;
    BOTH Last(u64 &log) : Guard(log, 7), member(log, 8) {}
    BOTH ~Last() {
        if (member.id == 8)
            return;
        note(log, 99);
    }
};
BOTH int changed(Guard guard) { return ++guard.id; }
BOTH int early(u64 &log, unsigned t) {
    Guard outer(log, 1);
    for (Guard head(log, 2); head.id < 6; head.id++) {
        Guard inner(log, 3);
        switch ((t + head.id) % 5) {
        case 0:
            continue;
        case 1: {
            Guard chosen(log, 4);
            break;
        }
        case 2:
            return inner.id + Guard(log, 5).id;
        }
        if (t % 7 == 3)
            break;
    }
    return 0;
}
BOTH u64 destructors(unsigned t) {
    u64 log = 0;
    int result = early(log, t);
    note(log, result);
    {
        const Guard &kept = Guard(log, 6);
        Guards guards = {{log, 1}, {kept, Guard(log, 2)}}, copy = guards;
        Last last(log);
        result = t % 2 && changed(copy.first);
        while (Guard(log, result).id < 3)
            result++;
    }
    return log;
}

struct Bits {
    unsigned low : 3;
    int middle : 11;
    unsigned : 2;
    bool flag : 1;
    char between;
    u64 wide : 37;
    enum Kind : unsigned { a, b, c } kind : 2;
};
struct __attribute__((packed)) Packed {
    char tag;
    unsigned odd : 23;
    int even : 20;
};
BOTH u64 bit_fields(unsigned t) {
    u64 log = 0;
    Bits bits[2] = {{t & 7, -(int)t, true, 'x', (u64)t << 30, Bits::c}};
    Packed packed = {'p', t * 70001 & 0x7fffff};
    unsigned at = t;
    bits[at++ & 1].middle -= 5;
    note(log, bits[0].low++);
    note(log, --packed.even);
    note(log, bits[0].low - 9 < 0);
    note(log, bits[1].low = t + 3);
    bits[0].wide >>= 3;
    packed.odd *= 3;
    bits[0].flag = t & 2;
    for (const Bits &each : bits)
        note(log, each.low + each.middle + each.flag + each.between + each.wide + each.kind);
    note(log, at + packed.tag + packed.odd + packed.even);
    return log;
}

BOTH int add(int a, int b) { return a + b; }
BOTH int multiply(int a, int b) { return a * b; }
BOTH int &larger(int &a, int &b) { return a < b ? b : a; }
typedef int (*Operation)(int, int);
BOTH Operation choose(unsigned t) { return t % 2 ? add : &multiply; }
template <Operation F> BOTH int fixed(int x) { return F(x, 3); }
BOTH int by_reference(int (&f)(int, int)) { return f(4, 5); }
BOTH u64 function_pointers(unsigned t) {
    struct {
        Operation operation;
        int &(*pick)(int &, int &);
    } held = {choose(t / 2), larger};
    int a = t, b = 9;
    held.pick(a, b) += 100;
    return choose(t)(a, 2) + 7 * (*held.operation)(b, 3) + fixed<add>(t) + by_reference(multiply) + (held.operation == add) + !held.pick;
}

struct Span {
    int *first, *last;
    BOTH int *begin() const { return first; }
    BOTH int *end() const { return last; }
};
template <class T> struct Steps {
    struct Iterator {
        T at, by;
        BOTH T operator*() const { return at; }
        BOTH Iterator &operator++() { return at += by, *this; }
        BOTH bool operator!=(const Iterator &other) const { return at < other.at; }
    };
    T limit, by;
    BOTH Iterator begin() const { return {0, by}; }
    BOTH Iterator end() const { return {limit, by}; }
};
struct Point {
    int x, y;
};
template <class T> constexpr T half_of = T(1) / 2 + sizeof(T);
BOTH u64 ranges_and_bindings(unsigned t) {
    u64 log = 0;
    int values[4] = {1, (int)t, 3, 4};
    for (int &value : Span{values + 1, values + 4})
        value *= 2;
    for (unsigned step : Steps<unsigned>{t, 3})
        note(log, step);
    Point points[] = {{1, (int)t}, {values[1], 4}};
    for (auto &[x, y] : points)
        x += y;
    auto [x, y] = points[1];
    const auto &[first, second] = std::pair<int, float>(x++, half_of<float>);
    auto &[a, b, c, d] = values;
    c = points[1].x;
    note(log, x + y + first + 2 * second + a + b + values[2] + d + half_of<short>);
    return log;
}

template <class T> struct Held {
    T value;
    BOTH explicit Held(T value) : value(value) {}
    BOTH T get() const { return value; }
};
template <class T> struct Doubled : Held<T> {
    T more = 3;
    BOTH Doubled(T value) : Held<T>(2 * value) {}
    BOTH T sum() const { return this->get() + more; }
};
template <class Base> struct Mixed : Point, Base {
    BOTH Mixed(int x) : Point{x, 1}, Base(x) {}
};
template <class T> struct Plain {
    T a, b;
};
template <class T> struct Named : Plain<T> {};
struct Either {
    union {
        float real;
        unsigned bits;
    };
    BOTH Either(unsigned bits) : bits(bits) {}
};
#define LESSER(a, b) ({ auto left = (a); auto right = (b); left < right ? left : right; })
BOTH u64 bases_and_unions(unsigned t) {
    Mixed<Doubled<long>> mixed(t);
    Named<short> named;
    named.a = t, named.b = 2;
    Named<short> copy = named;
    Either eithers[2] = {t << 23, 0u};
    union {
        float real;
        unsigned bits;
    };
    real = eithers[0].real * 2;
    int *numbers = new int[t + 1](), *one = new int(4);
    Point *point = new Point{numbers[t] + *one, 2};
    u64 sum = mixed.sum() + mixed.x + copy.a * copy.b + bits + (t % 3 ? LESSER(t, 9u) : 0) + point->x;
    delete[] numbers;
    delete one;
    delete point;
    return sum;
}

struct Root {
    long value;
    BOTH explicit Root(long value = 5) : value(value) {}
    BOTH virtual long get() const { return value; }
    BOTH virtual long other() const { return 1; }
    BOTH virtual ~Root() {}
};
struct Left : virtual Root {
    char left = 6;
    BOTH long other() const override { return left + value; }
};
struct Right : Point, virtual Root {
    BOTH long get() const override { return 100 * value + y; }
};
struct Diamond : Left, Right {
    int own;
    BOTH explicit Diamond(int t) : Root(t), own(other()) { y = 3; }
};
BOTH u64 virtual_bases(unsigned t) {
    u64 log = 0;
    Right right;
    right.y = 1;
    Diamond *diamond = new Diamond(t);
    Right *rights[] = {&right, diamond, nullptr};
    Root *root = rights[t % 3];
    note(log, root ? root->get() + 7 * root->other() + root->value : diamond->own);
    delete static_cast<Root *>(diamond);
    return log;
}

BOTH u64 wide_integers(unsigned t) {
    u64 log = 0;
    __int128 values[2] = {(__int128)t << 70, -(long long)t};
    unsigned __int128 all = ~(unsigned __int128)t;
    unsigned at = 0, narrow = 77;
    values[at++] -= values[1] * 0x123456789abcdef;
    values[1] >>= 1;
    all /= 3 + t;
    narrow += all;
    note(log, values[1]-- >> 64);
    note(log, ++all >> 60);
    note(log, (values[0] <= values[1]) + 2 * (values[0] >= 0) + 4 * (all != 0) + 8 * !values[0] + 16 * (all > values[1]));
    note(log, at + narrow + (long long)(float)(values[0] >> 40) + values[1] % 5);
    return log;
}

const int N = 32, RESULTS = 8;
BOTH void compute(unsigned t, u64 *out) {
    u64 results[RESULTS] = {virtual_calls(t),     destructors(t),         bit_fields(t),
                            function_pointers(t), ranges_and_bindings(t), bases_and_unions(t),
                            virtual_bases(t),     wide_integers(t)};
    memcpy(out, results, sizeof results);
}
__global__ void kernel(u64 *out) {
    compute(threadIdx.x, out + threadIdx.x * RESULTS);
}

int main() {
    u64 *out, got[N][RESULTS], want[RESULTS];
    cudaMalloc(&out, sizeof got);
    kernel<<<1, N>>>(out);
    if (cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess)
        return puts("FAIL: the kernel did not run"), 1;
    for (int t = 0; t < N; t++) {
        compute(t, want);
        for (int k = 0; k < RESULTS; k++)
            if (got[t][k] != want[k])
                return printf("FAIL: result %d of thread %d is %llx, not %llx\n", k, t, got[t][k], want[k]), 1;
    }
    puts("PASS");
}
