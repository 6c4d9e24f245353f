// LLVM's amdgcn intrinsics, by the instruction set's reference. Approximate instructions are exact here.
#include "wavefronts.h"

#include <math.h>
#include <string.h>

typedef _Float16 Half;
typedef Half Halves __attribute__((ext_vector_type(8))); // LLVM passes two in the register of eight

#define DIMENSION(name, index)                                                                               \
    uint32_t amd_workitem_id_##name(void) {                                                                  \
        return wavefronts_place()->thread[index];                                                            \
    }                                                                                                        \
    uint32_t amd_workgroup_id_##name(void) {                                                                 \
        return wavefronts_place()->block[index];                                                             \
    }

DIMENSION(x, 0)
DIMENSION(y, 1)
DIMENSION(z, 2)

// The start of hsa_kernel_dispatch_packet_t.
const void *amd_dispatch_ptr(void) {
    static struct {
        uint16_t header, setup, block[3], reserved;
        uint32_t threads[3];
    } packet;
    const Launch *launch = wavefronts_place()->launch;
    for (int i = 0; i < 3; i++) {
        packet.block[i] = (uint16_t)launch->block[i];
        packet.threads[i] = launch->block[i] * launch->grid[i];
    }
    return &packet;
}

// As in code objects of version 5.
const void *amd_implicitarg_ptr(void) {
    static _Alignas(8) struct {
        uint32_t grid[3];
        uint16_t block[3];
        char rest[238];
    } arguments;
    const Launch *launch = wavefronts_place()->launch;
    for (int i = 0; i < 3; i++) {
        arguments.grid[i] = launch->grid[i];
        arguments.block[i] = (uint16_t)launch->block[i];
    }
    return &arguments;
}

uint32_t amd_wavefrontsize(void) {
    return wavefronts_width();
}
bool amd_is_shared(const void *pointer) {
    return wavefronts_is_shared(pointer);
}
bool amd_is_private(const void *pointer) {
    return wavefronts_is_private(pointer);
}
void amd_s_barrier(void) {
    wavefronts_barrier();
}
void amd_wave_barrier(void) {
    wavefronts_exchange(0);
}
void amd_trap(void) {
    wavefronts_trap();
}
void amd_s_sleep(int time) {
    (void)time;
}
void amd_s_waitcnt(int counts) {
    (void)counts;
}

static uint64_t tick(void) {
    static uint64_t now;
    return now += 16;
}

uint64_t amd_s_memtime(void) {
    return tick();
}
uint64_t amd_s_memrealtime(void) {
    return tick();
}
uint64_t amd_readcyclecounter(void) {
    return tick();
}

static uint32_t count_below(uint64_t mask) {
    return (uint32_t)__builtin_popcountll(mask & ((1ULL << wavefronts_place()->lane) - 1));
}

uint32_t amd_mbcnt_lo(uint32_t mask, uint32_t sum) {
    return sum + count_below(mask);
}
uint32_t amd_mbcnt_hi(uint32_t mask, uint32_t sum) {
    return sum + count_below((uint64_t)mask << 32);
}

static uint64_t ballot(bool holds) {
    const Exchange *exchange = wavefronts_exchange(holds);
    uint64_t mask = 0;
    for (unsigned lane = 0; lane < wavefronts_width(); lane++)
        mask |= (uint64_t)(exchange->values[lane] & 1) << lane;
    return mask & exchange->active;
}

static uint64_t compare(uint64_t a, uint64_t b, int predicate) {
    enum { EQUAL = 32, UNEQUAL, ABOVE, NOT_BELOW, BELOW, NOT_ABOVE, GREATER, NOT_LESS, LESS };
    uint64_t bias = predicate >= GREATER ? 1ULL << 63 : 0;
    a ^= bias, b ^= bias;
    bool results[] = {a == b, a != b, a > b, a >= b, a<b, a <= b, a> b, a >= b, a < b, a <= b};
    return ballot(results[predicate - EQUAL]);
}

#define VOTES(bits)                                                                                          \
    uint##bits##_t amd_ballot_i##bits(uint8_t holds) {                                                       \
        return ballot(holds & 1);                                                                            \
    }                                                                                                        \
    uint##bits##_t amd_read_register_i##bits(void) {                                                         \
        return ballot(true);                                                                                 \
    }                                                                                                        \
    uint##bits##_t amd_icmp_i##bits##_i32(int32_t a, int32_t b, int how) {                                   \
        return compare(a, b, how);                                                                           \
    }                                                                                                        \
    uint##bits##_t amd_icmp_i##bits##_i64(int64_t a, int64_t b, int how) {                                   \
        return compare(a, b, how);                                                                           \
    }                                                                                                        \
    uint##bits##_t amd_icmp_i##bits##_i16(int16_t a, int16_t b, int how) {                                   \
        return compare(a, b, how);                                                                           \
    }                                                                                                        \
    uint##bits##_t amd_icmp_i##bits##_i1(uint8_t a, uint8_t b, int how) {                                    \
        return compare(a & 1, b & 1, how);                                                                   \
    }

