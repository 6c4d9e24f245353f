// A grid's launches run after it, depth first, since a grid is not complete before its children are. Tail
// launches come after the others.
#include "children.h"

#include <stdlib.h>
#include <string.h>

#include "context.h"
#include "copy.h"
#include "driver.h"
#include "memory.h"

typedef struct {
    const Kernel *parent;
    cu2port_child_record *record; // a copy, with the arguments behind it
} Pending;

static void push_records(List *stack, const Kernel *parent, const List *records, bool are_tails) {
    for (size_t i = records->count; i > 0; i--) {
        const cu2port_child_record *record = records->items[i - 1];
        if ((bool)record->is_tail != are_tails)
            continue;
        Pending pending = {parent, cu2port_duplicate(record, record->size)};
        cu2port_list_append(stack, cu2port_duplicate(&pending, sizeof pending));
    }
}

// Empties the queue once the kernel has ended. False after a fault, when its records may be incomplete.
static bool collect(List *stack, Stream *stream, const Kernel *parent) {
    if (!parent->module->description->children || !(parent->description->flags & CU2PORT_KERNEL_CONTEXT))
        return true;
    cu2port_require(cu2port_finish(stream->queue), "wait for a kernel that may launch others");
    const Device *device = stream->device;
    cu2port_context context = {0};
    cu2port_copy_now(device, &context, device->kernel_context, sizeof context);
    if (context.queue_used)
        cu2port_copy_now(device, &device->kernel_context->queue_used, &(uint32_t){0}, sizeof(uint32_t));
    if (context.fault || !context.queue_used)
        return !context.fault;
    if (cu2port_runtime.svm == CU2PORT_SVM_NONE)
        return !cu2port_fault(
            device, cudaErrorNotSupported,
            "kernel '%s' launches others, which needs shared virtual memory. The device '%s' lacks that",
            parent->description->entry, device->info.name);
    const char *queue = (char *)device->kernel_context + cu2port_context_queue_offset(&context);
    char *bytes = cu2port_new(context.queue_used);
    cu2port_copy_now(device, bytes, queue, context.queue_used);
    List records = {0};
    for (char *at = bytes; at < bytes + context.queue_used; at += ((cu2port_child_record *)at)->size)
        cu2port_list_append(&records, at);
    push_records(stack, parent, &records, true);
    push_records(stack, parent, &records, false);
    free((void *)records.items);
    free(bytes);
    return true;
}

static void run_transfer(Stream *stream, const cu2port_child_record *record) {
    const char *slots = (const char *)(record + 1);
    void *to = cu2port_host_address(*(void *const *)slots);
    const void *from = cu2port_host_address(*(void *const *)(slots + CU2PORT_CHILD_ALIGNMENT));
    int value = *(const int *)(slots + 2 * CU2PORT_CHILD_ALIGNMENT);
    size_t size = *(const size_t *)(slots + 3 * CU2PORT_CHILD_ALIGNMENT);
    if (size == 0)
        return;
    char *bytes = cu2port_new(size);
    cu2port_require(cu2port_finish(stream->queue), "wait for a kernel");
    if (record->key == CU2PORT_CHILD_COPY)
        cu2port_copy_now(stream->device, bytes, from, size);
    else
        memset(bytes, value, size);
    cu2port_copy_now(stream->device, to, bytes, size);
    free(bytes);
}

static Kernel *find_child(const Device *device, const Kernel *parent, uint64_t key) {
    const cu2port_child *child = parent->module->description->children;
    while (child->stub && child->key != key)
        child++;
    Kernel *kernel = child->stub ? cu2port_kernel_find(child->stub) : NULL;
    if (!kernel)
        cu2port_fault(device, cudaErrorInvalidDeviceFunction,
                      "kernel '%s' launches one that is not registered", parent->description->entry);
    return kernel;
}

// Returns the kernel, unless CUDA would not have launched it either.
static const Kernel *run_child(Stream *stream, Pending pending) {
    const cu2port_child_record *record = pending.record;
    Kernel *kernel = find_child(stream->device, pending.parent, record->key);
    if (!kernel)
        return NULL;
    const cu2port_kernel *description = kernel->description;
    char *arguments = (char *)(pending.record + 1);
    char *packed = arguments;
    for (uint32_t i = 0, at = 0; i < description->parameter_count; i++) {
        memmove(packed, arguments + at, description->parameters[i].size);
        packed += description->parameters[i].size;
        at += round_up(description->parameters[i].size, CU2PORT_CHILD_ALIGNMENT);
    }
    Shape shape = {.grid = {record->grid[0], record->grid[1], record->grid[2]},
                   .block = {record->block[0], record->block[1], record->block[2]},
                   .shared_size = record->shared_size};
    cudaError_t error = cu2port_launch_now(stream, kernel, shape, arguments);
    if (error && !stream->device->fault)
        cu2port_warn("warning: kernel '%s' failed to launch '%s': %s", pending.parent->description->entry,
                     description->entry, cu2port_error_text(error));
    return error ? NULL : kernel;
}

void cu2port_children_run(Stream *stream, const Kernel *parent) {
    List stack = {0};
    bool is_sound = collect(&stack, stream, parent);
    while (stack.count) {
        Pending *pending = stack.items[--stack.count];
        uint64_t key = pending->record->key;
        if (is_sound && (key == CU2PORT_CHILD_COPY || key == CU2PORT_CHILD_FILL)) {
            run_transfer(stream, pending->record);
        } else if (is_sound) {
            const Kernel *child = run_child(stream, *pending);
            is_sound = child ? collect(&stack, stream, child) : !stream->device->fault;
        }
        free(pending->record);
        free(pending);
    }
    free((void *)stack.items);
}
