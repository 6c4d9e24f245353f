// Checks launches by CUDA's rules, and enqueues them with the arguments that cu2port/abi.h lays out.
#include "launch.h"

#include <stdlib.h>
#include <string.h>

#include "children.h"
#include "context.h"
#include "cu2port/launch.h"
#include "driver.h"
#include "fitting.h"
#include "loans.h"
#include "progress.h"
#include "texture.h"

enum { MAX_GRID_HEIGHT = 65535, MAX_BLOCK_DEPTH = 64, MIN_DYNAMIC_SHARED_SIZE = 16 };

typedef struct {
    Kernel *kernel;
    Shape shape;
    char arguments[]; // one after another, unaligned
} Launch;

// The state of setting one launch's arguments.
typedef struct {
    const Kernel *kernel;
    cl_kernel handle;
    Stream *stream;
    cl_uint index;
    Loans loans;
    Scratch scratch;
} Binder;

size_t cu2port_dynamic_shared_limit(const Kernel *kernel, const Device *device) {
    size_t opted = kernel->built[device->ordinal].opted_shared_size;
    return opted
               ? opted
               : DEFAULT_SHARED_SIZE - smaller(kernel->description->static_shared_size, DEFAULT_SHARED_SIZE);
}

size_t cu2port_block_size_limit(const Kernel *kernel) {
    size_t bound = kernel->description->launch_bound;
    return bound ? smaller(bound, MAX_BLOCK_SIZE) : MAX_BLOCK_SIZE;
}

static cudaError_t check_shape(const Kernel *kernel, const Device *device, Shape shape) {
    dim3 grid = shape.grid;
    dim3 block = shape.block;
    if (volume(grid) == 0 || grid.x > INT_MAX || grid.y > MAX_GRID_HEIGHT || grid.z > MAX_GRID_HEIGHT)
        return cudaErrorInvalidConfiguration;
    if (block.x > MAX_BLOCK_SIZE || block.y > MAX_BLOCK_SIZE || block.z > MAX_BLOCK_DEPTH ||
        volume(block) == 0 || volume(block) > MAX_BLOCK_SIZE)
        return cudaErrorInvalidConfiguration;
    if (volume(block) > cu2port_block_size_limit(kernel) ||
        shape.shared_size > cu2port_dynamic_shared_limit(kernel, device))
        return cudaErrorInvalidValue;
    // The grid's barrier spins, so every block must be running.
    if (shape.is_cooperative && volume(grid) > device->info.compute_units)
        return cudaErrorCooperativeLaunchTooLarge;
    return cudaSuccess;
}

static void check_binding(Binder *binder, cl_int status) {
    if (status != CL_SUCCESS)
        cu2port_fault(binder->stream->device, cudaErrorInvalidKernelImage,
                      "argument %u of kernel '%s' does not match %s (OpenCL status %d)", binder->index,
                      binder->kernel->description->entry, binder->kernel->module->description->name, status);
    binder->index++;
}

static void bind_value(Binder *binder, const void *value, size_t size) {
    check_binding(binder, clSetKernelArg(binder->handle, binder->index, size, value));
}

static void bind_pointer(Binder *binder, const void *pointer) {
    const char *address = cu2port_runtime.is_direct ? pointer : cu2port_lend(&binder->loans, pointer);
    if (cu2port_runtime.svm != CU2PORT_SVM_NONE) {
        cl_int status = clSetKernelArgSVMPointer(binder->handle, binder->index, address);
        if (status != CL_SUCCESS && address && !cu2port_allocation_near(address))
            cu2port_fault(
                binder->stream->device, cudaErrorIllegalAddress,
                "kernel '%s' is given the pointer %p, which is in no allocation. The driver refuses it",
                binder->kernel->description->entry, pointer);
        check_binding(binder, status);
        return;
    }
    const Allocation *allocation = cu2port_allocation_near(address);
    if (address && !is_on_device(allocation)) {
        cu2port_fault(binder->stream->device, cudaErrorIllegalAddress,
                      "kernel '%s' is given the pointer %p, which is in no allocation. Only a device with "
                      "shared virtual memory can take it",
                      binder->kernel->description->entry, pointer);
        return;
    }
    cl_mem buffer = allocation ? allocation->slab->buffer : NULL;
    cl_ulong offset = allocation ? (cl_ulong)(address - allocation->address) : 0;
    bind_value(binder, (const void *)&buffer, sizeof(cl_mem));
    bind_value(binder, &offset, sizeof offset);
}

static void bind_parameters(Binder *binder, const char *arguments) {
    const cu2port_kernel *description = binder->kernel->description;
    for (uint32_t i = 0; i < description->parameter_count; i++) {
        cu2port_parameter parameter = description->parameters[i];
        if (parameter.is_pointer) {
            void *pointer = NULL;
            memcpy((void *)&pointer, arguments, sizeof pointer);
            bind_pointer(binder, pointer);
        } else {
            bind_value(binder, arguments, parameter.size);
        }
        arguments += parameter.size;
    }
}

