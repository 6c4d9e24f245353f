// CUresult as a type of its own, for programs that overload a function for it and for cudaError_t.
#ifndef CU2PORT_HIP_RESULT_H
#define CU2PORT_HIP_RESULT_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
struct cu2port_result {
    hipError_t error;

    cu2port_result() = default;
    constexpr cu2port_result(hipError_t value) : error(value) {}
    explicit constexpr cu2port_result(int value) : error((hipError_t)value) {}
    constexpr operator hipError_t() const {
        return error;
    }
};
#else
typedef hipError_t cu2port_result;
#endif
#endif
#endif
