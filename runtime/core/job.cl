// What every library kernel may use. T is the job's type, NATIVE its cudaDataType, and R the type of its parts.
"#define VIEW(name) __global char *name##_buffer, ulong name##_offset\n"
"#define BYTES(name) (name##_buffer + name##_offset)\n"
"#define ARRAY(type, name) ((__global type *)BYTES(name))\n"
"#if IS_COMPLEX\n"
OPENCL_TEXT(
T from_parts(R real, R imaginary) { return (T)(real, imaginary); }
R real_part(T z) { return z.x; }
R imaginary_part(T z) { return z.y; }
T times(T a, T b) { return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
T conjugate(T z) { return (T)(z.x, -z.y); }

// Scaled, so that squaring the divisor cannot overflow.
T over(T a, T b) {
    R scale = fabs(b.x) + fabs(b.y);
    b /= scale;
    return times(a / scale, conjugate(b)) / (b.x * b.x + b.y * b.y);
}
)
"\n#else\n"
OPENCL_TEXT(
T from_parts(R real, R imaginary) { return real; }
R real_part(T x) { return x; }
R imaginary_part(T x) { return 0; }
T times(T a, T b) { return a * b; }
T conjugate(T x) { return x; }
T over(T a, T b) { return a / b; }
)
"\n#endif\n"
OPENCL_TEXT(
typedef long int64_t;
typedef int int32_t;

bool equals(T z, R real) { return real_part(z) == real && imaginary_part(z) == 0; }
R absolute(R x) { return x < 0 ? -x : x; }
// BLAS's measure of a complex number.
R magnitude(T z) { return absolute(real_part(z)) + absolute(imaginary_part(z)); }

// A factor of one leaves every bit, and an infinite part, as it is.
T scaled(T factor, T z) {
    if (imaginary_part(factor) != 0)
        return times(factor, z);
    return real_part(factor) == 1 ? z : z * real_part(factor);
}

float widen_e4m3(uchar bits) {
    int exponent = bits >> 3 & 15;
    float size = exponent ? as_float((exponent + 120) << 23 | (bits & 7) << 20) : (bits & 7) * 0x1p-9f;
    return (bits & 127) == 127 ? NAN : bits & 128 ? -size : size;
}

float widen_e5m2(uchar bits) {
    ushort wide = bits << 8;
    return vload_half(0, (const half *)&wide);
}

// Rounds to the nearest, and saturates at the largest finite code.
uchar narrow_to_8_bits(float x, int fraction_bits, int bias, int largest) {
    uint sign = as_uint(x) >> 24 & 128;
    if (isnan(x))
        return 127;
    x = min(fabs(x), 0x1p17f);
    int exponent = max((int)(as_uint(x) >> 23) - 127, 1 - bias);
    int steps = convert_int_rte(x * as_float((127 + fraction_bits - exponent) << 23));
    return sign | min(((exponent + bias - 1) << fraction_bits) + steps, largest);
}

ushort narrow_to_bfloat16(float x) {
    return isnan(x) ? 0x7fff : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
}

bool is_complex(int type) { return type == C_32F || type == C_64F || type == C_16F || type == C_8I; }

// Only a job in doubles meets doubles, so they are R.
R load_part(__global const char *p, int type, long i) {
    switch (type) {
    case R_32F: case C_32F: return ((__global const float *)p)[i];
    case R_16F: case C_16F: return vload_half(i, (__global const half *)p);
    case R_16BF: return as_float((uint)((__global const ushort *)p)[i] << 16);
    case R_8I: case C_8I: return p[i];
    case R_8F_E4M3: return widen_e4m3(p[i]);
    case R_8F_E5M2: return widen_e5m2(p[i]);
    default: return ((__global const R *)p)[i];
    }
}

void store_part(__global char *p, int type, long i, R x) {
    switch (type) {
    case R_32F: case C_32F: ((__global float *)p)[i] = x; break;
    case R_16F: case C_16F: vstore_half_rte((float)x, i, (__global half *)p); break;
    case R_16BF: ((__global ushort *)p)[i] = narrow_to_bfloat16(x); break;
    case R_8I: case C_8I: p[i] = convert_char_sat_rte((float)x); break;
    case R_8F_E4M3: p[i] = narrow_to_8_bits(x, 3, 7, 126); break;
    case R_8F_E5M2: p[i] = narrow_to_8_bits(x, 2, 15, 123); break;
    default: ((__global R *)p)[i] = x;
    }
}

// Not inlined: they are rare, and make up most of the time that a kernel takes to build.
__attribute__((noinline)) T load_converted(__global const char *p, int type, long i) {
    if (IS_COMPLEX && is_complex(type))
        return from_parts(load_part(p, type, 2 * i), load_part(p, type, 2 * i + 1));
    return from_parts(load_part(p, type, i), 0);
}

__attribute__((noinline)) void store_converted(__global char *p, int type, long i, T z) {
    bool has_two_parts = IS_COMPLEX && is_complex(type);
    store_part(p, type, has_two_parts ? 2 * i : i, real_part(z));
    if (has_two_parts)
        store_part(p, type, 2 * i + 1, imaginary_part(z));
}

T load(__global const char *p, int type, long i) {
    return type == NATIVE ? ((__global const T *)p)[i] : load_converted(p, type, i);
}

void store(__global char *p, int type, long i, T z) {
    if (type == NATIVE)
        ((__global T *)p)[i] = z;
    else
        store_converted(p, type, i, z);
}

// With a beta of zero the old value is not read: it may be anything.
void blend(__global char *p, int type, long i, T alpha, T z, T beta) {
    z = scaled(alpha, z);
    store(p, type, i, equals(beta, 0) ? z : z + scaled(beta, load(p, type, i)));
}
)