static void bind_hidden_arguments(Binder *binder, const Entry *built, Shape shape) {
    const Kernel *kernel = binder->kernel;
    const cu2port_kernel *description = kernel->description;
    Device *device = binder->stream->device;
    for (uint32_t i = 0; i < description->symbol_count; i++)
        bind_pointer(binder, kernel->module->symbols[description->symbols[i]]->addresses[device->ordinal]);
    if (description->flags & CU2PORT_KERNEL_CONTEXT)
        bind_pointer(binder, cu2port_context_of(device));
    if (description->flags & CU2PORT_KERNEL_DYNAMIC_SHARED)
        bind_value(binder, NULL, larger(shape.shared_size, MIN_DYNAMIC_SHARED_SIZE));
    if (description->flags & CU2PORT_KERNEL_SCRATCH) {
        binder->scratch = cu2port_scratch_make(kernel, built, binder->stream, shape);
        if (binder->scratch.local_size)
            bind_value(binder, NULL, binder->scratch.local_size);
        else
            bind_value(binder, (const void *)&binder->scratch.buffer, sizeof(cl_mem));
    }
    if (description->flags & CU2PORT_KERNEL_STORED_POINTERS)
        cu2port_loans_declare(&binder->loans, binder->handle);
}

// PoCL compiles a kernel again for each shape of block, when the launch's turn has come.
static bool is_compiled_late(Entry *built, const Device *device, dim3 block) {
    const void *key = (const void *)((uintptr_t)block.x << 20 | (uintptr_t)block.y << 8 | block.z);
    if (cu2port_tree_get(&built->shapes, key))
        return false;
    cu2port_tree_put(&built->shapes, key, 0, built);
    return cu2port_is_pocl(device);
}

static void enqueue_bound(Stream *stream, const Kernel *kernel, Entry *built, Shape shape) {
    const Device *device = stream->device;
    const char *name = kernel->description->entry;
    bool uses_context = kernel->description->flags & CU2PORT_KERNEL_CONTEXT;
    bool is_watched = is_compiled_late(built, device, shape.block);
    cl_event done = NULL;
    cl_int status =
        cu2port_variant_enqueue(built->build->variant, stream->queue, built->handle, shape.grid, shape.block,
                                built->max_block_size, uses_context || is_watched ? &done : NULL);
    if (status != CL_SUCCESS) {
        cu2port_fault(device, cudaErrorLaunchFailure,
                      "kernel '%s' could not be launched on '%s' (OpenCL status %d)", name, device->info.name,
                      status);
        return;
    }
    if (is_watched)
        cu2port_progress_watch(name, device, done);
    if (uses_context)
        cu2port_event_replace(&stream->context_user, done);
    else if (done)
        clReleaseEvent(done);
    cu2port_stream_flush(stream);
}

static cudaError_t enqueue(Stream *stream, const Kernel *kernel, Shape shape, const char *arguments) {
    const Device *device = stream->device;
    Entry *built = device->fault ? NULL : cu2port_fit(kernel, device, shape);
    if (!built)
        return device->fault;
    Binder binder = {.kernel = kernel, .handle = built->handle, .stream = stream, .loans.stream = stream};
    bind_parameters(&binder, cu2port_lend_to_kernel(&binder.loans, kernel, arguments));
    bind_hidden_arguments(&binder, built, shape);
    if (!device->fault)
        enqueue_bound(stream, kernel, built, shape);
    if (binder.scratch.buffer)
        clReleaseMemObject(binder.scratch.buffer);
    cu2port_take_back(&binder.loans);
    return device->fault;
}

static cudaError_t run_launch(Stream *stream, const void *data) {
    // Two cooperative grids would share one barrier, and each could keep the other's blocks from starting.
    cl_event *last_cooperative = &cu2port_runtime.last_cooperative;
    const Launch *launch = data;
    cu2port_kernel_prepare(launch->kernel, stream->device);
    if (launch->shape.is_cooperative && *last_cooperative)
        cu2port_stream_follow(stream, *last_cooperative);
    cudaError_t error = enqueue(stream, launch->kernel, launch->shape, launch->arguments);
    if (error)
        return error;
    if (launch->shape.is_cooperative)
        cu2port_event_replace(last_cooperative, cu2port_stream_mark(stream));
    cu2port_children_run(stream, launch->kernel);
    return cudaSuccess;
}

