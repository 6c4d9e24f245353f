// NVML on OpenCL.
#include "cu2port/devices.h"
#include "cuda_runtime_api.h"

#define CU2PORT_NVML_DEFINED
#define CU2PORT_NVML_PROPERTIES struct cudaDeviceProp
#define CU2PORT_NVML_RUNTIME(name) cuda##name
#include "cu2port/nvml_calls.h"

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
    return version && !cudaDriverGetVersion(version) ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length) {
    nvmlReturn_t result = version ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    cu2port_device_info devices[CU2PORT_MAX_DEVICES];
    int chosen[CU2PORT_MAX_DEVICES];
    if (!cu2port_choose_devices(devices, cu2port_list_devices(devices), getenv("CU2PORT_DEVICE"), chosen))
        return NVML_ERROR_UNKNOWN;
    return cu2port_nvml_put_text(version, length, devices[chosen[0]].driver);
}
