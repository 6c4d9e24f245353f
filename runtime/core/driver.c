// The driver as a library in this process: its threads' stacks, its destructors, and what its builds read.
#define _GNU_SOURCE
#include "driver.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cache.h"
#include "imports.h"

// Mesa 22 waits only for the commands that have not been flushed.
cl_int cu2port_finish(cl_command_queue queue) {
    if (strcmp(cu2port_runtime.devices[0].info.platform, "rusticl") == 0)
        clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL);
    return clFinish(queue);
}

bool cu2port_is_pocl(const Device *device) {
    return strstr(device->info.platform, "Portable Computing Language");
}

bool cu2port_crashes_on_asm(const Device *device) {
    char version[64] = "";
    if (cu2port_is_pocl(device))
        clGetDeviceInfo(device->info.id, CL_DRIVER_VERSION, sizeof version, version, NULL);
    return version[0] >= '4' && version[0] <= '6' && version[1] == '.';
}

// PoCL 7 may repeat a load after a barrier in place of keeping its value, even when the memory has changed
// meanwhile. This runs before main, while no other thread can be reading the environment, and before the
// constructors that may start the driver.
__attribute__((constructor(101))) static void avoid_driver_faults(void) {
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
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

// A CPU driver keeps a whole block's private data on one thread's stack, and CUDA allows 512 KiB a thread.
// Pages that are not touched cost nothing, unless the address space is limited.
static size_t worker_stack_size(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return (size_t)(is_limited ? 64 : 576) << 20;
}

static int count_object(struct dl_phdr_info *object, size_t size, void *count) {
    (void)object;
    (void)size;
    ++*(size_t *)count;
    return 0;
}

DriverStart cu2port_driver_starting(void) {
    DriverStart start = {.stack_size = exchange_stack_size(worker_stack_size())};
    dl_iterate_phdr(count_object, &start.object_count);
    return start;
}

static int ignore_destructor(void (*destructor)(void *), void *object, void *library) {
    (void)destructor;
    (void)object;
    (void)library;
    return 0;
}

// A driver's LLVM makes static objects as it compiles, so exit would destroy them before the program's own
// and before our handler: under a compile in the background, or one that a destructor's launch starts. They
// only hold memory, so they are left to the end of the process.
static int keep_compiler_alive(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size;
    (void)unused;
    static const char *const compilers[] = {"libLLVM", "libclang-cpp", "libpocl"};
    for (size_t i = 0; i < COUNT_OF(compilers); i++)
        if (strncmp(basename(object->dlpi_name), compilers[i], strlen(compilers[i])) == 0)
            cu2port_import_redirect(object, "__cxa_atexit", (void (*)(void))ignore_destructor);
    return 0;
}

// A driver's version does not change with every build of it, or of its compiler.
static int digest_file(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    size_t *older_objects = data;
    struct stat status;
    if (*older_objects > 0) {
        --*older_objects;
    } else if (stat(object->dlpi_name, &status) == 0) {
        const int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
        cu2port_runtime.driver_digest += cu2port_hash(facts, sizeof facts);
    }
    return 0;
}

void cu2port_driver_started(DriverStart start) {
    exchange_stack_size(start.stack_size);
    dl_iterate_phdr(keep_compiler_alive, NULL);
    cu2port_runtime.driver_digest = cu2port_environment_digest();
    dl_iterate_phdr(digest_file, &start.object_count);
}