VOTES(32)
VOTES(64)

// A lane that is not here gives zero.
static uint32_t read_lane(uint32_t value, unsigned lane) {
    const Exchange *exchange = wavefronts_exchange(value);
    lane %= wavefronts_width();
    return exchange->active >> lane & 1 ? exchange->values[lane] : 0;
}

uint32_t amd_ds_bpermute(uint32_t address, uint32_t value) {
    return read_lane(value, address / 4);
}
uint32_t amd_readlane_i32(uint32_t value, uint32_t lane) {
    return read_lane(value, lane);
}

uint32_t amd_readfirstlane_i32(uint32_t value) {
    const Exchange *exchange = wavefronts_exchange(value);
    return exchange->values[__builtin_ctzll(exchange->active)];
}

uint32_t amd_readfirstlane(uint32_t value) {
    return amd_readfirstlane_i32(value);
}

uint32_t amd_ds_swizzle(uint32_t value, uint32_t pattern) {
    unsigned lane = wavefronts_place()->lane;
    if (pattern >> 15)
        return read_lane(value, (lane & ~3U) | (pattern >> 2 * (lane & 3) & 3));
    return read_lane(value, (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31));
}

// Each lane reads the lane of the other row of 16 that its four bits of the selectors name.
uint32_t amd_permlanex16_i32(uint32_t old, uint32_t value, uint32_t low, uint32_t high, uint8_t reads_idle,
                             uint8_t zeroes) {
    unsigned lane = wavefronts_place()->lane;
    unsigned source = ((lane ^ 16) & ~15U) | (((uint64_t)high << 32 | low) >> 4 * (lane & 15) & 15);
    const Exchange *exchange = wavefronts_exchange(value);
    return exchange->active >> source & 1 ? exchange->values[source] : zeroes & 1 ? 0 : old;
}

uint32_t amd_permlanex16(uint32_t old, uint32_t value, uint32_t low, uint32_t high, uint8_t reads_idle,
                         uint8_t zeroes) {
    return amd_permlanex16_i32(old, value, low, high, reads_idle, zeroes);
}

// The lane that a DPP control reads, or -1.
static int dpp_source(int lane, int control) {
    int row = lane & ~15, place = lane & 15, shift = control & 15;
    if (control < 0x100)
        return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
    switch (control < 0x130 || control >= 0x150 ? control - shift : control) {
    case 0x100:
        return place + shift < 16 ? lane + shift : -1;
    case 0x110:
        return place >= shift ? lane - shift : -1;
    case 0x120:
        return row | ((place - shift) & 15);
    case 0x130:
        return lane + 1 < (int)wavefronts_width() ? lane + 1 : -1;
    case 0x134:
        return (lane + 1) % (int)wavefronts_width();
    case 0x138:
        return lane - 1;
    case 0x13c:
        return (lane ? lane : (int)wavefronts_width()) - 1;
    case 0x140:
        return lane ^ 15;
    case 0x141:
        return lane ^ 7;
    case 0x150:
        return row | shift;
    case 0x160:
        return lane ^ shift;
    case 0x142:
        return row - 1;
    case 0x143:
        return lane >= 32 ? 31 : -1;
    default:
        amd_lacks("a DPP control");
    }
}

uint32_t amd_update_dpp_i32(uint32_t old, uint32_t value, int control, int rows, int banks, uint8_t zeroes) {
    int lane = (int)wavefronts_place()->lane, source = dpp_source(lane, control);
    const Exchange *exchange = wavefronts_exchange(value);
    if (!(rows >> lane / 16 & 1) || !(banks >> lane / 4 % 4 & 1))
        return old;
    return source >= 0 && exchange->active >> source & 1 ? exchange->values[source] : zeroes & 1 ? 0 : old;
}

uint32_t amd_mov_dpp_i32(uint32_t value, int control, int rows, int banks, uint8_t zeroes) {
    return amd_update_dpp_i32(value, value, control, rows, banks, zeroes);
}

uint32_t amd_atomic_inc_i32_p0(uint32_t *address, uint32_t limit) {
    uint32_t old = *address;
    *address = old >= limit ? 0 : old + 1;
    return old;
}

uint32_t amd_atomic_dec_i32_p0(uint32_t *address, uint32_t limit) {
    uint32_t old = *address;
    *address = !old || old > limit ? limit : old - 1;
    return old;
}

uint32_t amd_ubfe_i32(uint32_t value, uint32_t offset, uint32_t width) {
    return value >> offset % 32 & ((1U << width % 32) - 1);
}

