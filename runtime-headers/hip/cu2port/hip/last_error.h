// In CUDA an error stays until cudaGetLastError reads it. Before HIP 7 the next call wipes it, so there each
// call's and each launch's error is kept here.
#ifndef CU2PORT_HIP_LAST_ERROR_H
#define CU2PORT_HIP_LAST_ERROR_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#if HIP_VERSION_MAJOR < 7 && !defined(CU2PORT_HIP_ON_OPENCL)
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak, visibility("default"))) __thread hipError_t cu2port_last_error;
#ifdef __cplusplus
}
#endif

static inline hipError_t cu2port_kept(hipError_t result) {
    if (result != hipSuccess && result != hipErrorNotReady)
        cu2port_last_error = result;
    return result;
}

static inline hipError_t cu2port_PeekAtLastError(void) {
    (void)cu2port_kept(hipGetLastError()); // from code that does not include this
    return cu2port_last_error;
}

static inline hipError_t cu2port_GetLastError(void) {
    hipError_t error = cu2port_PeekAtLastError();
    cu2port_last_error = hipSuccess;
    return error;
}

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

struct cu2port_launch_watch {
    ~cu2port_launch_watch() {
        (void)cu2port_kept(hipPeekAtLastError());
    }
};

// clang starts a launch with the last function of this name, and the temporary ends after the launch.
inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, hipStream_t stream = 0,
                                             const cu2port_launch_watch & = cu2port_launch_watch()) {
    hipError_t (*hips)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
    return hips(grid, block, shared, stream);
}

} // extern "C++"
#endif

// rocThrust declares functions of these two names, which a macro with arguments would break.
#ifdef __cplusplus
#define CU2PORT_HIP_ALLOCATOR(name, usual)                                                                   \
    static inline hipError_t cu2port_##name(void **pointer, size_t size, unsigned flags = usual) {           \
        return cu2port_kept(hip##name(pointer, size, flags));                                                \
    }                                                                                                        \
    template <class T>                                                                                       \
    static inline hipError_t cu2port_##name(T **pointer, size_t size, unsigned flags = usual) {              \
        return cu2port_##name((void **)pointer, size, flags);                                                \
    }
extern "C++" {
CU2PORT_HIP_ALLOCATOR(MallocManaged, hipMemAttachGlobal)
CU2PORT_HIP_ALLOCATOR(HostMalloc, hipHostMallocDefault)
}
#undef CU2PORT_HIP_ALLOCATOR
#define hipMallocManaged cu2port_MallocManaged
#define hipHostMalloc cu2port_HostMalloc
#else
#define hipMallocManaged(...) cu2port_kept(hipMallocManaged(__VA_ARGS__))
#define hipHostMalloc(...) cu2port_kept(hipHostMalloc(__VA_ARGS__))
#endif

#define hipPeekAtLastError cu2port_PeekAtLastError
#define hipGetLastError cu2port_GetLastError
#include "last_error_calls.h"
#endif
#endif
#endif
