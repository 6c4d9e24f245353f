// Lists the machine's OpenCL devices and picks those that a program sees.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cu2port/devices.h"
#include "opencl.h"

enum { MAX_PLATFORMS = 16 };

enum { EUS_PER_SUB_SLICE_INTEL = 0x4254, MOST_EUS_PER_SUB_SLICE = 16 };

// The caller frees the result, which is NULL if the device does not answer.
static char *query_text(cl_device_id id, cl_device_info name) {
    size_t size = 0;
    if (clGetDeviceInfo(id, name, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *text = calloc(size + 1, 1);
    if (text)
        clGetDeviceInfo(id, name, size, text, NULL);
    return text;
}

static void copy_text(char *to, size_t size, cl_device_id id, cl_device_info name) {
    char *text = query_text(id, name);
    snprintf(to, size, "%s", text ? text : "");
    free(text);
}

static cl_ulong query_ulong(cl_device_id id, cl_device_info name) {
    cl_ulong value = 0;
    clGetDeviceInfo(id, name, sizeof value, &value, NULL);
    return value;
}

static cu2port_svm_level query_svm(cl_device_id id) {
    cl_ulong capabilities = query_ulong(id, CL_DEVICE_SVM_CAPABILITIES);
    if (capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)
        return CU2PORT_SVM_FINE;
    return capabilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? CU2PORT_SVM_COARSE : CU2PORT_SVM_NONE;
}

// CU2PORT_DISABLE hides features, to show how a program fares on a lesser device.
static void hide_features(cu2port_device_info *info) {
    const char *hidden = getenv("CU2PORT_DISABLE");
    if (!hidden)
        return;
    if (strstr(hidden, "fine-grain") && info->svm == CU2PORT_SVM_FINE)
        info->svm = CU2PORT_SVM_COARSE;
    if (strstr(hidden, "svm"))
        info->svm = CU2PORT_SVM_NONE;
    if (strstr(hidden, "doubles"))
        info->has_doubles = 0;
    if (strstr(hidden, "atomics64"))
        info->has_atomics_64 = 0;
}

static const char *query_type(cl_device_id id) {
    cl_ulong type = query_ulong(id, CL_DEVICE_TYPE);
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    return type & CL_DEVICE_TYPE_CPU ? "cpu" : "other";
}

// Intel's driver counts a GPU's execution units. A block takes its barrier and local memory from a sub-slice
// of them, which may have room for just one.
static unsigned query_compute_units(const cu2port_device_info *info) {
    cl_uint units = 0;
    cl_uint each = 0;
    clGetDeviceInfo(info->id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    if (strcmp(info->type, "gpu") != 0 || !strstr(info->platform, "Intel"))
        return units;
    clGetDeviceInfo(info->id, EUS_PER_SUB_SLICE_INTEL, sizeof each, &each, NULL);
    units /= each ? each : MOST_EUS_PER_SUB_SLICE;
    return units ? units : 1;
}

static void describe(cu2port_device_info *info, cl_platform_id platform, cl_device_id id) {
    memset(info, 0, sizeof *info);
    info->id = id;
    info->platform_id = platform;
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform - 1, info->platform, NULL);
    copy_text(info->name, sizeof info->name, id, CL_DEVICE_NAME);
    copy_text(info->version, sizeof info->version, id, CL_DEVICE_VERSION);
    copy_text(info->driver, sizeof info->driver, id, CL_DRIVER_VERSION);
    info->type = query_type(id);
    info->svm =
        strncmp(info->version, "OpenCL 1.", strlen("OpenCL 1.")) == 0 ? CU2PORT_SVM_NONE : query_svm(id);
    info->has_svm_atomics =
        info->svm == CU2PORT_SVM_FINE && query_ulong(id, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_ATOMICS;

    char *extensions = query_text(id, CL_DEVICE_EXTENSIONS);
    info->has_doubles = extensions && strstr(extensions, "cl_khr_fp64");
    info->has_atomics_64 = extensions && strstr(extensions, "cl_khr_int64_base_atomics");
    free(extensions);
    cl_ulong floats = query_ulong(id, CL_DEVICE_SINGLE_FP_CONFIG);
    info->has_denormals = (floats & CL_FP_DENORM) != 0;
    info->has_exact_division = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;

    info->compute_units = query_compute_units(info);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), &info->max_block_size, NULL);
    info->local_memory_size = query_ulong(id, CL_DEVICE_LOCAL_MEM_SIZE);
    info->global_memory_size = query_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->max_allocation_size = query_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    hide_features(info);
}

int cu2port_list_devices(cu2port_device_info devices[CU2PORT_MAX_DEVICES]) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    int count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[CU2PORT_MAX_DEVICES];
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, CU2PORT_MAX_DEVICES, ids, &found) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < found && count < CU2PORT_MAX_DEVICES; d++)
            describe(&devices[count++], platforms[p], ids[d]);
    }
    return count;
}

// A word is an index, a type, or a part of a device's or a platform's name.
static int match(const cu2port_device_info *devices, int count, const char *word) {
    char *end = NULL;
    long index = strtol(word, &end, 10);
    if (*end == '\0')
        return end != word && index >= 0 && index < count ? (int)index : -1;
    for (int i = 0; i < count; i++)
        if (strcasecmp(devices[i].type, word) == 0)
            return i;
    for (int i = 0; i < count; i++)
        if (strcasestr(devices[i].name, word) || strcasestr(devices[i].platform, word))
            return i;
    return -1;
}

// The first GPU, or else the first device, with the others of its type on its platform.
static int choose_by_default(const cu2port_device_info *devices, int count, int *chosen) {
    int first = 0;
    while (first < count && strcmp(devices[first].type, "gpu") != 0)
        first++;
    if (first == count)
        first = 0;
    int taken = 0;
    for (int i = first; i < count; i++)
        if (devices[i].platform_id == devices[first].platform_id &&
            strcmp(devices[i].type, devices[first].type) == 0)
            chosen[taken++] = i;
    return taken;
}

int cu2port_choose_devices(const cu2port_device_info *devices, int count, const char *request,
                           int chosen[CU2PORT_MAX_DEVICES]) {
    if (!request || !*request)
        return choose_by_default(devices, count, chosen);
    int taken = 0;
    while (*request && taken < CU2PORT_MAX_DEVICES) {
        char word[sizeof devices->name];
        size_t length = strcspn(request, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, request);
        int index = match(devices, count, word);
        if (index < 0 || (taken > 0 && devices[index].platform_id != devices[chosen[0]].platform_id))
            return 0;
        chosen[taken++] = index;
        request += length + (request[length] == ',');
    }
    return taken;
}
