// CUDA's device functions that HIP lacks, or has with another meaning.
#ifndef CU2PORT_HIP_INTRINSICS_H
#define CU2PORT_HIP_INTRINSICS_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIPCC__)
extern "C++" {

namespace cu2port_hip {

// Keeps a parameter out of template argument deduction, so that its argument converts.
template <class T> struct identity {
    typedef T type;
};

template <class Byte> __device__ inline unsigned dot_bytes(unsigned a, unsigned b, unsigned sum) {
    for (int shift = 0; shift < 32; shift += 8)
        sum += (unsigned)((Byte)(a >> shift) * (Byte)(b >> shift));
    return sum;
}

} // namespace cu2port_hip

__device__ inline void cu2port_trap() {
    __builtin_trap();
}

__device__ inline void cu2port_brkpt() {
    __builtin_trap();
}

#if defined(__AMDGCN__)
#define CU2PORT_HIP_IS_IN(cuda, amd)                                                                         \
    __builtin_amdgcn_##amd((const __attribute__((address_space(0))) void *)address)
#elif defined(__HIP__)
#define CU2PORT_HIP_IS_IN(cuda, amd) (address && false) // the host's pass over device code
#else
#define CU2PORT_HIP_IS_IN(cuda, amd) cuda(address)
#endif

__device__ inline unsigned cu2port_isShared(const void *address) {
    return CU2PORT_HIP_IS_IN(__isShared, is_shared);
}

__device__ inline unsigned cu2port_isLocal(const void *address) {
    return CU2PORT_HIP_IS_IN(__isLocal, is_private);
}

// Constant memory counts too: AMD's devices keep it with the global.
__device__ inline unsigned cu2port_isGlobal(const void *address) {
    return !cu2port_isShared(address) && !cu2port_isLocal(address);
}

#undef CU2PORT_HIP_IS_IN

__device__ inline size_t cu2port_cvta_generic_to_global(const void *address) {
    return (size_t)address;
}

__device__ inline void *cu2port_cvta_global_to_generic(size_t address) {
    return (void *)address;
}

#ifdef __HIP__
// A shared address is the lower half of a generic one.
__device__ inline size_t cu2port_cvta_generic_to_shared(const void *address) {
    return (unsigned)(size_t)address;
}

__device__ inline void *cu2port_cvta_shared_to_generic(size_t address) {
    return (void *)(__attribute__((address_space(3))) char *)(size_t)(unsigned)address;
}
#else
#define cu2port_cvta_generic_to_shared __cvta_generic_to_shared
#define cu2port_cvta_shared_to_generic __cvta_shared_to_generic
#endif

// CUDA allows any sleep from none to twice the time asked for.
__device__ inline void cu2port_nanosleep(unsigned) {}

// HIP gives these the other signedness, so that `__ffs(x) - 1 >= 0` would always hold.
__device__ inline int cu2port_ffs(int x) {
    return (int)__ffs(x);
}

__device__ inline int cu2port_ffsll(long long x) {
    return (int)__ffsll(x);
}

__device__ inline int cu2port_popc(unsigned x) {
    return (int)__popc(x);
}

__device__ inline int cu2port_popcll(unsigned long long x) {
    return (int)__popcll(x);
}

__device__ inline unsigned cu2port_umul24(unsigned a, unsigned b) {
    return (unsigned)__umul24(a, b);
}

// Before 6, HIP's takes an int.
__device__ inline double cu2port_uint2double_rn(unsigned x) {
    return x;
}

__device__ inline float cu2port_saturatef(float x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}

#ifdef __HIP__
// Before 6, HIP's give 0 or 1.
#define CU2PORT_HIP_AVERAGE(name, T, bias)                                                                   \
    __device__ inline T name(T a, T b) CU2PORT_CORRECTED {                                                   \
        return (T)(((long long)a + b + bias) >> 1);                                                          \
    }

CU2PORT_HIP_AVERAGE(__hadd, int, 0)
CU2PORT_HIP_AVERAGE(__rhadd, int, 1)
CU2PORT_HIP_AVERAGE(__uhadd, unsigned, 0)
CU2PORT_HIP_AVERAGE(__urhadd, unsigned, 1)

#undef CU2PORT_HIP_AVERAGE

// HIP's subtracts in int, which may overflow.
__device__ inline unsigned __sad(int x, int y, unsigned sum) CU2PORT_CORRECTED {
    return sum + (x > y ? (unsigned)x - y : (unsigned)y - x);
}
#endif

// The position of the offset-th set bit from `base`, upwards or downwards.
__device__ inline unsigned cu2port_fns(unsigned mask, unsigned base, int offset) {
    int direction = offset < 0 ? -1 : 1, left = offset ? offset * direction : 1;
    for (unsigned at = base; at < 32 && (offset || at == base); at += direction)
        if ((left -= mask >> at & 1) == 0)
            return at;
    return ~0u;
}

// Cache hints change no result, except that __ldcv fetches again each time.
#define CU2PORT_HIP_LOAD(name)                                                                               \
    template <class T> __device__ inline T name(const T *address) {                                          \
        return *address;                                                                                     \
    }
#define CU2PORT_HIP_STORE(name)                                                                              \
    template <class T>                                                                                       \
    __device__ inline void name(T *address, typename cu2port_hip::identity<T>::type value) {                 \
        *address = value;                                                                                    \
    }

CU2PORT_HIP_LOAD(cu2port_ldca)
CU2PORT_HIP_LOAD(cu2port_ldcg)
CU2PORT_HIP_LOAD(cu2port_ldcs)
CU2PORT_HIP_LOAD(cu2port_ldlu)
CU2PORT_HIP_STORE(cu2port_stwb)
CU2PORT_HIP_STORE(cu2port_stcg)
CU2PORT_HIP_STORE(cu2port_stcs)
CU2PORT_HIP_STORE(cu2port_stwt)

template <class T> __device__ inline T cu2port_ldcv(const T *address) {
    __threadfence();
    return *address;
}

// What is atomic for the device is atomic for a block.
#define CU2PORT_HIP_BLOCK_ATOMIC(name, atomic)                                                               \
    template <class T, class... Values> __device__ inline T name(T *address, Values... values) {             \
        return atomic(address, (T)values...);                                                                \
    }

CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicAdd_block, atomicAdd)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicSub_block, atomicSub)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicExch_block, atomicExch)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicMin_block, atomicMin)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicMax_block, atomicMax)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicInc_block, atomicInc)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicDec_block, atomicDec)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicCAS_block, atomicCAS)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicAnd_block, atomicAnd)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicOr_block, atomicOr)
CU2PORT_HIP_BLOCK_ATOMIC(cu2port_atomicXor_block, atomicXor)

