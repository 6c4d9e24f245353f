// What cuDNN's kernels share: the signature that call.c fills, and places in tensors.
"\n#define TENSOR(name) VIEW(name), Tensor name\n"
"#define OPTIONS Settings settings, T alpha, T beta, T alpha2, T beta2, T number, T number2, T number3\n"
"#define GET(t, at) load(BYTES(t), t.type, offset_of(&t, &at))\n"
"#define SET(t, at, value) store(BYTES(t), t.type, offset_of(&t, &at), value)\n"
"#define BLEND(t, at, alpha, value, beta) blend(BYTES(t), t.type, offset_of(&t, &at), alpha, value, beta)\n"
// Declares the place of this work-item in the tensor, or returns.
"#define LOCATE(at, t) Place at; if (!locate(&at, &t)) return\n"
// Loops over the places of `whole` that `part` is broadcast to from `start`.
"#define FOR_MEMBERS(at, start, part, whole) for (Place at = start; at.on[0] >= 0; advance(&at, &part, &whole))\n"
OPENCL_TEXT(
typedef struct {
    int on[AXES];
} Place;

bool locate(Place *at, const Tensor *t) {
    uint rest = get_global_id(0);
    for (int axis = AXES - 1; axis >= 0; axis--) {
        uint outer = rest / t->sizes[axis];
        at->on[axis] = rest - outer * t->sizes[axis];
        rest = outer;
    }
    return rest == 0;
}

int offset_of(const Tensor *t, const Place *at) {
    int offset = 0;
    for (int axis = 0; axis < AXES; axis++)
        offset += at->on[axis] * t->steps[axis];
    return offset;
}

void advance(Place *at, const Tensor *part, const Tensor *whole) {
    for (int axis = AXES - 1; axis >= 0; axis--) {
        if (part->sizes[axis] > 1)
            continue;
        if (++at->on[axis] < whole->sizes[axis])
            return;
        at->on[axis] = 0;
    }
    at->on[0] = -1;
}

// Kahan's compensated sum: one work-item may add up a million terms.
typedef struct {
    T total, lost;
} Sum;

void accumulate(Sum *sum, T term) {
    term -= sum->lost;
    T total = sum->total + term;
    sum->lost = isfinite(total) ? total - sum->total - term : 0;
    sum->total = total;
}

T greater(T a, T b, int keeps_nans) { return keeps_nans && (isnan(a) || isnan(b)) ? a + b : fmax(a, b); }
T lesser(T a, T b, int keeps_nans) { return -greater(-a, -b, keeps_nans); }
T logistic(T x) { return 1 / (1 + exp(-x)); }

T activated(T x, const Settings *settings, T coefficient) {
    switch (settings->mode) {
    case SIGMOID: return logistic(x);
    case RELU: return greater(x, 0, settings->keeps_nans);
    case TANH: return tanh(x);
    case CLIPPED_RELU: return lesser(greater(x, 0, settings->keeps_nans), coefficient, settings->keeps_nans);
    case ELU: return x > 0 ? x : coefficient * expm1(x);
    case SWISH: return x * logistic(coefficient * x);
    default: return x;
    }
}
)
