// Checks launches by CUDA's rules, and enqueues them with the arguments that cu2port/abi.h lays out.
#include "launch.h"

#include <stdlib.h>
#include <string.h>

#include "children.h"
#include "context.h"
#include "cu2port/launch.h"
#include "memory.h"
#include "texture.h"

enum {
    MAX_GRID_HEIGHT = 65535,
    MAX_BLOCK_DEPTH = 64,
    MIN_DYNAMIC_SHARED_SIZE = 16,
    MAX_NESTED_LAUNCHES = 16
};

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
    List loans;
} Binder;

static size_t volume(dim3 size) {
    return (size_t)size.x * size.y * size.z;
}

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

static size_t scratch_size(const Kernel *kernel, const Entry *built, Shape shape) {
    return cu2port_scratch_size(built->build, kernel->module->description, kernel->description,
                                volume(shape.block));
}

// These launches are valid in CUDA, so the program will not be looking for an error.
static void require_room(const Kernel *kernel, const Entry *built, const Device *device, Shape shape) {
    const char *name = kernel->description->entry;
    if (volume(shape.block) > built->max_block_size)
        cu2port_fail("kernel '%s' is launched with %zu threads a block, but '%s' allows it %zu", name,
                     volume(shape.block), device->info.name, built->max_block_size);
    size_t local_size = built->local_size + shape.shared_size + scratch_size(kernel, built, shape);
    if (local_size > device->info.local_memory_size)
        cu2port_fail("kernel '%s' needs %zu bytes of local memory, but '%s' has %zu", name, local_size,
                     device->info.name, device->info.local_memory_size);
}

static void check_binding(Binder *binder, cl_int status) {
    if (status != CL_SUCCESS)
        cu2port_fail("argument %u of kernel '%s' does not match %s (OpenCL status %d)", binder->index,
                     binder->kernel->description->entry, binder->kernel->module->description->name, status);
    binder->index++;
}

static void bind_value(Binder *binder, const void *value, size_t size) {
    check_binding(binder, clSetKernelArg(binder->handle, binder->index, size, value));
}

static void bind_pointer(Binder *binder, const void *pointer) {
    const char *address = cu2port_lend(&binder->loans, binder->stream, pointer);
    if (cu2port_runtime.svm != CU2PORT_SVM_NONE) {
        check_binding(binder, clSetKernelArgSVMPointer(binder->handle, binder->index, address));
        return;
    }
    const Allocation *allocation = cu2port_allocation_near(address);
    if (address && !is_on_device(allocation))
        cu2port_fail("kernel '%s' is given the pointer %p, which is in no allocation. Only a device with "
                     "shared virtual memory can take it",
                     binder->kernel->description->entry, pointer);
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
    if (description->flags & CU2PORT_KERNEL_SCRATCH)
        bind_value(binder, NULL, scratch_size(kernel, built, shape));
    if (description->flags & CU2PORT_KERNEL_STORED_POINTERS) {
        cu2port_lend_all(&binder->loans, binder->stream);
        cu2port_slabs_declare(binder->handle);
    }
}

static void enqueue(Stream *stream, const Kernel *kernel, Shape shape, const char *arguments) {
    const Entry *built = cu2port_kernel_entry(kernel, stream->device, shape.block);
    require_room(kernel, built, stream->device, shape);
    Binder binder = {.kernel = kernel, .handle = built->handle, .stream = stream};
    bind_parameters(&binder, arguments);
    bind_hidden_arguments(&binder, built, shape);

    cl_event done = NULL;
    bool uses_context = kernel->description->flags & CU2PORT_KERNEL_CONTEXT;
    cl_int status = cu2port_target_enqueue(built->build, stream->queue, built->handle, shape.grid,
                                           shape.block, uses_context ? &done : NULL);
    if (status != CL_SUCCESS)
        cu2port_fail("kernel '%s' could not be launched on '%s' (OpenCL status %d)",
                     kernel->description->entry, stream->device->info.name, status);
    if (done) {
        if (stream->context_user)
            clReleaseEvent(stream->context_user);
        stream->context_user = done;
    }
    cu2port_stream_flush(stream);
    cu2port_take_back(&binder.loans, stream);
}

static cudaError_t run_launch(Stream *stream, const void *data) {
    // Two cooperative grids would share one barrier, and each could keep the other's blocks from starting.
    static cl_event last_cooperative;
    const Launch *launch = data;
    cu2port_kernel_prepare(launch->kernel, stream->device);
    if (launch->shape.is_cooperative && last_cooperative) {
        cu2port_stream_follow(stream, last_cooperative);
        clReleaseEvent(last_cooperative);
    }
    enqueue(stream, launch->kernel, launch->shape, launch->arguments);
    if (launch->shape.is_cooperative)
        last_cooperative = cu2port_stream_mark(stream);
    cu2port_children_run(stream, launch->kernel);
    return cudaSuccess;
}

cudaError_t cu2port_launch_now(Stream *stream, Kernel *kernel, Shape shape, const char *arguments) {
    cudaError_t error = check_shape(kernel, stream->device, shape);
    if (error)
        return error;
    cu2port_kernel_prepare(kernel, stream->device);
    enqueue(stream, kernel, shape, arguments);
    return cudaSuccess;
}

void cu2port_launch_initializer(Kernel *kernel, Device *device) {
    Stream stream = {.device = device, .queue = device->service_queue};
    enqueue(&stream, kernel, (Shape){.grid = {1, 1, 1}, .block = {1, 1, 1}}, "");
    cu2port_require(clFinish(stream.queue), "initialize device variables");
    if (stream.context_user)
        clReleaseEvent(stream.context_user);
}

cudaError_t cu2port_launch_pack(Operation *operation, const void *stub, Shape shape, void **arguments) {
    Kernel *kernel = cu2port_kernel_find(stub);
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
    size_t size = sizeof(Launch);
    for (uint32_t i = 0; i < description->parameter_count; i++)
        size += description->parameters[i].size;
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

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_size,
                             cudaStream_t stream) {
    return API_CALL(launch(kernel, (Shape){grid, block, shared_size, false}, arguments, stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size, cudaStream_t stream) {
    return API_CALL(launch(kernel, (Shape){grid, block, shared_size, true}, arguments, stream));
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
    return API_CALL(launch(kernel, shape, arguments, configuration->stream));
}

static __thread struct {
    Shape shape;
    cudaStream_t stream;
} configurations[MAX_NESTED_LAUNCHES];
static __thread int configuration_count;

void cu2port_push_configuration(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream) {
    // An exception among a launch's arguments leaves its configuration behind, so the oldest can go.
    if (configuration_count == MAX_NESTED_LAUNCHES)
        memmove(configurations, configurations + 1, --configuration_count * sizeof *configurations);
    configurations[configuration_count].shape = (Shape){grid, block, shared_size, false};
    configurations[configuration_count++].stream = stream;
}

cudaError_t cu2port_launch_configured(const void *stub, void **arguments) {
    if (configuration_count == 0)
        return cu2port_record(cudaErrorMissingConfiguration);
    int top = --configuration_count;
    cudaError_t error =
        API_CALL(launch(stub, configurations[top].shape, arguments, configurations[top].stream));
    if (error == cudaErrorNoDevice)
        cu2port_fail("a kernel is launched, but there is no device to run it");
    if (error == cudaErrorInvalidDeviceFunction)
        cu2port_fail(
            "a launched kernel is not registered; translate its file again with the flags of this build");
    return error;
}
