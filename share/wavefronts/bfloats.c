// HIP 7 has the compiler make its bfloat16s, and libgcc before 13 lacks the functions for that.
#include <hip/hip_version.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#if HIP_VERSION_MAJOR >= 7
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these
__attribute__((weak)) __bf16 __truncsfbf2(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint16_t rounded = (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    __bf16 result;
    memcpy(&result, &rounded, sizeof result);
    return result;
}

// A first rounding to odd keeps the second from seeing a tie.
__attribute__((weak)) __bf16 __truncdfbf2(double value) {
    float near = (float)value;
    uint32_t bits;
    memcpy(&bits, &near, sizeof bits);
    bits = near == value || isnan(value) ? bits : (bits - (fabs(near) > fabs(value))) | 1;
    memcpy(&near, &bits, sizeof near);
    return __truncsfbf2(near);
}
// NOLINTEND(bugprone-reserved-identifier)
#endif