uint32_t amd_alignbit(uint32_t high, uint32_t low, uint32_t shift) {
    return (uint32_t)(((uint64_t)high << 32 | low) >> shift % 32);
}

static bool is_of_class(double x, double least_normal, unsigned classes) {
    enum { QUIET_NAN = 1, NEGATIVE_ZERO = 5, POSITIVE_ZERO };
    int rank = isinf(x) ? 3 : fabs(x) >= least_normal ? 2 : x != 0;
    return classes >> (isnan(x) ? QUIET_NAN : signbit(x) ? NEGATIVE_ZERO - rank : POSITIVE_ZERO + rank) & 1;
}

static int exponent_of(double x) {
    int exponent = 0;
    if (isfinite(x))
        frexp(x, &exponent);
    return exponent;
}

// 53 bits of 2 / pi, for reducing a large angle.
double amd_trig_preop_f64(double x, unsigned segment) {
    static const uint64_t fraction[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    int biased = exponent_of(x) + 1022;
    int shift = (int)(segment % 32) * 53 + (biased > 1077 ? biased - 1077 : 0);
    uint64_t bits = 0;
    for (size_t at = (size_t)shift; at < (size_t)shift + 53; at++)
        bits = bits << 1 | (at < 8 * sizeof fraction && fraction[at / 64] >> (63 - at % 64) & 1);
    return ldexp((double)bits, (biased >= 1968 ? 128 : 0) - 53 - shift);
}

#define ARITHMETIC(T, name, least_normal, below_one)                                                         \
    T amd_canonicalize_##name(T x) {                                                                         \
        return x;                                                                                            \
    }                                                                                                        \
    T amd_rcp_##name(T x) {                                                                                  \
        return (T)(1 / (double)x);                                                                           \
    }                                                                                                        \
    T amd_sqrt_##name(T x) {                                                                                 \
        return (T)sqrt(x);                                                                                   \
    }                                                                                                        \
    T amd_rsq_##name(T x) {                                                                                  \
        return (T)(1 / sqrt(x));                                                                             \
    }                                                                                                        \
    T amd_log_##name(T x) {                                                                                  \
        return (T)log2(x);                                                                                   \
    }                                                                                                        \
    T amd_exp2_##name(T x) {                                                                                 \
        return (T)exp2(x);                                                                                   \
    }                                                                                                        \
    T amd_sin_##name(T turns) {                                                                              \
        return (T)sin(2 * M_PI * turns);                                                                     \
    }                                                                                                        \
    T amd_cos_##name(T turns) {                                                                              \
        return (T)cos(2 * M_PI * turns);                                                                     \
    }                                                                                                        \
    T amd_ldexp_##name(T x, int exponent) {                                                                  \
        return (T)ldexp(x, exponent);                                                                        \
    }                                                                                                        \
    T amd_frexp_mant_##name(T x) {                                                                           \
        return (T)ldexp(x, -exponent_of(x));                                                                 \
    }                                                                                                        \
    int amd_frexp_exp_i32_##name(T x) {                                                                      \
        return exponent_of(x);                                                                               \
    }                                                                                                        \
    T amd_fract_##name(T x) {                                                                                \
        return x - floor(x) > (below_one) ? (T)(below_one) : (T)(x - floor(x));                              \
    }                                                                                                        \
    T amd_fmed3_##name(T a, T b, T c) {                                                                      \
        return (T)(a != a || b != b || c != c ? fmin(fmin(a, b), c)                                          \
                                              : fmax(fmin(a, b), fmin(fmax(a, b), c)));                      \
    }                                                                                                        \
    T amd_minnum_##name(T a, T b) {                                                                          \
        return b < a || a != a || (a == b && signbit((double)b)) ? b : a;                                    \
    }                                                                                                        \
    T amd_maxnum_##name(T a, T b) {                                                                          \
        return b > a || a != a || (a == b && signbit((double)a)) ? b : a;                                    \
    }                                                                                                        \
    bool amd_class_##name(T x, unsigned classes) {                                                           \
        return is_of_class(x, least_normal, classes);                                                        \
    }

ARITHMETIC(Half, f16, 0x1p-14, 1 - 0x1p-11)
ARITHMETIC(float, f32, 0x1p-126, 1 - 0x1p-24)
ARITHMETIC(double, f64, 0x1p-1022, 1 - 0x1p-53)

Half amd_fma_f16(Half a, Half b, Half c) {
    return (Half)fma(a, b, c);
}
Half amd_fmuladd_f16(Half a, Half b, Half c) {
    return amd_fma_f16(a, b, c);
}

Halves amd_fma_v2f16(Halves a, Halves b, Halves c) {
    return (Halves){amd_fma_f16(a[0], b[0], c[0]), amd_fma_f16(a[1], b[1], c[1])};
}
Halves amd_fmuladd_v2f16(Halves a, Halves b, Halves c) {
    return amd_fma_v2f16(a, b, c);
}
