// Makes a device's cu2port_context, and reads it back when the host synchronizes.
#define _GNU_SOURCE
#include "context.h"

#include <stdlib.h>
#include <unistd.h>

#include "children.h"
#include "copy.h"
#include "memory.h"

enum { MAX_PRINT_CAPACITY = 1 << 30, MAX_HEAP_UNITS = INT_MAX };

// Another stream may be waiting for what the host does after it has synchronized this one.
enum { SECONDS_FOR_OTHER_STREAMS = 2, PAUSE_MICROSECONDS = 200 };

static size_t map_offset(const cu2port_context *context) {
    return sizeof *context + context->print_capacity;
}

size_t cu2port_context_queue_offset(const cu2port_context *context) {
    return map_offset(context) + context->heap_units / 8 + (size_t)context->heap_units * CU2PORT_HEAP_UNIT;
}

static cu2port_context *make_context(Device *device) {
    cu2port_context context = {0};
    context.print_capacity = round_up(
        smaller(device->settings.limits[cudaLimitPrintfFifoSize], MAX_PRINT_CAPACITY), ALLOCATION_ALIGNMENT);
    // Twice the limit, for the blocks' headers and rounding.
    size_t units = 2 * (device->settings.limits[cudaLimitMallocHeapSize] / CU2PORT_HEAP_UNIT + 1);
    context.heap_units = round_up(smaller(units, MAX_HEAP_UNITS), CU2PORT_HEAP_UNITS_MULTIPLE);
    context.queue_capacity = cu2port_modules_launch_children() ? CHILD_QUEUE_SIZE : 0;
    const Allocation *allocation = cu2port_allocate(
        device, MEMORY_INTERNAL, cu2port_context_queue_offset(&context) + context.queue_capacity);
    if (!allocation) {
        cu2port_fault(device, cudaErrorMemoryAllocation,
                      "the device has no room for its printf buffer and its heap");
        return NULL;
    }
    cu2port_copy_now(device, allocation->address, &context, sizeof context);
    void *map = cu2port_new(context.heap_units / 8);
    cu2port_copy_now(device, allocation->address + map_offset(&context), map, context.heap_units / 8);
    free(map);
    return (cu2port_context *)allocation->address;
}

cu2port_context *cu2port_context_of(Device *device) {
    if (!device->kernel_context)
        device->kernel_context = make_context(device);
    device->has_unread_context = device->kernel_context;
    return device->kernel_context;
}

static cu2port_context read_context(const Device *device) {
    cu2port_context context = {0};
    cu2port_copy_now(device, &context, device->kernel_context, sizeof context);
    return context;
}

bool cu2port_context_has_used_heap(const Device *device) {
    return device->kernel_context && read_context(device).heap_ticket > 0;
}

void cu2port_context_discard(Device *device) {
    if (device->kernel_context)
        cu2port_release(cu2port_allocation_at(device->kernel_context));
    device->kernel_context = NULL;
    device->has_unread_context = false;
}

static void show_prints(const Device *device, const cu2port_context *context) {
    size_t size = smaller(context->print_used, context->print_capacity);
    char *records = cu2port_new(size);
    if (size > 0)
        cu2port_copy_now(device, records, device->kernel_context + 1, size);
    cu2port_print_records(records, size);
    free(records);
    if (context->print_dropped > 0)
        cu2port_warn("warning: %u calls of printf in kernels were dropped; synchronize more often, or raise "
                     "cudaLimitPrintfFifoSize",
                     context->print_dropped);
}

static const char *describe_fault(uint32_t fault) {
    if (fault == CU2PORT_FAULT_DEADLOCK)
        return "its threads wait for each other for ever. A mask may name a lane that never comes to the "
               "call";
    if (fault == CU2PORT_FAULT_DIVIDED_WARP)
        return "lanes of one warp took different paths to an operation whose mask names them all. Make the "
               "block's width a multiple of the warp's, or translate with --stepped";
    return cu2port_error_text((cudaError_t)fault);
}

static void note_fault(Device *device, uint32_t fault) {
    if (!fault || device->fault)
        return;
    if (fault >= CU2PORT_FAULT_DEADLOCK) {
        cu2port_fault(device, cudaErrorLaunchFailure, "a kernel failed: %s", describe_fault(fault));
        return;
    }
    device->fault = (cudaError_t)fault;
    if (device->fault != cudaErrorAssert) // which prints its own message
        cu2port_warn("a kernel failed: %s", describe_fault(fault));
}

// Forgets the kernels that have ended, and says whether any is left.
static bool is_in_use(Device *device) {
    bool has_user = false;
    for (size_t i = 0; i < device->streams.count; i++) {
        Stream *stream = device->streams.items[i];
        if (stream->context_user && cu2port_has_happened(stream->context_user))
            cu2port_event_replace(&stream->context_user, NULL);
        has_user = has_user || stream->context_user;
    }
    return has_user;
}

// Returns whether text is left. The buffer cannot be read or emptied under a kernel, but the counters can be
// read.
static bool drain(Device *device) {
    if (!device->has_unread_context)
        return false;
    device->has_unread_context = is_in_use(device);
    cu2port_context context = read_context(device);
    if (!device->has_unread_context) {
        device->has_late_text = false;
        if (context.print_used > 0) {
            show_prints(device, &context);
            context.print_used = context.print_dropped = 0;
            cu2port_copy_now(device, device->kernel_context, &context, sizeof context);
        }
    }
    note_fault(device, context.fault);
    return context.print_used > 0;
}

cudaError_t cu2port_context_poll(Device *device) {
    drain(device);
    return device->fault;
}

cudaError_t cu2port_context_collect(Device *device) {
    if (!drain(device) || device->has_late_text)
        return device->fault;
    for (double end = cu2port_seconds() + SECONDS_FOR_OTHER_STREAMS;
         is_in_use(device) && cu2port_seconds() < end;) {
        cu2port_unlock();
        usleep(PAUSE_MICROSECONDS);
        cu2port_lock();
    }
    device->has_late_text = drain(device);
    return device->fault;
}
