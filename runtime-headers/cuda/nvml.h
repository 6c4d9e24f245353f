/* NVML's queries about the devices that the runtime API lists. What OpenCL cannot tell is "not supported". */
#ifndef __nvml_nvml_h__ /* programs test for this name */
#define __nvml_nvml_h__

#define NVML_API_VERSION 12
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_DEVICE_SERIAL_BUFFER_SIZE 30
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE 16
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

/* Name, number, text. */
#define CU2PORT_NVML_RESULTS(X)                                                                              \
    X(NVML_SUCCESS, 0, "Success")                                                                            \
    X(NVML_ERROR_UNINITIALIZED, 1, "Uninitialized")                                                          \
    X(NVML_ERROR_INVALID_ARGUMENT, 2, "Invalid Argument")                                                    \
    X(NVML_ERROR_NOT_SUPPORTED, 3, "Not Supported")                                                          \
    X(NVML_ERROR_NO_PERMISSION, 4, "Insufficient Permissions")                                               \
    X(NVML_ERROR_ALREADY_INITIALIZED, 5, "Already Initialized")                                              \
    X(NVML_ERROR_NOT_FOUND, 6, "Not Found")                                                                  \
    X(NVML_ERROR_INSUFFICIENT_SIZE, 7, "Insufficient Size")                                                  \
    X(NVML_ERROR_INSUFFICIENT_POWER, 8, "Insufficient External Power")                                       \
    X(NVML_ERROR_DRIVER_NOT_LOADED, 9, "Driver Not Loaded")                                                  \
    X(NVML_ERROR_TIMEOUT, 10, "Timeout")                                                                     \
    X(NVML_ERROR_IRQ_ISSUE, 11, "Interrupt Request Issue")                                                   \
    X(NVML_ERROR_LIBRARY_NOT_FOUND, 12, "NVML Shared Library Not Found")                                     \
    X(NVML_ERROR_FUNCTION_NOT_FOUND, 13, "Function Not Found")                                               \
    X(NVML_ERROR_CORRUPTED_INFOROM, 14, "Corrupted infoROM")                                                 \
    X(NVML_ERROR_GPU_IS_LOST, 15, "GPU is lost")                                                             \
    X(NVML_ERROR_UNKNOWN, 999, "Unknown Error")

typedef enum nvmlReturn_enum {
#define CU2PORT_NVML_RESULT(name, number, text) name = (number),
    CU2PORT_NVML_RESULTS(CU2PORT_NVML_RESULT)
#undef CU2PORT_NVML_RESULT
} nvmlReturn_t;

typedef struct nvmlDevice_st *nvmlDevice_t;

typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM, NVML_CLOCK_VIDEO } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_FEATURE_DISABLED, NVML_FEATURE_ENABLED } nvmlEnableState_t;

typedef struct {
    unsigned long long total, free, used;
} nvmlMemory_t;

typedef struct {
    unsigned gpu, memory;
} nvmlUtilization_t;

typedef struct {
    char busIdLegacy[NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE];
    unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
    char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;

/* Name, and the parameters after the device. */
#define CU2PORT_NVML_UNSUPPORTED(X)                                                                          \
    X(nvmlDeviceGetTemperature, nvmlTemperatureSensors_t sensor, unsigned *degrees)                          \
    X(nvmlDeviceGetFanSpeed, unsigned *percent)                                                              \
    X(nvmlDeviceGetPowerUsage, unsigned *milliwatts)                                                         \
    X(nvmlDeviceGetPowerManagementLimit, unsigned *milliwatts)                                               \
    X(nvmlDeviceGetEnforcedPowerLimit, unsigned *milliwatts)                                                 \
    X(nvmlDeviceGetTotalEnergyConsumption, unsigned long long *millijoules)                                  \
    X(nvmlDeviceGetUtilizationRates, nvmlUtilization_t *rates)                                               \
    X(nvmlDeviceGetCurrentClocksThrottleReasons, unsigned long long *reasons)                                \
    X(nvmlDeviceGetApplicationsClock, nvmlClockType_t type, unsigned *megahertz)                             \
    X(nvmlDeviceGetEccMode, nvmlEnableState_t *current, nvmlEnableState_t *pending)                          \
    X(nvmlDeviceGetPersistenceMode, nvmlEnableState_t *mode)                                                 \
    X(nvmlDeviceGetCurrPcieLinkGeneration, unsigned *generation)                                             \
    X(nvmlDeviceGetCurrPcieLinkWidth, unsigned *width)                                                       \
    X(nvmlDeviceGetSerial, char *serial, unsigned length)

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo

#ifdef __cplusplus
extern "C" {
#endif

nvmlReturn_t nvmlInit(void);
nvmlReturn_t nvmlShutdown(void);
const char *nvmlErrorString(nvmlReturn_t result);
nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version);
nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length);
nvmlReturn_t nvmlDeviceGetCount(unsigned *count);
nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index);
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned length);
nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned length);
nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci);
nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor);
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory);
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz);
nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz);
#define CU2PORT_NVML_DECLARE(name, ...) nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__);
CU2PORT_NVML_UNSUPPORTED(CU2PORT_NVML_DECLARE)
#undef CU2PORT_NVML_DECLARE

#ifdef __cplusplus
}
#endif

#endif
