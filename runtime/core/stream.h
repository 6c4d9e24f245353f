// A stream is an in-order OpenCL queue. Barriers between queues give the default stream its meaning.
#ifndef CU2PORT_CORE_STREAM_H
#define CU2PORT_CORE_STREAM_H

#include <stdint.h>

#include "state.h"

typedef struct Capture Capture;

struct CUstream_st {
    Device *device;
    cl_command_queue queue;
    unsigned flags;
    const Thread *owner;                      // of a per-thread stream
    struct cudaAccessPolicyWindow cache_hint; // only kept
    uint64_t submitted;                       // counts commands
    uint64_t finished;                        // that count when the host last saw the queue empty
    uint64_t seen_by_default;                 // that count when the default stream last waited for this one
    uint64_t seen_of_default;                 // the default stream's when this one last waited for it
    cl_event context_user;                    // the last kernel that may have printed or faulted
    cl_event poll_marker;                     // for cudaStreamQuery
    uint64_t polled;                          // the count of commands before it
    struct Allocation *first_freed, *last_freed; // by cudaFreeAsync, and not yet released
    Capture *capture;
    bool is_unjoined; // has captured work that no other stream waits for
};

// Work for a stream. `data` holds no pointers into itself, so a graph can keep a copy and run it again.
typedef struct {
    enum cudaGraphNodeType type;
    cudaError_t (*run)(Stream *stream, const void *data);
    const void *data;
    size_t size;
} Operation;

Stream *cu2port_stream_new(Device *device, unsigned flags);
// NULL if the handle is not a live stream.
Stream *cu2port_stream_find(cudaStream_t handle);
// For a reset of the device, which is idle.
void cu2port_streams_reset(Device *device);
void cu2port_events_reset(const Device *device);

// Orders the stream as CUDA does and runs the operation, or adds it to the stream's capture.
cudaError_t cu2port_submit(cudaStream_t handle, Operation operation);
// An operation calls this after it enqueues commands.
void cu2port_stream_flush(Stream *stream);
// An event, for the caller to release, that happens when the stream reaches this point.
cl_event cu2port_stream_mark(Stream *stream);
// The same, but the stream is not made to wait for others first.
cl_event cu2port_stream_marker(const Stream *stream);
void cu2port_stream_follow(Stream *stream, cl_event event);
// Negative if its command has failed.
cl_int cu2port_event_status(cl_event event);
bool cu2port_has_happened(cl_event event);
// Releases the event in the slot, if there is one, and gives it another.
void cu2port_event_replace(cl_event *slot, cl_event event);

static inline bool is_idle(const Stream *stream) {
    return stream->finished == stream->submitted;
}

// Lets the lock go while it waits.
void cu2port_stream_finish(Stream *stream);
// So do these. Then they show what kernels printed, and return the device's fault.
cudaError_t cu2port_stream_wait(Stream *stream);
cudaError_t cu2port_device_wait(Device *device);
cudaError_t cu2port_devices_wait(void);

// For calls that a capture rules out: invalidates this thread's captures on the device, if there are any.
cudaError_t cu2port_capture_forbid(const Device *device);

// A host function in stream order. Exactly one of the two functions is set.
typedef struct {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t handle;
    void *data;
} HostCall;

Operation cu2port_host_operation(const HostCall *call);

static inline bool has_pending_host_functions(void) {
    return __atomic_load_n(&cu2port_runtime.pending_host_functions, __ATOMIC_ACQUIRE) > 0;
}

#endif