#define CU2PORT_HIP_COUNTER(name, next)                                                                      \
    __device__ inline unsigned name(unsigned *address, unsigned limit) {                                     \
        unsigned old = 0;                                                                                    \
        for (unsigned seen; (seen = atomicCAS_system(address, old, next)) != old;)                           \
            old = seen;                                                                                      \
        return old;                                                                                          \
    }

CU2PORT_HIP_COUNTER(cu2port_atomicInc_system, old >= limit ? 0 : old + 1)
CU2PORT_HIP_COUNTER(cu2port_atomicDec_system, !old || old > limit ? limit : old - 1)

#undef CU2PORT_HIP_COUNTER

#define CU2PORT_HIP_EXTREMES(T, least, greatest)                                                             \
    __host__ __device__ inline T least(T a, T b) {                                                           \
        return b < a ? b : a;                                                                                \
    }                                                                                                        \
    __host__ __device__ inline T greatest(T a, T b) {                                                        \
        return a < b ? b : a;                                                                                \
    }

CU2PORT_HIP_EXTREMES(unsigned, cu2port_umin, cu2port_umax)
CU2PORT_HIP_EXTREMES(long long, cu2port_llmin, cu2port_llmax)
CU2PORT_HIP_EXTREMES(unsigned long long, cu2port_ullmin, cu2port_ullmax)

