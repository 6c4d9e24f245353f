// Runs library calls as operations of a stream, and builds their kernels once for each device and type.
#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"
#include "memory.h"
#include "module.h"

enum { GROUP_SIZE = 64, MAX_HEAD_SIZE = 1024, WINDOW_ALIGNMENT = 4096 };

static const char prelude[] =
#include "job.cl"
    ;

typedef struct {
    JobFunction *function;
    cudaDataType type;
    Scalar data[]; // the caller's bytes, aligned
} Request;

typedef struct {
    const Source *source;
    const char *name;
    const Device *device;
    cudaDataType type;
    cl_program program;
    cl_kernel handle;
} LibraryKernel;

static List kernels; // of this copy of the runtime, as the sources are

void cu2port_job_fail(Job *job, cudaError_t error) {
    if (!job->error)
        job->error = error;
}

static void check(Job *job, cl_int status) {
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
        status == CL_INVALID_BUFFER_SIZE)
        cu2port_job_fail(job, cudaErrorMemoryAllocation);
    else if (!cu2port_require(status, "run a library call"))
        cu2port_job_fail(job, cudaErrorUnknown);
}

static cudaError_t run_request(Stream *stream, const void *data) {
    const Request *request = data;
    const cu2port_device_info *info = &stream->device->info;
    if (cu2port_type_of_part(request->type) == CUDA_R_64F && !info->has_doubles)
        return cu2port_fault(
            stream->device, cudaErrorNoKernelImageForDevice,
            "a library call needs double precision (cl_khr_fp64). The device '%s' lacks that; "
            "CU2PORT_DEVICE selects another",
            info->name);
    Job job = {.stream = stream, .type = request->type, .loans.stream = stream};
    request->function(&job, request->data);
    cu2port_stream_flush(stream);
    cu2port_take_back(&job.loans);
    for (size_t i = 0; i < job.scratch.count; i++)
        clReleaseMemObject(job.scratch.items[i]); // OpenCL keeps it until its commands have run
    cu2port_list_clear(&job.scratch);
    return job.error;
}

cudaError_t cu2port_job_submit(cudaStream_t stream, cudaDataType type, JobFunction *function,
                               const void *data, size_t size) {
    Request *request = cu2port_new(sizeof *request + size);
    request->function = function;
    request->type = type;
    memcpy(request->data, data, size);
    Operation operation = {cudaGraphNodeTypeKernel, run_request, request, sizeof *request + size};
    cudaError_t error = cu2port_enter() ? cu2port_submit(stream, operation) : cu2port_obstacle();
    free(request);
    return cu2port_conclude(error);
}

bool cu2port_job_can_start(void) {
    bool can_start = cu2port_enter();
    cu2port_conclude(cudaSuccess);
    return can_start;
}

static View new_buffer(Job *job, cl_mem_flags flags, size_t size, void *memory) {
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(cu2port_runtime.context, CL_MEM_READ_WRITE | flags, size, memory, &status);
    check(job, status);
    if (buffer)
        cu2port_list_append(&job->scratch, buffer);
    return (View){buffer, 0};
}

// As much of the slab as one buffer may hold. A CPU's driver uses whole pages in place.
static View window(Job *job, const Slab *slab, const char *address) {
    size_t offset = (uintptr_t)address % WINDOW_ALIGNMENT;
    char *start = (char *)address - offset;
    size_t size =
        smaller((size_t)(slab->base + slab->size - start), job->stream->device->info.max_allocation_size);
    return (View){new_buffer(job, CL_MEM_USE_HOST_PTR, size - size % WINDOW_ALIGNMENT, start).buffer, offset};
}

View cu2port_job_view(Job *job, const void *address) {
    if (!cu2port_allocation_containing(address))
        cu2port_job_fail(job, cudaErrorInvalidValue);
    if (job->error)
        return (View){0};
    const char *lent = cu2port_lend(&job->loans, address);
    cu2port_job_fail(job, job->stream->device->fault);
    if (job->error)
        return (View){0};
    Slab *slab = cu2port_allocation_containing(lent)->slab;
    return slab->is_plain ? window(job, slab, lent)
                          : (View){cu2port_slab_buffer(slab), (cl_ulong)(lent - slab->base)};
}

View cu2port_job_view_or_null(Job *job, const void *address) {
    return address ? cu2port_job_view(job, address) : (View){0};
}

View cu2port_job_scratch(Job *job, size_t size) {
    return job->error ? (View){0} : new_buffer(job, 0, larger(size, 1), NULL);
}

// While memory is lent, other threads must not start work on it, so the lock is kept.
static void wait_for_stream(Job *job) {
    cu2port_stream_flush(job->stream);
    if (job->loans.allocations.count > 0)
        check(job, cu2port_finish(job->stream->queue));
    else
        cu2port_job_fail(job, cu2port_stream_wait(job->stream));
}

