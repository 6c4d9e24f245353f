// modes: opencl wave64 wave32
// NVML finds each device by its names, and says "not supported" for what the runtime cannot tell.
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <nvml.h>

#define EXPECT(condition)                                                                                    \
    if (!(condition))                                                                                        \
    return printf("FAIL at line %d\n", __LINE__), 1

int main() {
    unsigned count, number;
    int devices, major, minor, version;
    EXPECT(nvmlDeviceGetCount(&count) == NVML_ERROR_UNINITIALIZED);
    EXPECT(!nvmlInit() && !nvmlInit_v2() && !nvmlShutdown());
    EXPECT(!nvmlDeviceGetCount(&count) && !cudaGetDeviceCount(&devices) && count == (unsigned)devices);
    EXPECT(!nvmlSystemGetCudaDriverVersion(&version) && version == CUDART_VERSION);

    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    nvmlDevice_t device, found;
    char text[NVML_DEVICE_UUID_BUFFER_SIZE];
    EXPECT(!nvmlSystemGetDriverVersion(text, sizeof text) && *text);
    EXPECT(nvmlDeviceGetHandleByIndex(count, &device) == NVML_ERROR_INVALID_ARGUMENT);
    EXPECT(!nvmlDeviceGetHandleByIndex(0, &device) && !nvmlDeviceGetIndex(device, &number) && number == 0);
    EXPECT(!nvmlDeviceGetName(device, text, NVML_DEVICE_NAME_BUFFER_SIZE) && *text && strstr(properties.name, text));
    EXPECT(nvmlDeviceGetName(device, text, 1) == NVML_ERROR_INSUFFICIENT_SIZE);
    EXPECT(nvmlDeviceGetName(nullptr, text, sizeof text) == NVML_ERROR_INVALID_ARGUMENT);
    EXPECT(!nvmlDeviceGetUUID(device, text, sizeof text) && strlen(text) == 40);
    EXPECT(!nvmlDeviceGetHandleByUUID(text, &found) && found == device);

    nvmlPciInfo_t pci;
    cudaDeviceGetPCIBusId(text, sizeof text, 0);
    EXPECT(!nvmlDeviceGetPciInfo(device, &pci) && !strcmp(pci.busIdLegacy, text));
    for (const char *id : {pci.busId, text, text + 5})
        EXPECT(!nvmlDeviceGetHandleByPciBusId(id, &found) && found == device);
    EXPECT(nvmlDeviceGetHandleByPciBusId("0000:fe:00.0", &found) == NVML_ERROR_NOT_FOUND);
    EXPECT(nvmlDeviceGetHandleByPciBusId("none", &found) == NVML_ERROR_INVALID_ARGUMENT);

    EXPECT(!nvmlDeviceGetCudaComputeCapability(device, &major, &minor));
    EXPECT(major == properties.major && minor == properties.minor);
    EXPECT(!nvmlDeviceGetClockInfo(device, NVML_CLOCK_SM, &number) && number * 1000 == properties.clockRate);
    EXPECT(!nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_MEM, &number) && number * 1000 == properties.memoryClockRate);
    nvmlMemory_t memory;
    void *block;
    cudaMalloc(&block, 1 << 20);
    EXPECT(!nvmlDeviceGetMemoryInfo(device, &memory) && memory.total == properties.totalGlobalMem);
    EXPECT(memory.used >= 1 << 20 && memory.used + memory.free == memory.total);

    EXPECT(nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &number) == NVML_ERROR_NOT_SUPPORTED);
    EXPECT(!strcmp(nvmlErrorString(nvmlDeviceGetPowerUsage(device, &number)), "Not Supported"));
    EXPECT(!nvmlShutdown() && nvmlShutdown() == NVML_ERROR_UNINITIALIZED);
    EXPECT(cudaGetLastError() == cudaSuccess);
    puts("PASS");
}
