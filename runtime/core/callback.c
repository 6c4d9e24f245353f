// Host functions in stream order. The stream waits at a gate while a thread of ours runs the function.
#include <pthread.h>
#include <stdlib.h>

#include "stream.h"

typedef struct {
    HostCall call;
    cl_event gate;
} PendingCall;

static void invoke(const HostCall *call) {
    this_thread()->is_in_host_function = true;
    if (call->function)
        call->function(call->data);
    else
        call->callback(call->handle, cudaSuccess, call->data);
    this_thread()->is_in_host_function = false;
}

static void open_gate(PendingCall *pending) {
    __atomic_sub_fetch(&cu2port_runtime.pending_host_functions, 1, __ATOMIC_RELEASE);
    clSetUserEventStatus(pending->gate, CL_COMPLETE);
    clReleaseEvent(pending->gate);
    free(pending);
}

static void *invoke_and_open_gate(void *pending) {
    invoke(&((const PendingCall *)pending)->call);
    open_gate(pending);
    return NULL;
}

// The driver's own thread should not block, and the function may.
static void CL_CALLBACK start_thread(cl_event event, cl_int status, void *pending) {
    (void)event;
    (void)status;
    pthread_t thread;
    if (pthread_create(&thread, NULL, invoke_and_open_gate, pending) == 0)
        pthread_detach(thread);
    else
        invoke_and_open_gate(pending);
}

static cudaError_t run_host_call(Stream *stream, const void *data) {
    const HostCall *call = data;
    // Devices without shared virtual memory include Oclgrind, whose clFlush would spin at the gate.
    if (cu2port_runtime.svm == CU2PORT_SVM_NONE) {
        cudaError_t error = cu2port_stream_wait(stream);
        cu2port_unlock();
        invoke(call);
        cu2port_lock();
        return error;
    }
    cl_int status = CL_SUCCESS;
    cl_event gate = clCreateUserEvent(cu2port_runtime.context, &status);
    if (!cu2port_require(status, "create a user event"))
        return cudaErrorUnknown;
    cl_event reached = cu2port_stream_mark(stream);
    cu2port_stream_follow(stream, gate);
    PendingCall *pending = cu2port_duplicate(&(PendingCall){*call, gate}, sizeof *pending);
    __atomic_add_fetch(&cu2port_runtime.pending_host_functions, 1, __ATOMIC_RELAXED);
    if (!cu2port_require(clSetEventCallback(reached, CL_COMPLETE, start_thread, pending), "watch an event"))
        open_gate(pending);
    clReleaseEvent(reached);
    return cudaSuccess;
}

Operation cu2port_host_operation(const HostCall *call) {
    return (Operation){cudaGraphNodeTypeHost, run_host_call, call, sizeof *call};
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    HostCall call = {.function = function, .data = data};
    return API_CALL(function ? cu2port_submit(stream, cu2port_host_operation(&call)) : cudaErrorInvalidValue);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned int flags) {
    HostCall call = {.callback = callback, .handle = stream, .data = data};
    return API_CALL(callback && !flags ? cu2port_submit(stream, cu2port_host_operation(&call))
                                       : cudaErrorInvalidValue);
}
