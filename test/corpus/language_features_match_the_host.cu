// always: ir
// flags: --expt-relaxed-constexpr
// modes: opencl ir hip64 hip32
// AMD's compiler cannot convert a double to 128 bits.
// Rare C++. Each function runs on both sides, and the host's compiler is the judge.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <tuple>

#define BOTH __host__ __device__
typedef unsigned long long u64;

struct Bits {
    unsigned low : 3;
    int middle : 11;
    unsigned high : 10;
    u64 wide : 37;
};
struct __attribute__((packed)) Packed {
    char tag;
    int value;
    unsigned odd : 24;
    double real;
};
BOTH u64 bit_fields(unsigned t) {
    Bits bits[2] = {};
    Packed packed[2] = {};
    bits[t & 1] = {t & 7, -(int)t, t * 9 & 1023, (u64)t << 30};
    bits[t >> 1 & 1].middle -= 5;
    packed[t & 1] = {(char)t, (int)t * -77, t * 70001 & 0xffffff, t * 0.5};
    packed[1].odd += 3;
    return bits[0].low + bits[0].middle + bits[1].middle * 3 + bits[1].high + bits[1].wide + packed[1].value +
           packed[1].odd + (u64)packed[0].real;
}

template <class... Ts> BOTH u64 weigh(Ts... values) {
    u64 sum = 0;
    ((sum = sum * 31 + (u64)values), ...);
    return sum;
}
BOTH u64 library_code(unsigned t) {
    std::array<int, 4> items = {3, (int)t, 9, -2};
    auto [number, letter] = std::make_tuple(items[t % 4], 'x');
    auto bump = [&, step = 2](auto by) mutable { items[1] += by * step++; };
    bump(1);
    bump((short)4);
    return weigh(std::max({1, number, 5}), letter, items[1], std::clamp((int)t, 4, 20));
}

struct Counted {
    u64 &log;
    unsigned id;
    BOTH ~Counted() { log = log * 10 + id; }
};
BOTH u64 destructors(unsigned t) {
    u64 log = 0;
    for (unsigned i = 0; i < 4; i++) {
        Counted outer{log, 1};
        if ((t >> i & 3) == 1)
            continue;
        Counted inner{log, 2};
        if ((t >> i & 7) == 6)
            break;
    }
    return log;
}

BOTH u64 jumps(unsigned t) {
    u64 a = t, b = 1, c = 2;
    unsigned rounds = t / 4 + 1;
    switch (t % 4) { // enters the loop at four places
    case 0:
        do {
            a = a * 3 + 1;
        case 3:
            b ^= a;
        case 2:
            c += b;
        case 1:
            a += 7;
        } while (--rounds);
    }
    for (unsigned i = 0; i < t; i++) {
        u64 first = a;
        a = b, b = c, c = first;
        for (unsigned j = 0; j < i; j++)
            if (i * j == 42)
                goto found;
    }
    a++;
found:
    return weigh(a, b, c);
}

struct Root {
    int value = 5;
    BOTH virtual int get() const { return value; }
};
struct Left : virtual Root {
    int left = 6;
};
struct Right : virtual Root {
    BOTH int get() const override { return value * 100; }
};
struct Diamond : Left, Right {};
BOTH u64 virtual_bases(unsigned t) {
    Diamond diamond;
    Left plain;
    Left *chosen = t % 2 ? &diamond : &plain;
    chosen->value += t;
    return chosen->get() + chosen->left;
}

BOTH u64 tables(unsigned t) {
    const char *const words[] = {"zero", "one", "", "three"};
    static const short sparse[40] = {1, -2, 3};
    struct {
        char key;
        double weight;
    } const rows[] = {{'a', 1.5}, {'b', -4}, {'c', 1e3}};
    u64 sum = 0;
    for (const char *at = words[t % 4]; *at; at++)
        sum = sum * 7 + *at;
    return weigh(sum, sparse[t % 5], rows[t % 3].key, (long long)rows[t % 3].weight);
}

BOTH u64 punning(unsigned t) {
    union {
        float real;
        unsigned bits;
        unsigned char bytes[4];
    } pun;
    pun.bits = t << 26 | t << 20;
    pun.bytes[t % 2] = 1;
    char buffer[16] = {};
    memcpy(buffer + t % 5, &pun, 3);
    u64 word;
    memcpy(&word, buffer + 1, sizeof word);
    float not_a_number = t % 2 ? NAN : pun.real;
    return weigh(word, not_a_number < 1, !(not_a_number >= 1), std::isnan(not_a_number), std::signbit(pun.real));
}

BOTH u64 wide_integers(unsigned t) {
    unsigned __int128 product = (unsigned __int128)(0x9e3779b97f4a7c15ull * t) * 0xfedcba9876543211ull + t;
    __int128 negative = -(__int128)(product >> (t + 1));
    unsigned __int128 kept[2] = {product << 2 * t, ~product};
    return weigh(product >> 64, product % 1000000007, negative / 12345 >> 40, negative % 1001, negative < 5,
                 kept[t % 2] >> 60, product > kept[0], (double)negative < -1e30,
                 (unsigned __int128)(t * 1e25) >> 50);
}

// A rotation by no bits shifts by the whole width, which both machines survive.
BOTH unsigned rotate(unsigned x, unsigned bits) { return x << bits | x >> (32 - bits); }

BOTH u64 compiler_built_ins(unsigned t) {
    u64 wide = 0x0123456789abcdefull * (t + 1), product, sum;
    unsigned bits = t << 26 | (t & 8 ? 0x3800000 : 0) | t % 2;
    float real;
    memcpy(&real, &bits, sizeof real);
#ifdef __clang__
    u64 turned = __builtin_rotateleft32(wide, t) + __builtin_rotateright64(wide, t) + __builtin_bitreverse8(1 << t % 8);
#else
    u64 turned = (unsigned)(((wide << 32 | (unsigned)wide) << t % 32) >> 32) + (wide >> t | wide << -t % 64) + (128 >> t % 8);
#endif
    return weigh(turned, __builtin_bswap64(wide), __builtin_bswap16(wide), __builtin_ctzll(wide << t % 9), __builtin_clz(t + 1),
                 __builtin_isnormal(real), !!__builtin_isinf(real), __builtin_isfinite(real), __builtin_isnan(real),
                 __builtin_umulll_overflow(wide, t, &product), __builtin_uaddll_overflow(wide, wide << 2, &sum));
}

const int N = 64, RESULTS = 10;
BOTH void compute(unsigned t, u64 *out) {
    u64 results[RESULTS] = {bit_fields(t),    library_code(t), destructors(t), jumps(t),
                            virtual_bases(t), tables(t),       punning(t),     wide_integers(t),
                            rotate(t, 0) + rotate(t, t % 32), compiler_built_ins(t)};
    memcpy(out, results, sizeof results);
}
__global__ void kernel(u64 *out) {
    compute(threadIdx.x, out + threadIdx.x * RESULTS);
}

int main() {
    u64 *out, got[N][RESULTS], want[RESULTS];
    cudaMalloc(&out, sizeof got);
    kernel<<<1, N>>>(out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int t = 0; t < N; t++) {
        compute(t, want);
        for (int k = 0; k < RESULTS; k++)
            if (got[t][k] != want[k])
                return printf("FAIL: result %d of thread %d is %llx, not %llx\n", k, t, got[t][k], want[k]), 1;
    }
    puts("PASS");
}
