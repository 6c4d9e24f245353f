// What translated code tests in place of nvcc's macros, and what the other helper headers share.
// Every name here starts with cu2port or CU2PORT, so none can clash with a later HIP.
#ifndef CU2PORT_HIP_COMPAT_H
#define CU2PORT_HIP_COMPAT_H

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

// A file may include a helper for a branch that its build leaves out, and that build may have no HIP.
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)
#define CU2PORT_HAS_HIP 1
#elif defined(__has_include)
#if __has_include(<cu2port/abi.h>) // under `cu2port run`
#define CU2PORT_HAS_HIP 1
#endif
#endif

// The compute capability whose branches device code takes. -DCU2PORT_ARCH=600 picks others.
#ifndef CU2PORT_ARCH
#define CU2PORT_ARCH 800
#endif

// Like __CUDA_ARCH__, this is undefined on the host side.
#if defined(__HIP_DEVICE_COMPILE__) && __HIP_DEVICE_COMPILE__
#define CU2PORT_CUDA_ARCH CU2PORT_ARCH
#endif

// The toolkit whose branches the code takes.
#ifndef CU2PORT_CUDA_VERSION
#define CU2PORT_CUDA_VERSION 12000
#endif
#ifdef __HIPCC__
#define CU2PORT_CUDACC_VER_MAJOR (CU2PORT_CUDA_VERSION / 1000)
#define CU2PORT_CUDACC_VER_MINOR (CU2PORT_CUDA_VERSION % 1000 / 10)
#define CU2PORT_CUDACC_VER_BUILD 0
#endif

// A wavefront's lanes run in step, so it is enough that the compiler moves no access past this.
#define CU2PORT_LOCKSTEP                                                                                     \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(),                 \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"))

// With -fgpu-rdc, hipcc links a static device variable only if the host names it before any kernel does.
#define CU2PORT_HOST_USES(variable)                                                                          \
    __attribute__((unused)) static void cu2port_host_uses_##variable(void) {                                 \
        (void)&variable;                                                                                     \
    }

// The attribute makes a function a separate overload, which wins wherever the two would tie; and two of them
// win over one. CU2PORT_CORRECTED marks a helper that takes the place of HIP's function of the same name.
// CU2PORT_PREFERRED marks a program's own function that HIP or a helper also has, and CUDA does not.
#if defined(__clang__) && defined(__HIP__)
#define CU2PORT_CORRECTED __attribute__((enable_if(true, "")))
#define CU2PORT_PREFERRED CU2PORT_CORRECTED CU2PORT_CORRECTED
#else
#define CU2PORT_PREFERRED
#endif

#endif
