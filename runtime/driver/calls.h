// What the driver API's files share. Most calls are the runtime API's under another name.
#ifndef CU2PORT_DRIVER_CALLS_H
#define CU2PORT_DRIVER_CALLS_H

#include "../core/state.h"
#include "cuda.h"

// The result of a call of the runtime API, which leaves cudaGetLastError as it was.
#define RESULT_OF(call)                                                                                      \
    __extension__({                                                                                          \
        cudaError_t earlier_ = this_thread()->last_error;                                                    \
        cudaError_t error_ = (cudaError_t)(call);                                                            \
        this_thread()->last_error = earlier_;                                                                \
        cu2port_result(error_);                                                                              \
    })
// Evaluates `call` under the lock.
#define DRIVER_CALL(call) RESULT_OF(API_CALL((cudaError_t)(call)))
#define DRIVER_CLEANUP(call) RESULT_OF(API_CLEANUP((cudaError_t)(call)))

CUresult cu2port_result(cudaError_t error);

static inline void *pointer_of(CUdeviceptr address) {
    return (void *)(uintptr_t)address;
}

// The rest need the lock. Each handle is in the runtime's table, so that a stale one is told without being
// read.
typedef enum { HANDLE_CONTEXT = 1, HANDLE_MODULE, HANDLE_FUNCTION, HANDLE_LINK } HandleKind;

static inline void *add_handle(void *handle, HandleKind kind) {
    cu2port_tree_put(&cu2port_runtime.driver_handles, handle, kind, handle);
    return handle;
}

static inline bool is_handle(const void *handle, HandleKind kind) {
    const Span *span = cu2port_tree_at_or_before(&cu2port_runtime.driver_handles, handle);
    return handle && span && span->address == handle && span->size == kind;
}

// The calling thread's context, or else its device's primary one.
CUcontext cu2port_context_in_use(void);
// Unloads the context's modules. Their device is idle.
void cu2port_modules_unload(CUcontext context);

#endif
