// NVML's queries about the devices that HIP lists. What HIP cannot tell is "not supported".
#ifndef CU2PORT_HIP_NVML_H
#define CU2PORT_HIP_NVML_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#ifdef CU2PORT_HIP_ON_OPENCL
#include <nvml.h>
#elif HIP_VERSION_MAJOR < 6
#error "NVML needs HIP 6 or later"
#else
#define CU2PORT_NVML_DEFINED __attribute__((weak))
#define CU2PORT_NVML_PROPERTIES hipDeviceProp_t
#define CU2PORT_NVML_RUNTIME(name) hip##name
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/nvml_calls.h)
#include "borrow_end.h"
// clang-format on

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
    if (version)
        *version = CU2PORT_CUDA_VERSION;
    return version ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length) {
    char text[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
    int number;
    nvmlReturn_t result = version ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (result || hipDriverGetVersion(&number))
        return result ? result : NVML_ERROR_UNKNOWN;
    snprintf(text, sizeof text, "%d.%d.%d", number / 10000000, number / 100000 % 100, number % 100000);
    return cu2port_nvml_put_text(version, length, text);
}
#endif
#endif
#endif