void cu2port_job_read(Job *job, void *to, View from, size_t size) {
    if (job->error)
        return;
    check(job, clEnqueueReadBuffer(job->stream->queue, from.buffer, CL_FALSE, from.offset, size, to, 0, NULL,
                                   NULL));
    wait_for_stream(job);
}

void cu2port_job_write(Job *job, View to, const void *from, size_t size) {
    if (job->error)
        return;
    check(job, clEnqueueWriteBuffer(job->stream->queue, to.buffer, CL_FALSE, to.offset, size, from, 0, NULL,
                                    NULL));
    wait_for_stream(job);
}

Factor cu2port_factor(const void *pointer, cudaDataType type, bool is_on_device) {
    if (is_on_device || !pointer)
        return (Factor){.on_device = pointer, .type = type, .is_missing = !pointer};
    return (Factor){.value = cu2port_scalar_read(pointer, type), .type = type};
}

Scalar cu2port_job_factor(Job *job, Factor factor) {
    if (!factor.on_device)
        return factor.value;
    Scalar bytes = {0};
    cu2port_job_read(job, &bytes, cu2port_job_view(job, factor.on_device), cu2port_type_size(factor.type));
    return cu2port_scalar_read(&bytes, factor.type);
}

static cl_program build_program(const Source *source, const Device *device, cudaDataType type) {
    cudaDataType part = cu2port_type_of_part(type);
    const char *real = part == CUDA_R_64F ? "double" : part == CUDA_R_32F ? "float" : "int";
    size_t size = MAX_HEAD_SIZE + sizeof prelude + strlen(source->declarations) + strlen(source->kernels);
    char *text = cu2port_new(size);
    snprintf(text, size,
             "%stypedef %s R;\ntypedef %s%s T;\n#define IS_COMPLEX %d\n#define IS_DOUBLE %d\n"
             "enum { NATIVE = %d, IS_CPU = %d, R_32F = %d, R_16F = %d, R_16BF = %d, R_8I = %d,\n"
             "R_8F_E4M3 = %d, R_8F_E5M2 = %d, C_32F = %d, C_64F = %d, C_16F = %d, C_8I = %d };\n%s\n%s\n%s\n",
             part == CUDA_R_64F ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "", real, real,
             part == type ? "" : "2", part != type, part == CUDA_R_64F, type,
             strcmp(device->info.type, "cpu") == 0, CUDA_R_32F, CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I,
             CUDA_R_8F_E4M3, CUDA_R_8F_E5M2, CUDA_C_32F, CUDA_C_64F, CUDA_C_16F, CUDA_C_8I, prelude,
             source->declarations, source->kernels);
    uint32_t kernel_count = 0;
    for (const char *next = source->kernels; (next = strstr(next, "__kernel")); next++)
        kernel_count++;
    cu2port_module module = {.name = source->name, .source = text, .kernel_count = kernel_count};
    cl_program program = cu2port_program_build(&module, device, "", false);
    free(text);
    return program;
}

static cl_kernel find_kernel(const Job *job, const Source *source, const char *name) {
    LibraryKernel wanted = {source, name, job->stream->device, job->type, NULL, NULL};
    for (size_t i = 0; i < kernels.count; i++) {
        const LibraryKernel *known = kernels.items[i];
        if (known->source != source || known->device != wanted.device || known->type != wanted.type)
            continue;
        if (strcmp(known->name, name) == 0)
            return known->handle;
        wanted.program = known->program;
    }
    if (!wanted.program)
        wanted.program = build_program(source, wanted.device, wanted.type);
    if (!wanted.program)
        return NULL;
    cl_int status = CL_SUCCESS;
    wanted.handle = clCreateKernel(wanted.program, name, &status);
    if (cu2port_require(status, "create a library's kernel"))
        cu2port_list_append(&kernels, cu2port_duplicate(&wanted, sizeof wanted));
    return wanted.handle;
}

void cu2port_job_run(Job *job, const Source *source, const char *kernel, Range range,
                     const Argument *arguments, size_t count) {
    if (job->error || range.x <= 0 || range.y <= 0 || range.z <= 0)
        return;
    cl_kernel handle = find_kernel(job, source, kernel);
    for (cl_uint i = 0; handle && i < count; i++) {
        Argument argument = arguments[i];
        Scalar bytes = {0};
        if (argument.size == 0) {
            cu2port_scalar_write(&bytes, job->type, *(const Scalar *)argument.value);
            argument = (Argument){&bytes, cu2port_type_size(job->type)};
        }
        cu2port_require(clSetKernelArg(handle, i, argument.size, argument.value),
                        "pass an argument to a library's kernel");
    }
    cu2port_job_fail(job, this_thread()->raised);
    if (job->error)
        return;
    // One size of group, because PoCL compiles a kernel again for each.
    size_t local[3] = {GROUP_SIZE, 1, 1};
    size_t global[3] = {round_up((size_t)range.x, GROUP_SIZE), (size_t)range.y, (size_t)range.z};
    check(job, clEnqueueNDRangeKernel(job->stream->queue, handle, 3, NULL, global, local, 0, NULL, NULL));
}
