// Starts the runtime on first use, and guards it.
#include "state.h"

#include <stdlib.h>
#include <string.h>

#include "driver.h"
#include "module.h"
#include "stream.h"

void cu2port_lock(void) {
    pthread_mutex_lock(&cu2port_runtime.lock);
}

void cu2port_unlock(void) {
    pthread_mutex_unlock(&cu2port_runtime.lock);
}

void cu2port_await_change(void) {
    pthread_cond_wait(&cu2port_runtime.changed, &cu2port_runtime.lock);
}

void cu2port_announce_change(void) {
    pthread_cond_broadcast(&cu2port_runtime.changed);
}

static void explain_no_device(const cu2port_device_info *found, int count, const char *request) {
    if (count == 0) {
        cu2port_warn("no OpenCL device was found; install a driver, such as PoCL for the CPU");
        return;
    }
    cu2port_warn("CU2PORT_DEVICE=%s does not name devices of one platform; the devices are:", request);
    for (int i = 0; i < count; i++)
        cu2port_warn("  %d: %s (%s, %s)", i, found[i].name, found[i].type, found[i].platform);
}

static cl_context create_context(const cu2port_device_info *found, const int *chosen, int count) {
    cl_device_id ids[CU2PORT_MAX_DEVICES];
    cl_uint distinct = 0;
    unsigned seen = 0;
    for (int i = 0; i < count; i++) {
        if (!(seen & 1U << chosen[i]))
            ids[distinct++] = found[chosen[i]].id;
        seen |= 1U << chosen[i];
    }
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)found[chosen[0]].platform_id, 0};
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(properties, distinct, ids, NULL, NULL, &status);
    if (!context)
        cu2port_warn("error: OpenCL could not open '%s' (status %d)", found[chosen[0]].name, status);
    return context;
}

DeviceSettings cu2port_default_settings(void) {
    return (DeviceSettings){.limits = {[cudaLimitStackSize] = 1024,
                                       [cudaLimitPrintfFifoSize] = 8 << 20,
                                       [cudaLimitMallocHeapSize] = 8 << 20,
                                       [cudaLimitDevRuntimeSyncDepth] = 2,
                                       [cudaLimitDevRuntimePendingLaunchCount] = 2048,
                                       [cudaLimitMaxL2FetchGranularity] = 64},
                            .shared_banks = cudaSharedMemBankSizeFourByte};
}

static void open_device(Device *device, int ordinal, const cu2port_device_info *info) {
    device->ordinal = ordinal;
    device->info = *info;
    device->settings = cu2port_default_settings();
    cl_int status = CL_SUCCESS;
    device->service_queue = clCreateCommandQueue(cu2port_runtime.context, info->id, 0, &status);
    cu2port_require(status, "create a queue");
    device->default_stream = cu2port_stream_new(device, cudaStreamDefault);
}

static cudaError_t open_devices(const cu2port_device_info *found, const int *chosen, int count) {
    Runtime *runtime = &cu2port_runtime;
    runtime->context = create_context(found, chosen, count);
    if (!runtime->context)
        return cudaErrorInitializationError;
    runtime->devices = cu2port_new(count * sizeof(Device));
    runtime->device_count = count;
    runtime->svm = CU2PORT_SVM_FINE;
    runtime->is_direct = runtime->has_svm_atomics = true;
    for (int i = 0; i < count; i++) {
        const cu2port_device_info *info = &found[chosen[i]];
        open_device(&runtime->devices[i], i, info);
        runtime->has_svm_atomics &= info->has_svm_atomics;
        if (info->svm < runtime->svm)
            runtime->svm = info->svm;
        if (info->svm != CU2PORT_SVM_FINE || strcmp(info->type, "cpu") != 0)
            runtime->is_direct = false;
    }
    return cudaSuccess;
}

static cudaError_t start(void) {
    if (cu2port_instance_conflicts())
        return cudaErrorSystemDriverMismatch;
    DriverStart before = cu2port_driver_starting();
    cu2port_device_info *found = cu2port_new(CU2PORT_MAX_DEVICES * sizeof *found);
    int chosen[CU2PORT_MAX_DEVICES];
    const char *request = getenv("CU2PORT_DEVICE");
    int found_count = cu2port_list_devices(found);
    int count = cu2port_choose_devices(found, found_count, request, chosen);
    if (count == 0)
        explain_no_device(found, found_count, request);
    cudaError_t error = count > 0 ? open_devices(found, chosen, count) : cudaErrorNoDevice;
    free(found);
    cu2port_driver_started(before);
    return error;
}

bool cu2port_enter(void) {
    Runtime *runtime = &cu2port_runtime;
    cu2port_lock();
    if (!runtime->has_tried_to_start) {
        runtime->has_tried_to_start = true;
        runtime->outage = start();
        cu2port_arrange_exit(); // after the handlers of the driver, so that it runs before them
    }
    if (!runtime->outage)
        cu2port_modules_index();
    return cu2port_obstacle() == cudaSuccess;
}

cudaError_t cu2port_obstacle(void) {
    return cu2port_runtime.outage ? cu2port_runtime.outage : cu2port_current_device()->fault;
}

cudaError_t cu2port_conclude(cudaError_t error) {
    cu2port_unlock();
    Thread *thread = this_thread();
    error = thread->raised ? thread->raised : error;
    thread->raised = cudaSuccess;
    return error;
}

Device *cu2port_current_device(void) {
    return cu2port_device_at(this_thread()->ordinal);
}

Device *cu2port_device_at(int ordinal) {
    return ordinal >= 0 && ordinal < cu2port_runtime.device_count ? &cu2port_runtime.devices[ordinal] : NULL;
}