cudaError_t cu2port_launch_now(Stream *stream, Kernel *kernel, Shape shape, const char *arguments) {
    cudaError_t error = check_shape(kernel, stream->device, shape);
    if (error)
        return error;
    cu2port_kernel_prepare(kernel, stream->device);
    return enqueue(stream, kernel, shape, arguments);
}

void cu2port_launch_initializer(Kernel *kernel, Device *device) {
    Stream stream = {.device = device, .queue = device->service_queue};
    enqueue(&stream, kernel, (Shape){.grid = {1, 1, 1}, .block = {1, 1, 1}}, "");
    cu2port_require(cu2port_finish(stream.queue), "initialize device variables");
    cu2port_event_replace(&stream.context_user, NULL);
}

static cudaError_t refuse_stranger(void) {
    return cu2port_fault(
        cu2port_current_device(), cudaErrorInvalidDeviceFunction,
        "a launched kernel is not registered; translate its file again with the flags of this build");
}

cudaError_t cu2port_launch_pack(Operation *operation, const void *stub, Shape shape, void **arguments) {
    Kernel *kernel = cu2port_kernel_find(stub);
    if (!kernel && cu2port_runtime.has_refused_a_module)
        return refuse_stranger();
    if (!kernel) {
        cu2port_warn("the function at %p is launched, but it is not a translated kernel", stub);
        return cudaErrorInvalidDeviceFunction;
    }
    const cu2port_kernel *description = kernel->description;
    if (description->parameter_count > 0 && !arguments)
        return cudaErrorInvalidValue;
    cudaError_t error = check_shape(kernel, cu2port_current_device(), shape);
    if (error)
        return error;
    size_t size = sizeof(Launch) + cu2port_arguments_size(description);
    Launch *launch = cu2port_new(size);
    launch->kernel = kernel;
    launch->shape = shape;
    char *next = launch->arguments;
    for (uint32_t i = 0; i < description->parameter_count; i++) {
        memcpy(next, arguments[i], description->parameters[i].size);
        next += description->parameters[i].size;
    }
    *operation = (Operation){cudaGraphNodeTypeKernel, run_launch, launch, size};
    return cudaSuccess;
}

static cudaError_t launch(const void *stub, Shape shape, void **arguments, cudaStream_t stream) {
    Operation operation;
    cudaError_t error = cu2port_references_refresh();
    if (!error)
        error = cu2port_launch_pack(&operation, stub, shape, arguments);
    if (error)
        return error;
    error = cu2port_submit(stream, operation);
    free((void *)operation.data);
    return error;
}

static cudaError_t refuse_launch(void) {
    if (has_shut_down())
        cu2port_warn("warning: a kernel is launched after the runtime has shut down, and does not run");
    else if (cu2port_runtime.outage)
        cu2port_fault(NULL, cu2port_runtime.outage, "a kernel is launched, but there is no device to run it");
    return cu2port_obstacle();
}

#define API_LAUNCH(call) API_BODY(cu2port_enter(), call, refuse_launch())

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_size,
                             cudaStream_t stream) {
    return API_LAUNCH(launch(kernel, (Shape){grid, block, shared_size, false}, arguments, stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size, cudaStream_t stream) {
    return API_LAUNCH(launch(kernel, (Shape){grid, block, shared_size, true}, arguments, stream));
}

// The other attributes are hints, or permit an overlap that is not used.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments) {
    if (!configuration || (configuration->numAttrs > 0 && !configuration->attrs))
        return cu2port_record(cudaErrorInvalidValue);
    Shape shape = {configuration->gridDim, configuration->blockDim, configuration->dynamicSmemBytes, false};
    for (unsigned i = 0; i < configuration->numAttrs; i++)
        if (configuration->attrs[i].id == cudaLaunchAttributeCooperative)
            shape.is_cooperative = configuration->attrs[i].val.cooperative;
    return API_LAUNCH(launch(kernel, shape, arguments, configuration->stream));
}

void cu2port_push_configuration(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream) {
    Thread *thread = this_thread();
    Configuration *stack = thread->configurations;
    // An exception among a launch's arguments leaves its configuration behind, so the oldest can go.
    if (thread->configuration_count == MAX_NESTED_LAUNCHES)
        memmove(stack, stack + 1, --thread->configuration_count * sizeof *stack);
    stack[thread->configuration_count++] = (Configuration){grid, block, shared_size, stream};
}

cudaError_t cu2port_launch_configured(const void *stub, void **arguments) {
    Thread *thread = this_thread();
    if (thread->configuration_count == 0)
        return cu2port_record(cudaErrorMissingConfiguration);
    Configuration top = thread->configurations[--thread->configuration_count];
    Shape shape = {top.grid, top.block, top.shared_size, false};
    return API_LAUNCH(cu2port_kernel_find(stub) ? launch(stub, shape, arguments, top.stream)
                                                : refuse_stranger());
}
