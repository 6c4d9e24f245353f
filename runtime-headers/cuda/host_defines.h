/* CUDA's qualifiers: attributes when clang parses CUDA, nothing for the host compiler. */
#ifndef CU2PORT_HOST_DEFINES_H
#define CU2PORT_HOST_DEFINES_H

#ifdef __CUDA__
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
/* clang knows the `managed` attribute only in HIP. */
#define __managed__ __attribute__((device)) __attribute__((annotate("cu2port.managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__), annotate("cu2port.bounded")))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
/* Empty, because libstdc++ writes __attribute__((__noinline__)). */
#define __noinline__
#endif

#define __forceinline__ __inline__
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(count)
#define __device_builtin__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

#if defined(__CUDACC__) && !defined(__CUDACC_VER_MAJOR__)
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#endif

#ifdef __cplusplus
#define CU2PORT_DEFAULT(value) = value
#define CU2PORT_BEGIN_C extern "C" {
#define CU2PORT_END_C }
#else
#define CU2PORT_DEFAULT(value)
#define CU2PORT_BEGIN_C
#define CU2PORT_END_C
#endif

#endif