#define CU2PORT_HIP_DOT_PRODUCTS(Int, Short, Byte, Short2, Byte4)                                            \
    __device__ inline Int cu2port_dp4a(Int a, Int b, Int sum) {                                              \
        return (Int)cu2port_hip::dot_bytes<Byte>((unsigned)a, (unsigned)b, (unsigned)sum);                   \
    }                                                                                                        \
    __device__ inline Int cu2port_dp4a(Byte4 a, Byte4 b, Int sum) {                                          \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));             \
    }                                                                                                        \
    __device__ inline Int cu2port_dp2a_lo(Int a, Int b, Int sum) {                                           \
        return (Int)((unsigned)sum + (unsigned)((Short)a * (Byte)b + (Short)(a >> 16) * (Byte)(b >> 8)));    \
    }                                                                                                        \
    __device__ inline Int cu2port_dp2a_lo(Short2 a, Byte4 b, Int sum) {                                      \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.x + a.y * b.y));                                     \
    }                                                                                                        \
    __device__ inline Int cu2port_dp2a_hi(Short2 a, Byte4 b, Int sum) {                                      \
        return (Int)((unsigned)sum + (unsigned)(a.x * b.z + a.y * b.w));                                     \
    }                                                                                                        \
    __device__ inline Int cu2port_dp2a_hi(Int a, Int b, Int sum) {                                           \
        return cu2port_dp2a_lo(a, b >> 16, sum);                                                             \
    }

CU2PORT_HIP_DOT_PRODUCTS(int, short, signed char, short2, char4)
CU2PORT_HIP_DOT_PRODUCTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

// HIP's __fsqrt_rn is the hardware's approximation; its sqrtf rounds correctly.
__device__ inline float cu2port_fsqrt_rn(float x) {
    return sqrtf(x);
}

__device__ inline float cu2port_tanhf(float x) {
    return tanhf(x);
}

// CUDA never fuses these into a multiply-add, and compensated sums rely on that. HIP's are plain operators,
// which its compiler fuses whatever a pragma says; an empty asm statement hides where a value came from.
#if defined(__AMDGCN__)
#define CU2PORT_HIP_UNFUSED(name, T, operation)                                                              \
    __device__ inline T name(T a, T b) {                                                                     \
        __asm__("" : "+v"(a), "+v"(b));                                                                      \
        T result = a operation b;                                                                            \
        __asm__("" : "+v"(result));                                                                          \
        return result;                                                                                       \
    }
#else
#define CU2PORT_HIP_UNFUSED(name, T, operation)                                                              \
    __device__ inline T name(T a, T b) {                                                                     \
        volatile T x = a, y = b, result = x operation y;                                                     \
        return result;                                                                                       \
    }
#endif

CU2PORT_HIP_UNFUSED(cu2port_fadd_rn, float, +)
CU2PORT_HIP_UNFUSED(cu2port_fsub_rn, float, -)
CU2PORT_HIP_UNFUSED(cu2port_fmul_rn, float, *)
CU2PORT_HIP_UNFUSED(cu2port_dadd_rn, double, +)
CU2PORT_HIP_UNFUSED(cu2port_dsub_rn, double, -)
CU2PORT_HIP_UNFUSED(cu2port_dmul_rn, double, *)

#undef CU2PORT_HIP_LOAD
#undef CU2PORT_HIP_STORE
#undef CU2PORT_HIP_BLOCK_ATOMIC
#undef CU2PORT_HIP_EXTREMES
#undef CU2PORT_HIP_DOT_PRODUCTS
#undef CU2PORT_HIP_UNFUSED

} // extern "C++"
#endif
#endif
