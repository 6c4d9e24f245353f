// The part of OpenCL that the runtime needs for copies and launches. Every command is done at once.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "simulator.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)

enum {
    SUB_GROUP_SIZES_INTEL = 0x4108,
    MOST_ARGUMENTS = 32,
    LARGEST_ARGUMENT = 256,
    GUARD = 256,
    FILLER = 0xa5
};

struct _cl_program {
    char *source;
    void *library;
    unsigned sub_group_size;
};

typedef struct {
    _Alignas(16) char bytes[LARGEST_ARGUMENT];
    size_t local_size;
} Argument;

struct _cl_kernel {
    Entry *entry;
    unsigned sub_group_size;
    Argument arguments[MOST_ARGUMENTS];
};

static char only_one; // the platform, the device, the context, and every queue and event

void simulator_fail(const char *reason) {
    fprintf(stderr, "FAIL: simulator: %s\n", reason);
    abort();
}

static cl_int answer(const void *value, size_t size, size_t room, void *to, size_t *needed) {
    if (needed)
        *needed = size;
    if (to)
        memcpy(to, value, size < room ? size : room);
    return CL_SUCCESS;
}

static void *succeed(void *result, cl_int *status) {
    if (status)
        *status = CL_SUCCESS;
    return result;
}

static cl_int complete(cl_event *event) {
    if (event)
        *event = (cl_event)&only_one;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    *platforms = (cl_platform_id)&only_one;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *to,
                         size_t *needed) {
    return answer("simulator", sizeof "simulator", room, to, needed);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids,
                      cl_uint *count) {
    *ids = (cl_device_id)&only_one;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *to, size_t *needed) {
    static const size_t sizes[] = {32, 64};
    static const struct {
        cl_device_info name;
        const char *text;
        cl_ulong number;
    } facts[] = {
        {CL_DEVICE_NAME, "simulator", 0},
        {CL_DEVICE_VERSION, "OpenCL 2.0", 0},
        {CL_DEVICE_EXTENSIONS, "cl_intel_required_subgroup_size", 0},
        {CL_DEVICE_TYPE, NULL, CL_DEVICE_TYPE_CPU},
        {CL_DEVICE_SVM_CAPABILITIES, NULL, CL_DEVICE_SVM_FINE_GRAIN_BUFFER},
        {CL_DEVICE_SINGLE_FP_CONFIG, NULL, CL_FP_DENORM},
        {CL_DEVICE_MAX_COMPUTE_UNITS, NULL, 1},
        {CL_DEVICE_MAX_WORK_GROUP_SIZE, NULL, 1024},
        {CL_DEVICE_LOCAL_MEM_SIZE, NULL, 1 << 16},
        {CL_DEVICE_GLOBAL_MEM_SIZE, NULL, 1 << 30},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, NULL, 1 << 30},
    };
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        if (facts[i].name == name)
            return facts[i].text ? answer(facts[i].text, strlen(facts[i].text) + 1, room, to, needed)
                                 : answer(&facts[i].number, sizeof(cl_ulong), room, to, needed);
    return name == SUB_GROUP_SIZES_INTEL ? answer(sizes, sizeof sizes, room, to, needed) : CL_INVALID_VALUE;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
                           void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
                           cl_int *status) {
    return succeed(&only_one, status);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id id,
                                      cl_command_queue_properties properties, cl_int *status) {
    return succeed(&only_one, status);
}

#define DOES_NOTHING(name, Handle)                                                                           \
    cl_int name(Handle handle) {                                                                             \
        return CL_SUCCESS;                                                                                   \
    }
DOES_NOTHING(clFlush, cl_command_queue)
DOES_NOTHING(clFinish, cl_command_queue)
DOES_NOTHING(clRetainCommandQueue, cl_command_queue)
DOES_NOTHING(clReleaseCommandQueue, cl_command_queue)
DOES_NOTHING(clRetainEvent, cl_event)
DOES_NOTHING(clReleaseEvent, cl_event)
DOES_NOTHING(clReleaseProgram, cl_program)
DOES_NOTHING(clReleaseKernel, cl_kernel)
DOES_NOTHING(clReleaseMemObject, cl_mem)

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
    return CL_SUCCESS;
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t room, void *to, size_t *needed) {
    return answer(&(cl_int){CL_COMPLETE}, sizeof(cl_int), room, to, needed);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *events,
                                   cl_event *event) {
    return complete(event);
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    return aligned_alloc(GUARD, (size + GUARD - 1) / GUARD * GUARD);
}

void clSVMFree(cl_context context, void *memory) {
    free(memory);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void *to, const void *from, size_t size,
                          cl_uint count, const cl_event *events, cl_event *event) {
    memcpy(to, from, size);
    return complete(event);
}

// A buffer is the address of its bytes.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *bytes, cl_int *status) {
    return succeed(
        flags & CL_MEM_COPY_HOST_PTR ? memcpy(clSVMAlloc(context, 0, size, 0), bytes, size) : bytes, status);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void *to, cl_uint count, const cl_event *events, cl_event *event) {
    return clEnqueueSVMMemcpy(queue, blocks, to, (char *)buffer + offset, size, count, events, event);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
    cl_program program = calloc(1, sizeof *program);
    program->source = strdup(*texts);
    return succeed(program, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data) {
    program->library = compile_program(program->source, options);
    program->sub_group_size = strstr(options, "SUBGROUPS=64") ? 64 : 32;
    return CL_SUCCESS;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t room, void *to, size_t *needed) {
    return CL_INVALID_VALUE;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
    char symbol[LARGEST_ARGUMENT];
    snprintf(symbol, sizeof symbol, "call_%s", name);
    cl_kernel kernel = calloc(1, sizeof *kernel);
    kernel->entry = (Entry *)dlsym(program->library, symbol);
    kernel->sub_group_size = program->sub_group_size;
    return succeed(kernel, status);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info name,
                                size_t room, void *to, size_t *needed) {
    return answer(&(size_t){name == CL_KERNEL_WORK_GROUP_SIZE ? 1024 : 0}, sizeof(size_t), room, to, needed);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (index >= MOST_ARGUMENTS || (value && size > LARGEST_ARGUMENT))
        return CL_INVALID_ARG_SIZE;
    kernel->arguments[index].local_size = value ? 0 : size;
    return value ? answer(value, size, size, kernel->arguments[index].bytes, NULL) : CL_SUCCESS;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer) {
    return clSetKernelArg(kernel, index, sizeof pointer, (const void *)&pointer);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint count,
                              const cl_event *events, cl_event *event) {
    Range range = {.sub_group_size = kernel->sub_group_size};
    for (cl_uint axis = 0; axis < axes; axis++) {
        range.offset[axis] = offset ? offset[axis] : 0;
        range.global[axis] = global[axis];
        range.local[axis] = local[axis];
    }
    void *arguments[MOST_ARGUMENTS];
    unsigned char *memories[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        size_t size = kernel->arguments[i].local_size;
        if (size)
            memories[i] = memset(clSVMAlloc(NULL, 0, size + GUARD, 0), FILLER, size + GUARD);
        arguments[i] = size ? (void *)&memories[i] : kernel->arguments[i].bytes;
    }
    run_range(kernel->entry, arguments, &range);
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        for (size_t byte = 0; memories[i] && byte < GUARD; byte++)
            if (memories[i][kernel->arguments[i].local_size + byte] != FILLER)
                simulator_fail("a kernel wrote past its local memory");
        free(memories[i]);
    }
    return complete(event);
}
// NOLINTEND(misc-unused-parameters,readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
