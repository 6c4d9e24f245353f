// CUDA's device code may ask for an error's name and text. HIP has these on the host only.
#ifndef CU2PORT_HIP_ERROR_TEXTS_H
#define CU2PORT_HIP_ERROR_TEXTS_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

// No call on the device gives an error, so these are the ones that a program makes up itself.
#define CU2PORT_HIP_ERRORS(X)                                                                                \
    X(hipSuccess, "no error")                                                                                \
    X(hipErrorInvalidValue, "invalid argument")                                                              \
    X(hipErrorOutOfMemory, "out of memory")                                                                  \
    X(hipErrorInvalidConfiguration, "invalid configuration argument")                                        \
    X(hipErrorNotSupported, "operation not supported")
#define CU2PORT_HIP_NAME_OF(name, text) error == name ? #name:
#define CU2PORT_HIP_TEXT_OF(name, text) error == name ? text:

__device__ inline const char *hipGetErrorName(hipError_t error) {
    return CU2PORT_HIP_ERRORS(CU2PORT_HIP_NAME_OF) "hipErrorUnknown";
}

__device__ inline const char *hipGetErrorString(hipError_t error) {
    return CU2PORT_HIP_ERRORS(CU2PORT_HIP_TEXT_OF) "unknown error";
}

#undef CU2PORT_HIP_ERRORS
#undef CU2PORT_HIP_NAME_OF
#undef CU2PORT_HIP_TEXT_OF

} // extern "C++"
#endif
#endif
