// Error codes: their names, each thread's last one, and faults, which stay until the device is reset.
#include <stdarg.h>
#include <stdio.h>

#include "state.h"

typedef struct {
    cudaError_t code;
    const char *name, *description;
} ErrorRow;

static const ErrorRow *find_row(cudaError_t code) {
    static const ErrorRow rows[] = {
#define CU2PORT_ERROR(name, value, description) {name, #name, description},
#include "cu2port/errors.def"
#undef CU2PORT_ERROR
    };
    static const ErrorRow unknown = {cudaErrorUnknown, "unrecognized error code", "unrecognized error code"};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].code == code)
            return &rows[i];
    return &unknown;
}

bool cu2port_is_error(cudaError_t code) {
    return find_row(code)->code == code;
}

const char *cu2port_error_name(cudaError_t error) {
    return find_row(error)->name;
}

const char *cu2port_error_text(cudaError_t error) {
    return find_row(error)->description;
}

cudaError_t cu2port_fault(const Device *device, cudaError_t error, const char *format, ...) {
    cudaError_t *unread = &cu2port_runtime.unread[device ? device->ordinal : 0];
    cudaError_t earlier = device ? device->fault : __atomic_load_n(unread, __ATOMIC_RELAXED);
    if (earlier)
        return this_thread()->raised = earlier;
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("cu2port: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    if (device)
        cu2port_device_at(device->ordinal)->fault = error;
    __atomic_store_n(unread, error, __ATOMIC_RELAXED);
    return this_thread()->raised = error;
}

bool cu2port_require(cl_int status, const char *action) {
    bool lacks_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
    if (status != CL_SUCCESS)
        cu2port_fault(cu2port_current_device(), lacks_memory ? cudaErrorMemoryAllocation : cudaErrorUnknown,
                      "OpenCL could not %s (status %d)", action, status);
    return status == CL_SUCCESS;
}

void cu2port_check_run(const Device *device, cl_int status) {
    if (status < 0)
        cu2port_fault(device, cudaErrorLaunchFailure, "'%s' failed while it ran a command (OpenCL status %d)",
                      device->info.name, status);
}

cudaError_t cu2port_unread_fault(void) {
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < CU2PORT_MAX_DEVICES && !error; i++)
        error = __atomic_load_n(&cu2port_runtime.unread[i], __ATOMIC_RELAXED);
    return error;
}

// A call that returns an error does not count: nothing tells whether the program looks at the result.
static cudaError_t mark_as_read(cudaError_t error) {
    for (size_t i = 0; error && i < CU2PORT_MAX_DEVICES; i++)
        __atomic_compare_exchange_n(&cu2port_runtime.unread[i], &(cudaError_t){error}, cudaSuccess, false,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return error;
}

const char *cudaGetErrorName(cudaError_t error) {
    return cu2port_error_name(mark_as_read(error));
}

const char *cudaGetErrorString(cudaError_t error) {
    return cu2port_error_text(mark_as_read(error));
}

cudaError_t cu2port_record(cudaError_t error) {
    if (error != cudaSuccess && error != cudaErrorNotReady)
        this_thread()->last_error = error;
    return error;
}

cudaError_t cudaPeekAtLastError(void) {
    cu2port_lock();
    const Device *device = cu2port_current_device();
    cudaError_t error = device && device->fault ? device->fault : this_thread()->last_error;
    cu2port_unlock();
    return mark_as_read(error);
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    this_thread()->last_error = cudaSuccess;
    return error;
}
