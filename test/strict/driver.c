// A library to preload, which makes a CPU's OpenCL driver as strict about memory as a GPU's may be. Its
// device is a GPU with coarse-grained memory. A kernel crashes if it touches memory that is mapped for the
// host, or that it was neither given nor told of. A launch waits for every queue, and for its kernel. With
// STRICT_FINE_GRAIN the device has fine-grained buffers too, and with STRICT_INTEL it counts as Intel's do.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

#define REAL(function) ((__typeof__(&(function)))real(#function))

enum { MOST_REGIONS = 4096, MOST_QUEUES = 256, EUS_PER_SUB_SLICE_INTEL = 0x4254 };

typedef struct {
    char *base;
    size_t size;
    bool is_fine, is_mapped, is_given;
} Region;

// The runtime makes these calls under its lock, and sets all of a kernel's arguments before each launch.
static Region regions[MOST_REGIONS];
static size_t region_count;
static cl_command_queue queues[MOST_QUEUES];
static size_t queue_count;

int strict_unmaps; // for tests to read

typedef void Function(void);

static Function *real(const char *name) {
    Function *function = NULL;
    *(void **)&function = dlsym(RTLD_NEXT, name);
    return function;
}

static void require(bool is_kept, const char *rule) {
    if (is_kept)
        return;
    fprintf(stderr, "FAIL: strict driver: %s\n", rule);
    abort();
}

static Region *region_of(const void *address) {
    for (size_t i = 0; i < region_count; i++)
        if ((uintptr_t)address - (uintptr_t)regions[i].base < regions[i].size)
            return &regions[i];
    return NULL;
}

static cl_int answer(const void *value, size_t size, size_t room, void *to) {
    if (room < size)
        return CL_INVALID_VALUE;
    memcpy(to, value, size);
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *to,
                         size_t *needed) {
    static const char intel[] = "Intel(R) OpenCL Graphics";
    if (name == CL_PLATFORM_NAME && getenv("STRICT_INTEL"))
        return answer(intel, sizeof intel, room, to);
    return REAL(clGetPlatformInfo)(platform, name, room, to, needed);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *to, size_t *needed) {
    cl_bitfield sharing =
        CL_DEVICE_SVM_COARSE_GRAIN_BUFFER |
        (getenv("STRICT_FINE_GRAIN") ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS : 0);
    if (name == CL_DEVICE_TYPE)
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), room, to);
    if (name == CL_DEVICE_SVM_CAPABILITIES)
        return answer(&sharing, sizeof sharing, room, to);
    if (getenv("STRICT_INTEL") && (name == CL_DEVICE_MAX_COMPUTE_UNITS || name == EUS_PER_SUB_SLICE_INTEL))
        return answer(&(cl_uint){name == CL_DEVICE_MAX_COMPUTE_UNITS ? 24 : 8}, sizeof(cl_uint), room, to);
    return REAL(clGetDeviceInfo)(id, name, room, to, needed);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id id,
                                      cl_command_queue_properties properties, cl_int *status) {
    require(queue_count < MOST_QUEUES, "too many queues");
    queues[queue_count] = REAL(clCreateCommandQueue)(context, id, properties, status);
    clRetainCommandQueue(queues[queue_count]);
    return queues[queue_count++];
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    bool is_fine = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER;
    require(!is_fine || getenv("STRICT_FINE_GRAIN"), "the device has no fine-grained memory");
    require(!is_fine || flags & CL_MEM_SVM_ATOMICS, "the host would not see a running kernel's writes");
    require(region_count < MOST_REGIONS, "too many allocations");
    char *base = REAL(clSVMAlloc)(context, flags, size, alignment);
    if (base)
        regions[region_count++] = (Region){.base = base, .size = size, .is_fine = is_fine};
    return base;
}

static void forget(const void *base) {
    size_t index = 0;
    while (index < region_count && regions[index].base != base)
        index++;
    require(index < region_count && !regions[index].is_mapped, "only unmapped allocations can be freed");
    regions[index] = regions[--region_count];
}

void clSVMFree(cl_context context, void *base) {
    forget(base);
    REAL(clSVMFree)(context, base);
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void *bases[],
                        void(CL_CALLBACK *notify)(cl_command_queue, cl_uint, void *[], void *), void *data,
                        cl_uint wait_count, const cl_event *waits, cl_event *event) {
    for (cl_uint i = 0; i < count; i++)
        forget(bases[i]);
    return REAL(clEnqueueSVMFree)(queue, count, bases, notify, data, wait_count, waits, event);
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void *address, size_t size,
                       cl_uint wait_count, const cl_event *waits, cl_event *event) {
    require(region_of(address) && !region_of(address)->is_mapped, "memory is mapped twice");
    region_of(address)->is_mapped = true;
    return REAL(clEnqueueSVMMap)(queue, blocks, flags, address, size, wait_count, waits, event);
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void *address, cl_uint wait_count, const cl_event *waits,
                         cl_event *event) {
    require(region_of(address) && region_of(address)->is_mapped, "memory is unmapped twice");
    region_of(address)->is_mapped = false;
    strict_unmaps++;
    return REAL(clEnqueueSVMUnmap)(queue, address, wait_count, waits, event);
}

static bool give(const void *address) {
    Region *region = region_of(address);
    if (region)
        region->is_given = true;
    return region;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *address) {
    return !address || give(address) ? REAL(clSetKernelArgSVMPointer)(kernel, index, address)
                                     : CL_INVALID_ARG_VALUE;
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
    for (size_t i = 0; i < size / sizeof(void *); i++)
        require(give(((void *const *)value)[i]), "what is declared is not shared virtual memory");
    return REAL(clSetKernelExecInfo)(kernel, name, size, value);
}

// A region's ends are margins, so its whole pages are enough.
static void protect(const Region *region, int access) {
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t start = ((uintptr_t)region->base + page - 1) / page * page;
    mprotect((void *)start, ((uintptr_t)region->base + region->size) / page * page - start, access);
}

// A library's kernel is given buffers, and no pointer. With STRICT_THREADS, the host uses mapped memory
// meanwhile.
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint wait_count,
                              const cl_event *waits, cl_event *event) {
    bool has_pointers = false;
    for (size_t i = 0; i < region_count; i++) {
        require(!regions[i].is_given || !regions[i].is_mapped, "a kernel is given mapped memory");
        has_pointers |= regions[i].is_given;
    }
    for (size_t i = 0; i < queue_count; i++)
        clFinish(queues[i]);
    for (size_t i = 0; i < region_count; i++)
        if (regions[i].is_mapped ? !getenv("STRICT_THREADS")
                                 : has_pointers && !regions[i].is_given && !regions[i].is_fine)
            protect(&regions[i], PROT_NONE);
    cl_int status =
        REAL(clEnqueueNDRangeKernel)(queue, kernel, rank, offset, global, local, wait_count, waits, event);
    clFinish(queue);
    for (size_t i = 0; i < region_count; i++) {
        protect(&regions[i], PROT_READ | PROT_WRITE);
        regions[i].is_given = false;
    }
    return status;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
