// NVML over a runtime API, CUDA's or HIP's, so the two always agree. A handle is the device's ordinal plus
// one. The includer defines
//     CU2PORT_NVML_DEFINED          what stands before a definition
//     CU2PORT_NVML_PROPERTIES       the type of a device's properties
//     CU2PORT_NVML_RUNTIME(name)    the runtime's function of that name
#ifndef CU2PORT_NVML_CALLS_H
#define CU2PORT_NVML_CALLS_H

#include "../nvml.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CU2PORT_NVML_DEFINED int cu2port_nvml_users;

static inline int cu2port_nvml_is_open(void) {
    return __atomic_load_n(&cu2port_nvml_users, __ATOMIC_RELAXED) > 0;
}

static inline unsigned cu2port_nvml_device_count(void) {
    int count = 0;
    return CU2PORT_NVML_RUNTIME(GetDeviceCount)(&count) ? 0 : (unsigned)count;
}

static inline unsigned cu2port_nvml_ordinal_of(nvmlDevice_t device) {
    return (unsigned)((uintptr_t)device - 1);
}

static inline nvmlReturn_t cu2port_nvml_admit(void) {
    return cu2port_nvml_is_open() ? NVML_SUCCESS : NVML_ERROR_UNINITIALIZED;
}

static inline nvmlReturn_t cu2port_nvml_describe(nvmlDevice_t device, CU2PORT_NVML_PROPERTIES *properties) {
    nvmlReturn_t result = (uintptr_t)device - 1 < cu2port_nvml_device_count() ? cu2port_nvml_admit()
                                                                              : NVML_ERROR_INVALID_ARGUMENT;
    return !result &&
                   CU2PORT_NVML_RUNTIME(GetDeviceProperties)(properties, (int)cu2port_nvml_ordinal_of(device))
               ? NVML_ERROR_UNKNOWN
               : result;
}

static inline nvmlReturn_t cu2port_nvml_put_text(char *out, unsigned length, const char *text) {
    if (strlen(text) >= length)
        return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(out, text, strlen(text) + 1);
    return NVML_SUCCESS;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlInit(void) {
    if (!cu2port_nvml_device_count())
        return NVML_ERROR_DRIVER_NOT_LOADED;
    __atomic_fetch_add(&cu2port_nvml_users, 1, __ATOMIC_RELAXED);
    return NVML_SUCCESS;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlShutdown(void) {
    if (!cu2port_nvml_is_open())
        return NVML_ERROR_UNINITIALIZED;
    __atomic_fetch_sub(&cu2port_nvml_users, 1, __ATOMIC_RELAXED);
    return NVML_SUCCESS;
}

CU2PORT_NVML_DEFINED const char *nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
#define CU2PORT_NVML_TEXT(name, number, text)                                                                \
    case name:                                                                                               \
        return text;
        CU2PORT_NVML_RESULTS(CU2PORT_NVML_TEXT)
#undef CU2PORT_NVML_TEXT
    }
    return nvmlErrorString(NVML_ERROR_UNKNOWN);
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    nvmlReturn_t result = count ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *count = cu2port_nvml_device_count();
    return result;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    nvmlReturn_t result =
        device && index < cu2port_nvml_device_count() ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *device = (nvmlDevice_t)((uintptr_t)index + 1);
    return result;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
    nvmlReturn_t result = id && device ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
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

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device) {
    nvmlReturn_t result = uuid && device ? cu2port_nvml_admit() : NVML_ERROR_INVALID_ARGUMENT;
    nvmlDevice_t candidate;
    char own[NVML_DEVICE_UUID_BUFFER_SIZE];
    for (unsigned i = 0; !result && !nvmlDeviceGetHandleByIndex(i, &candidate); i++)
        if (!nvmlDeviceGetUUID(candidate, own, sizeof own) && !strcmp(own, uuid))
            return nvmlDeviceGetHandleByIndex(i, device);
    return result ? result : NVML_ERROR_NOT_FOUND;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = index ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (!result)
        *index = cu2port_nvml_ordinal_of(device);
    return result;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned length) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = name ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    properties.name[NVML_DEVICE_NAME_BUFFER_SIZE - 1] = '\0'; // that size is promised to be enough
    return cu2port_nvml_put_text(name, length, properties.name);
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned length) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = uuid ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    char text[NVML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
    for (size_t i = 0; i < sizeof properties.uuid.bytes; i++) {
        int starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%02x", starts_group ? "-" : "",
                 (unsigned char)properties.uuid.bytes[i]);
    }
    return cu2port_nvml_put_text(uuid, length, text);
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = pci ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    memset(pci, 0, sizeof *pci);
    pci->domain = properties.pciDomainID, pci->bus = properties.pciBusID,
    pci->device = properties.pciDeviceID;
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
    memcpy(pci->busIdLegacy, pci->busId + 4, sizeof pci->busIdLegacy - 1);
    return NVML_SUCCESS;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major,
                                                                     int *minor) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result =
        major && minor ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (!result) {
        *major = properties.major;
        *minor = properties.minor;
    }
    return result;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = memory ? cu2port_nvml_describe(device, &properties) : NVML_ERROR_INVALID_ARGUMENT;
    if (result)
        return result;
    int current = 0;
    size_t unused, total;
    int failed = CU2PORT_NVML_RUNTIME(GetDevice)(&current) ||
                 CU2PORT_NVML_RUNTIME(SetDevice)((int)cu2port_nvml_ordinal_of(device)) ||
                 CU2PORT_NVML_RUNTIME(MemGetInfo)(&unused, &total);
    if (CU2PORT_NVML_RUNTIME(SetDevice)(current) || failed)
        return NVML_ERROR_UNKNOWN;
    memory->total = total, memory->free = unused, memory->used = total - unused;
    return NVML_SUCCESS;
}

CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                            unsigned *megahertz) {
    CU2PORT_NVML_PROPERTIES properties;
    nvmlReturn_t result = megahertz && type <= NVML_CLOCK_VIDEO ? cu2port_nvml_describe(device, &properties)
                                                                : NVML_ERROR_INVALID_ARGUMENT;
    if (result || type == NVML_CLOCK_VIDEO)
        return result ? result : NVML_ERROR_NOT_SUPPORTED;
    *megahertz = (type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
    return NVML_SUCCESS;
}

// The runtime tells only the highest rate.
CU2PORT_NVML_DEFINED nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                         unsigned *megahertz) {
    return nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define CU2PORT_NVML_DECLINE(name, ...)                                                                      \
    CU2PORT_NVML_DEFINED nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__) {                               \
        CU2PORT_NVML_PROPERTIES properties;                                                                  \
        nvmlReturn_t result = cu2port_nvml_describe(device, &properties);                                    \
        return result ? result : NVML_ERROR_NOT_SUPPORTED;                                                   \
    }
CU2PORT_NVML_UNSUPPORTED(
    CU2PORT_NVML_DECLINE) // NOLINT(misc-unused-parameters, readability-non-const-parameter)
#undef CU2PORT_NVML_DECLINE
#pragma GCC diagnostic pop

#endif
