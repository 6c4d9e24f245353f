// A driver's quotients and roots may be three units off in the last place. The _rn intrinsics are built on
// functions that must make any such estimate exact.
// modes: opencl ir
// on hip: tests a library of cu2port's
#include "checks.h"
#include <cmath>
#include <cstring>

struct Case {
    float a, b, quotient, root, reciprocal_root;
};

__device__ float moved(float x, int units) {
    int bits = __float_as_int(x) & 0x7fffffff;
    return bits > 3 && bits < 0x7f7ffffc ? __int_as_float(__float_as_int(x) + units) : x;
}

__global__ void correct(const Case *cases, Case *out) {
    int t = blockIdx.x * blockDim.x + threadIdx.x, units = t % 7 - 3;
    Case c = cases[t];
    out[t].quotient = cu2port::corrected_quotient(c.a, c.b, moved(c.quotient, units));
    out[t].root = cu2port::corrected_root(c.a, moved(c.root, units));
    out[t].reciprocal_root = cu2port::corrected_reciprocal_root(c.a, moved(c.reciprocal_root, units));
}

// Any bits, or a power of two or a neighbour of one, or a denormal.
static float operand() {
    unsigned bits = random_word(), kind = random_word() >> 8 & 7;
    bits = kind == 0 ? (bits & 0xff800000) + bits % 3 - 1 : kind == 1 ? bits >> (9 + bits % 23) : bits;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int main() {
    std::vector<Case> cases(1 << 18);
    for (Case &c : cases) {
        float a = operand(), b = operand();
        c = {a, b, a / b, sqrtf(a), (float)(1 / sqrtl(a))};
    }
    DeviceArray<Case> in(cases), out(cases.size());
    correct<<<cases.size() / 64, 64>>>(in.data, out.data);
    std::vector<Case> got = out.read();
    for (size_t i = 0; i < cases.size(); i++) {
        const Case &c = cases[i];
        EXPECT(identical(got[i].quotient, c.quotient), "%a / %a is %a", c.a, c.b, got[i].quotient);
        EXPECT(identical(got[i].root, c.root), "the root of %a is %a", c.a, got[i].root);
        EXPECT(identical(got[i].reciprocal_root, c.reciprocal_root), "1 over the root of %a is %a", c.a,
               got[i].reciprocal_root);
    }
    return verdict();
}
