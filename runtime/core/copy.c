// Carries out copies and fills: with memcpy where the host reaches the memory, else through buffers.
#include "copy.h"

#include <string.h>

#include "driver.h"
#include "loans.h"
#include "reach.h"

// Above this, an asynchronous copy goes to the queue even when the host could do it at once.
enum { SMALL_COPY_SIZE = 256 * 1024 };

static bool is_empty(struct cudaExtent extent) {
    return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

static bool is_one_row(struct cudaExtent extent) {
    return extent.height == 1 && extent.depth == 1;
}

static char *row_of(Place place, struct cudaExtent extent, size_t row) {
    return place.address + row / extent.height * place.slice_pitch + row % extent.height * place.pitch;
}

static cudaError_t check_place(Place place, struct cudaExtent extent, bool must_be_known) {
    if (!is_one_row(extent) && extent.width > place.pitch)
        return cudaErrorInvalidPitchValue;
    const Allocation *allocation = cu2port_allocation_containing(place.address);
    if (!allocation)
        return must_be_known || !place.address ? cudaErrorInvalidValue : cudaSuccess;
    size_t room = allocation->size - (size_t)(place.address - allocation->address);
    size_t last_row = (extent.depth - 1) * place.slice_pitch + (extent.height - 1) * place.pitch;
    return last_row <= room && extent.width <= room - last_row ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cu2port_copy_check(const Copy *copy) {
    enum cudaMemcpyKind kind = copy->kind;
    if ((unsigned)kind > cudaMemcpyDefault)
        return cudaErrorInvalidMemcpyDirection;
    if (is_empty(copy->extent))
        return cudaSuccess;
    cudaError_t error = check_place(copy->to, copy->extent,
                                    kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    return error ? error
                 : check_place(copy->from, copy->extent,
                               kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
}

cudaError_t cu2port_fill_check(const Fill *fill) {
    return is_empty(fill->extent) ? cudaSuccess : check_place(fill->to, fill->extent, true);
}

static void copy_on_host(const Copy *copy) {
    for (size_t row = 0; row < copy->extent.height * copy->extent.depth; row++)
        memmove(row_of(copy->to, copy->extent, row), row_of(copy->from, copy->extent, row),
                copy->extent.width);
}

// `buffer` is NULL for host memory.
typedef struct {
    cl_mem buffer;
    size_t offset;
} Storage;

static Storage storage_of(const char *address) {
    const Allocation *allocation = cu2port_allocation_containing(address);
    if (!is_on_device(allocation))
        return (Storage){NULL, 0};
    return (Storage){cu2port_slab_buffer(allocation->slab), (size_t)(address - allocation->slab->base)};
}

static cl_int enqueue_range(cl_command_queue queue, char *to, const char *from, size_t size) {
    Storage target = storage_of(to);
    Storage source = storage_of(from);
    if (!source.buffer)
        return clEnqueueWriteBuffer(queue, target.buffer, CL_FALSE, target.offset, size, from, 0, NULL, NULL);
    if (!target.buffer)
        return clEnqueueReadBuffer(queue, source.buffer, CL_FALSE, source.offset, size, to, 0, NULL, NULL);
    if (to == from)
        return CL_SUCCESS;
    return clEnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset, target.offset, size, 0,
                               NULL, NULL);
}

static cl_int enqueue_slice(cl_command_queue queue, const Copy *copy, char *to, char *from) {
    Storage target = storage_of(to);
    Storage source = storage_of(from);
    size_t to_origin[3] = {target.offset, 0, 0};
    size_t from_origin[3] = {source.offset, 0, 0};
    size_t region[3] = {copy->extent.width, copy->extent.height, 1};
    if (!source.buffer)
        return clEnqueueWriteBufferRect(queue, target.buffer, CL_FALSE, to_origin, from_origin, region,
                                        copy->to.pitch, 0, copy->from.pitch, 0, from, 0, NULL, NULL);
    if (!target.buffer)
        return clEnqueueReadBufferRect(queue, source.buffer, CL_FALSE, from_origin, to_origin, region,
                                       copy->from.pitch, 0, copy->to.pitch, 0, to, 0, NULL, NULL);
    bool are_apart = larger(source.offset, target.offset) - smaller(source.offset, target.offset) >=
                     copy->extent.height * copy->to.pitch;
    if (source.buffer != target.buffer || (copy->to.pitch == copy->from.pitch && are_apart))
        return clEnqueueCopyBufferRect(queue, source.buffer, target.buffer, from_origin, to_origin, region,
                                       copy->from.pitch, 0, copy->to.pitch, 0, 0, NULL, NULL);
    // Within one buffer, OpenCL wants equal pitches, and drivers differ on which boxes overlap.
    cl_int status = CL_SUCCESS;
    for (size_t y = 0; y < copy->extent.height && status == CL_SUCCESS; y++)
        status =
            enqueue_range(queue, to + y * copy->to.pitch, from + y * copy->from.pitch, copy->extent.width);
    return status;
}

static void enqueue_copy(cl_command_queue queue, const Copy *copy) {
    for (size_t z = 0; z < copy->extent.depth; z++) {
        char *to = copy->to.address + z * copy->to.slice_pitch;
        char *from = copy->from.address + z * copy->from.slice_pitch;
        cu2port_require(copy->extent.height == 1 ? enqueue_range(queue, to, from, copy->extent.width)
                                                 : enqueue_slice(queue, copy, to, from),
                        "copy memory");
    }
}

static bool is_in_device_memory(const void *address) {
    return is_on_device(cu2port_allocation_containing(address));
}

void cu2port_copy_now(const Device *device, void *to, const void *from, size_t size) {
    if (cu2port_runtime.is_direct || (!is_in_device_memory(to) && !is_in_device_memory(from))) {
        memcpy(to, from, size);
        return;
    }
    if (!is_in_device_memory(from))
        cu2port_reach_scan(from, size, to);
    cu2port_require(enqueue_range(device->service_queue, to, from, size), "copy memory");
    cu2port_require(cu2port_finish(device->service_queue), "copy memory");
}

static bool is_worth_queueing(const Stream *stream, struct cudaExtent extent) {
    return is_one_row(extent) && (!is_idle(stream) || extent.width > SMALL_COPY_SIZE);
}

static void scan_source(const Copy *copy) {
    if (has_pending_host_functions()) // which may yet write it
        cu2port_reach_miss();
    for (size_t row = 0; row < copy->extent.height * copy->extent.depth; row++)
        cu2port_reach_scan(row_of(copy->from, copy->extent, row), copy->extent.width,
                           row_of(copy->to, copy->extent, row));
}

// Another thread could unmap coarse-grained memory under the host's work.
static void unlock_unless_coarse(void) {
    if (cu2port_runtime.svm != CU2PORT_SVM_COARSE)
        cu2port_unlock();
}

static void lock_unless_coarse(void) {
    if (cu2port_runtime.svm != CU2PORT_SVM_COARSE)
        cu2port_lock();
}

static cudaError_t run_copy(Stream *stream, const void *data) {
    Copy *copy = memcpy(&(Copy){0}, data, sizeof *copy);
    if (is_empty(copy->extent))
        return cudaSuccess;
    copy->to.address = cu2port_host_address(copy->to.address);
    copy->from.address = cu2port_host_address(copy->from.address);
    Allocation *to = cu2port_allocation_containing(copy->to.address);
    Allocation *from = cu2port_allocation_containing(copy->from.address);
    // The program may reuse pageable memory as soon as the call returns.
    bool may_return_early = copy->is_async && to && from;
    if (!cu2port_runtime.is_direct && (is_on_device(to) || is_on_device(from))) {
        if (!is_on_device(from))
            scan_source(copy);
        enqueue_copy(stream->queue, copy);
        cu2port_stream_flush(stream);
        cu2port_loans_note_copy(is_on_device(to) ? from : to, stream);
        return may_return_early ? cudaSuccess : cu2port_stream_wait(stream);
    }
    if (cu2port_runtime.is_direct && may_return_early && is_worth_queueing(stream, copy->extent) &&
        clEnqueueSVMMemcpy(stream->queue, CL_FALSE, copy->to.address, copy->from.address, copy->extent.width,
                           0, NULL, NULL) == CL_SUCCESS) {
        cu2port_stream_flush(stream);
        return cudaSuccess;
    }
    cudaError_t error = cu2port_stream_wait(stream);
    unlock_unless_coarse();
    copy_on_host(copy);
    lock_unless_coarse();
    return error;
}

static void fill_on_host(const Fill *fill) {
    for (size_t row = 0; row < fill->extent.height * fill->extent.depth; row++) {
        char *address = row_of(fill->to, fill->extent, row);
        if (fill->pattern_size == 1)
            memset(address, (int)fill->pattern, fill->extent.width);
        for (size_t x = 0; fill->pattern_size > 1 && x < fill->extent.width; x += fill->pattern_size)
            memcpy(address + x, &fill->pattern, fill->pattern_size);
    }
}

static void enqueue_fill(cl_command_queue queue, const Fill *fill) {
    for (size_t row = 0; row < fill->extent.height * fill->extent.depth; row++) {
        char *address = row_of(fill->to, fill->extent, row);
        cl_int status = CL_SUCCESS;
        if (cu2port_runtime.is_direct) {
            status = clEnqueueSVMMemFill(queue, address, &fill->pattern, fill->pattern_size,
                                         fill->extent.width, 0, NULL, NULL);
        } else {
            Storage target = storage_of(address);
            status = clEnqueueFillBuffer(queue, target.buffer, &fill->pattern, fill->pattern_size,
                                         target.offset, fill->extent.width, 0, NULL, NULL);
        }
        cu2port_require(status, "fill memory");
    }
}

static cudaError_t run_fill(Stream *stream, const void *data) {
    Fill *fill = memcpy(&(Fill){0}, data, sizeof *fill);
    if (is_empty(fill->extent))
        return cudaSuccess;
    fill->to.address = cu2port_host_address(fill->to.address);
    const Allocation *to = cu2port_allocation_containing(fill->to.address);
    bool is_for_queue =
        !cu2port_runtime.is_direct || (fill->is_async && !is_idle(stream) && is_one_row(fill->extent));
    if (is_for_queue && is_on_device(to) && !to->slab->is_plain) {
        enqueue_fill(stream->queue, fill);
        cu2port_stream_flush(stream);
        return fill->is_async ? cudaSuccess : cu2port_stream_wait(stream);
    }
    cudaError_t error = cu2port_stream_wait(stream);
    unlock_unless_coarse();
    fill_on_host(fill);
    lock_unless_coarse();
    return error;
}

Operation cu2port_copy_operation(const Copy *copy) {
    return (Operation){cudaGraphNodeTypeMemcpy, run_copy, copy, sizeof *copy};
}

Operation cu2port_fill_operation(const Fill *fill) {
    return (Operation){cudaGraphNodeTypeMemset, run_fill, fill, sizeof *fill};
}

cudaError_t cu2port_copy_submit(Copy copy, cudaStream_t stream) {
    cudaError_t error = cu2port_copy_check(&copy);
    return error ? error : cu2port_submit(stream, cu2port_copy_operation(&copy));
}

cudaError_t cu2port_fill_submit(Fill fill, cudaStream_t stream) {
    cudaError_t error = cu2port_fill_check(&fill);
    return error ? error : cu2port_submit(stream, cu2port_fill_operation(&fill));
}
