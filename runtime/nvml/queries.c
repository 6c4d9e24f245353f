// NVML over the runtime API, so the two always agree. A handle is the device's ordinal plus one.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cu2port/devices.h"
#include "cuda_runtime_api.h"
#include "nvml.h"

static int users;

static int is_open(void) {
    return __atomic_load_n(&users, __ATOMIC_RELAXED) > 0;
}

static unsigned device_count(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? (unsigned)count : 0;
}

static unsigned ordinal_of(nvmlDevice_t device) {
    return (unsigned)((uintptr_t)device - 1);
}

static nvmlReturn_t admit(void) {
    return is_open() ? NVML_SUCCESS : NVML_ERROR_UNINITIALIZED;
}

static nvmlReturn_t describe(nvmlDevice_t device, struct cudaDeviceProp *properties) {
    nvmlReturn_t result = (uintptr_t)device - 1 < device_count() ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    return !result && cudaGetDeviceProperties(properties, (int)ordinal_of(device)) ? NVML_ERROR_UNKNOWN
                                                                                   : result;
}

static nvmlReturn_t put_text(char *out, unsigned length, const char *text) {
    if (strlen(text) >= length)
        return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(out, text, strlen(text) + 1);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlInit(void) {
    if (!device_count())
        return NVML_ERROR_DRIVER_NOT_LOADED;
    __atomic_fetch_add(&users, 1, __ATOMIC_RELAXED);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown(void) {
    if (!is_open())
        return NVML_ERROR_UNINITIALIZED;
    __atomic_fetch_sub(&users, 1, __ATOMIC_RELAXED);
    return NVML_SUCCESS;
}

const char *nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
#define TEXT(name, number, text)                                                                             \
    case name:                                                                                               \
        return text;
        CU2PORT_NVML_RESULTS(TEXT)
#undef TEXT
    }
    return nvmlErrorString(NVML_ERROR_UNKNOWN);
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
    return version && !cudaDriverGetVersion(version) ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length) {
    nvmlReturn_t result = version ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    cu2port_device_info devices[CU2PORT_MAX_DEVICES];
    int chosen[CU2PORT_MAX_DEVICES];
    if (!cu2port_choose_devices(devices, cu2port_list_devices(devices), getenv("CU2PORT_DEVICE"), chosen))
        return NVML_ERROR_UNKNOWN;
    return put_text(version, length, devices[chosen[0]].driver);
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    nvmlReturn_t result = count ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *count = device_count();
    return result;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    nvmlReturn_t result = device && index < device_count() ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *device = (nvmlDevice_t)((uintptr_t)index + 1);
    return result;
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
    nvmlReturn_t result = id && device ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    char *end;
    int has_domain = strchr(id, ':') != strrchr(id, ':');
    unsigned long domain = has_domain ? strtoul(id, NULL, 16) : 0;
    unsigned long bus = strtoul(has_domain ? strchr(id, ':') + 1 : id, &end, 16);
    if (*end != ':')
        return NVML_ERROR_INVALID_ARGUMENT;
    unsigned long slot = strtoul(end + 1, NULL, 16);
    nvmlDevice_t candidate;
    nvmlPciInfo_t pci;
    for (unsigned i = 0; !nvmlDeviceGetHandleByIndex(i, &candidate) && !nvmlDeviceGetPciInfo(candidate, &pci);
         i++)
        if (pci.domain == domain && pci.bus == bus && pci.device == slot)
            return nvmlDeviceGetHandleByIndex(i, device);
    return NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device) {
    nvmlReturn_t result = uuid && device ? admit() : NVML_ERROR_INVALID_ARGUMENT;
    nvmlDevice_t candidate;
    char own[NVML_DEVICE_UUID_BUFFER_SIZE];
    for (unsigned i = 0; !result && !nvmlDeviceGetHandleByIndex(i, &candidate); i++)
        if (!nvmlDeviceGetUUID(candidate, own, sizeof own) && !strcmp(own, uuid))
            return nvmlDeviceGetHandleByIndex(i, device);
    return result ? result : NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = index ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *index = ordinal_of(device);
    return result;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned length) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = name ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    properties.name[NVML_DEVICE_NAME_BUFFER_SIZE - 1] = '\0'; // that size is promised to be enough
    return put_text(name, length, properties.name);
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned length) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = uuid ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    char text[NVML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
    for (size_t i = 0; i < sizeof properties.uuid.bytes; i++) {
        int starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%02x", starts_group ? "-" : "",
                 (unsigned char)properties.uuid.bytes[i]);
    }
    return put_text(uuid, length, text);
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = pci ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    *pci = (nvmlPciInfo_t){
        .domain = properties.pciDomainID, .bus = properties.pciBusID, .device = properties.pciDeviceID};
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
    memcpy(pci->busIdLegacy, pci->busId + 4, sizeof pci->busIdLegacy - 1);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = major && minor ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (!result) {
        *major = properties.major;
        *minor = properties.minor;
    }
    return result;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result = memory ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    int current = 0;
    size_t unused, total;
    int failed =
        cudaGetDevice(&current) || cudaSetDevice((int)ordinal_of(device)) || cudaMemGetInfo(&unused, &total);
    if (cudaSetDevice(current) || failed)
        return NVML_ERROR_UNKNOWN;
    *memory = (nvmlMemory_t){total, unused, total - unused};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz) {
    struct cudaDeviceProp properties;
    nvmlReturn_t result =
        megahertz && type <= NVML_CLOCK_VIDEO ? describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result || type == NVML_CLOCK_VIDEO)
        return result ? result : NVML_ERROR_NOT_SUPPORTED;
    *megahertz = (type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
    return NVML_SUCCESS;
}

// OpenCL tells only the highest rate.
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz) {
    return nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define UNSUPPORTED(name, ...)                                                                               \
    nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__) {                                                    \
        struct cudaDeviceProp properties;                                                                    \
        nvmlReturn_t result = describe(device, &properties);                                                 \
        return result ? result : NVML_ERROR_NOT_SUPPORTED;                                                   \
    }
CU2PORT_NVML_UNSUPPORTED(UNSUPPORTED) // NOLINT(misc-unused-parameters, readability-non-const-parameter)
