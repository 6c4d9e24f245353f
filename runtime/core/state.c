// Starts the runtime on first use, guards it, and lets the device finish when the program ends.
#define _GNU_SOURCE
#include "state.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "module.h"
#include "stream.h"

Runtime cu2port_runtime;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_tried_to_start;
static __thread int current_ordinal;
static __thread cudaError_t last_error;

// PoCL 7 may repeat a load after a barrier in place of keeping its value, even when the memory has changed
// meanwhile. This runs before main, while no other thread can be reading the environment.
__attribute__((constructor)) static void avoid_driver_faults(void) {
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
}

void cu2port_lock(void) {
    pthread_mutex_lock(&lock);
}

void cu2port_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void cu2port_require(cl_int status, const char *action) {
    if (status != CL_SUCCESS)
        cu2port_fail("OpenCL could not %s (status %d)", action, status);
}

static void finish_work(void) {
    cu2port_lock();
    for (int i = 0; i < cu2port_runtime.device_count; i++)
        cu2port_device_wait(&cu2port_runtime.devices[i]);
    cu2port_unlock();
}

#ifdef __GLIBC__
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
extern int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
extern void *__dso_handle;
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void finish_work_first(void *unused) {
    (void)unused;
    finish_work();
}

// PoCL compiles in the background, with LLVM objects whose destructors are registered later than our atexit
// handler and so run earlier. The main thread's thread-local destructors run before them all.
static void arrange_exit(void) {
    atexit(finish_work);
    if (gettid() == getpid())
        __cxa_thread_atexit_impl(finish_work_first, NULL, (void *)&__dso_handle);
}

// Sets the stack size of threads made from now on, and returns what it was.
static size_t exchange_stack_size(size_t size) {
    pthread_attr_t attributes;
    size_t previous = 0;
    if (size == 0 || pthread_getattr_default_np(&attributes) != 0)
        return 0;
    pthread_attr_getstacksize(&attributes, &previous);
    pthread_attr_setstacksize(&attributes, size);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    return previous;
}
#else
static void arrange_exit(void) {
    atexit(finish_work);
}

static size_t exchange_stack_size(size_t size) {
    (void)size;
    return 0;
}
#endif

// A CPU driver keeps a whole block's private data on one thread's stack, and CUDA allows 512 KiB a thread.
// Pages that are not touched cost nothing, unless the address space is limited.
static size_t worker_stack_size(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return (size_t)(is_limited ? 64 : 576) << 20;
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
    cu2port_require(status, "create a context");
    return context;
}

static void open_device(Device *device, int ordinal, const cu2port_device_info *info) {
    device->ordinal = ordinal;
    device->info = *info;
    device->limits[cudaLimitStackSize] = 1024;
    device->limits[cudaLimitPrintfFifoSize] = 8 << 20;
    device->limits[cudaLimitMallocHeapSize] = 8 << 20;
    device->limits[cudaLimitDevRuntimeSyncDepth] = 2;
    device->limits[cudaLimitDevRuntimePendingLaunchCount] = 2048;
    device->limits[cudaLimitMaxL2FetchGranularity] = 64;
    device->shared_banks = cudaSharedMemBankSizeFourByte;
    cl_int status = CL_SUCCESS;
    device->service_queue = clCreateCommandQueue(cu2port_runtime.context, info->id, 0, &status);
    cu2port_require(status, "create a queue");
    device->default_stream = cu2port_stream_new(device, cudaStreamDefault);
}

static void open_devices(const cu2port_device_info *found, const int *chosen, int count) {
    Runtime *runtime = &cu2port_runtime;
    runtime->context = create_context(found, chosen, count);
    runtime->devices = cu2port_new(count * sizeof(Device));
    runtime->device_count = count;
    runtime->svm = CU2PORT_SVM_FINE;
    runtime->is_direct = true;
    for (int i = 0; i < count; i++) {
        const cu2port_device_info *info = &found[chosen[i]];
        open_device(&runtime->devices[i], i, info);
        if (info->svm < runtime->svm)
            runtime->svm = info->svm;
        if (info->svm != CU2PORT_SVM_FINE || strcmp(info->type, "cpu") != 0)
            runtime->is_direct = false;
    }
}

static void start(void) {
    size_t stack_size = exchange_stack_size(worker_stack_size());
    cu2port_device_info *found = cu2port_new(CU2PORT_MAX_DEVICES * sizeof *found);
    int chosen[CU2PORT_MAX_DEVICES];
    const char *request = getenv("CU2PORT_DEVICE");
    int found_count = cu2port_list_devices(found);
    int count = cu2port_choose_devices(found, found_count, request, chosen);
    if (count > 0) {
        open_devices(found, chosen, count);
        arrange_exit();
    } else {
        explain_no_device(found, found_count, request);
    }
    free(found);
    exchange_stack_size(stack_size);
}

bool cu2port_enter(void) {
    cu2port_lock();
    if (!has_tried_to_start) {
        has_tried_to_start = true;
        start();
    }
    if (cu2port_runtime.context)
        cu2port_modules_index();
    return cu2port_obstacle() == cudaSuccess;
}

cudaError_t cu2port_obstacle(void) {
    return cu2port_runtime.context ? cu2port_current_device()->fault : cudaErrorNoDevice;
}

cudaError_t cu2port_record(cudaError_t error) {
    if (error != cudaSuccess && error != cudaErrorNotReady)
        last_error = error;
    return error;
}

cudaError_t cu2port_leave(cudaError_t error) {
    cu2port_unlock();
    return cu2port_record(error);
}

Device *cu2port_current_device(void) {
    return &cu2port_runtime.devices[current_ordinal];
}

Device *cu2port_device_at(int ordinal) {
    return ordinal >= 0 && ordinal < cu2port_runtime.device_count ? &cu2port_runtime.devices[ordinal] : NULL;
}

void cu2port_make_current(const Device *device) {
    current_ordinal = device->ordinal;
}

cudaError_t cudaPeekAtLastError(void) {
    cu2port_lock();
    cudaError_t fault = cu2port_runtime.context ? cu2port_current_device()->fault : cudaSuccess;
    cu2port_unlock();
    return fault ? fault : last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
