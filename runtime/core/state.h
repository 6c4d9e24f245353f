// The runtime's state, and the one lock over it. Every internal function expects the lock to be held;
// those that wait say that they let it go.
#ifndef CU2PORT_CORE_STATE_H
#define CU2PORT_CORE_STATE_H

#include <pthread.h>

#include "cu2port/abi.h"
#include "cu2port/devices.h"
#include "cuda_runtime_api.h"
#include "opencl.h"
#include "support.h"
#include "tree.h"

// Copies of the runtime in one process share their state. Raise this in each release that changes a struct
// that can be reached from Runtime, or what one means.
#define STATE_VERSION 1

// A library's calls of these stay with its own copy, which has checked the version.
#pragma GCC visibility push(hidden)

enum {
    MAX_BLOCK_SIZE = 1024,
    DEFAULT_SHARED_SIZE = 48 * 1024,
    LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1,
    MAX_NESTED_LAUNCHES = 16,
    MAX_NESTED_CONTEXTS = 64
};

typedef struct CUstream_st Stream;

// What the program can set, and a reset takes back.
typedef struct {
    size_t limits[LIMIT_COUNT];
    unsigned flags;
    unsigned enabled_peers; // a bit for each ordinal
    unsigned pool_peers;    // likewise, where a pool is open to this device
    enum cudaFuncCache cache_preference;
    enum cudaSharedMemConfig shared_banks;
    cudaMemPool_t pool; // NULL for the default one
} DeviceSettings;

typedef struct {
    int ordinal;
    cu2port_device_info info;
    cl_command_queue service_queue; // for the runtime's own copies, which follow no stream
    Stream *default_stream;
    List streams;
    cudaError_t fault; // sticky until cudaDeviceReset
    cu2port_context *kernel_context;
    bool has_unread_context; // a kernel may have written to it since it was last read
    bool has_late_text;      // its printed text has been waited for in vain
    struct CUctx_st *primary_context;
    cudaMemPool_t default_pool;
    size_t allocated_size;
    enum {
        OVERSIZE_UNTRIED,
        OVERSIZE_GIVEN,
        OVERSIZE_REFUSED
    } oversize; // a buffer past the driver's stated limit
    DeviceSettings settings;
} Device;

// What stands between <<< and >>>.
typedef struct {
    dim3 grid, block;
    size_t shared_size;
    cudaStream_t stream;
} Configuration;

// A host thread's own state, which needs no lock.
typedef struct {
    int ordinal;
    cudaError_t last_error;
    cudaError_t raised; // the fault that the call in progress has met
    bool is_in_host_function;
    enum cudaStreamCaptureMode capture_mode;
    Configuration configurations[MAX_NESTED_LAUNCHES];
    int configuration_count;
    // The driver API's stack. Below it lies the primary context of the device that the runtime API has set,
    // if any.
    struct CUctx_st *contexts[MAX_NESTED_CONTEXTS];
    int context_count, ordinal_below;
    bool has_set_device, has_left_context;
    cudaStream_t blas_stream; // these two are for the cuBLAS that has no handles
    int blas_error;
} Thread;

// The builds in progress. They have a lock of their own, since a build holds the runtime's.
typedef struct {
    pthread_mutex_t lock;
    List list;
    bool is_watched;
} Builds;

// All devices share a context, and so an address space.
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed; // something that threads take turns with has come free
    Thread *(*this_thread)(void);
    bool has_tried_to_start;
    cudaError_t outage;                      // why no call can work: there is no device, or the process ends
    cudaError_t unread[CU2PORT_MAX_DEVICES]; // faults that the program has not asked about; atomic

    cl_context context;
    cu2port_svm_level svm;
    bool has_svm_atomics;
    bool is_direct; // kernels run in this process and take any of its addresses
    int device_count;
    Device *devices;
    uint64_t driver_digest; // of the driver's files, and of the environment that it started in
    Builds builds;

    List arrivals; // descriptions of modules that are not indexed yet
    List modules, linked_symbols;
    Tree kernels, symbols; // by stub, and by shadow
    unsigned warp_size;
    bool has_refused_a_module;
    cl_event last_cooperative;

    Tree allocations;
    Tree slabs;      // of shared virtual memory, but for the mapped ones
    List open_slabs; // those that several ranges are cut from
    size_t slabs_made;
    cl_command_queue cleanup_queue; // frees the slabs that pending kernels have been told of
    Tree exposed, unexposed;        // see reach.h
    bool follows_pointers;          // some kernel does
    bool has_missed_addresses;
    unsigned pending_host_functions; // atomic

    Tree events, arrays, mipmaps, textures, graphs, executables, pools;
    Tree driver_handles;
    List bindings, captures;
    unsigned long long last_capture_id;
    List fft_plans; // by handle less one; NULL where destroyed
} Runtime;

// The process's one state; see instance.c.
Runtime *cu2port_instance(void);
#define cu2port_runtime (*cu2port_instance())
// Whether another library of the process holds a runtime that this one cannot work with. Says so.
bool cu2port_instance_conflicts(void);
// Keeps the library that holds the address from being unloaded.
void cu2port_keep_loaded(const void *address);

static inline Thread *this_thread(void) {
    return cu2port_runtime.this_thread();
}

void cu2port_lock(void);
void cu2port_unlock(void);
// Lets the lock go until another thread announces a change.
void cu2port_await_change(void);
void cu2port_announce_change(void);

// Takes the lock, starts the runtime if need be, and says whether a call may proceed.
bool cu2port_enter(void);
// Why it may not: there is an outage, or the current device has faulted.
cudaError_t cu2port_obstacle(void);
// Lets the lock go. Returns the fault that the call has met, or else `error`.
cudaError_t cu2port_conclude(cudaError_t error);
// Keeps the error for cudaGetLastError.
cudaError_t cu2port_record(cudaError_t error);

// The body of an API function: evaluates `call` under the lock, or gives `otherwise`.
#define API_BODY(may_proceed, call, otherwise)                                                               \
    cu2port_record(cu2port_conclude((may_proceed) ? (call) : (otherwise)))
#define API_CALL(call) API_BODY(cu2port_enter(), call, cu2port_obstacle())
// For a call that works after a fault.
#define API_QUERY(call) API_BODY(cu2port_enter() || cu2port_runtime.context, call, cu2port_obstacle())
// For a call that frees or waits, and so has nothing left to do in the destructor of a global object.
#define API_CLEANUP(call) API_BODY(cu2port_enter(), call, has_shut_down() ? cudaSuccess : cu2port_obstacle())
// Writes the answer of a query through the caller's pointer.
#define ANSWER(pointer, value) ((pointer) ? (*(pointer) = (value), cudaSuccess) : cudaErrorInvalidValue)

static inline bool has_shut_down(void) {
    return cu2port_runtime.outage == cudaErrorCudartUnloading;
}

Device *cu2port_current_device(void);
// NULL if there is none of that ordinal.
Device *cu2port_device_at(int ordinal);
DeviceSettings cu2port_default_settings(void);
// As cudaDeviceReset. Lets the lock go while it waits.
cudaError_t cu2port_device_reset(Device *device);
// The most shared memory that a block can opt in to.
size_t cu2port_max_shared_size(const Device *device);

// For a failure that CUDA would not have had. Prints the message, unless the device has faulted already, and
// makes the error sticky. Few programs check a launch, so one that never reads it exits with status 1.
// `device` is NULL during an outage. Returns the device's fault.
cudaError_t cu2port_fault(const Device *device, cudaError_t error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// For OpenCL calls that only a broken driver or a lack of resources can fail: faults the current device.
bool cu2port_require(cl_int status, const char *action);
// Faults the device if a command has failed, by the status of a wait or of an event.
void cu2port_check_run(const Device *device, cl_int status);
// The first fault that the program has not read.
cudaError_t cu2port_unread_fault(void);
bool cu2port_is_error(cudaError_t code);
// As cudaGetErrorName and cudaGetErrorString, which count as reading.
const char *cu2port_error_name(cudaError_t error);
const char *cu2port_error_text(cudaError_t error);

// Has the process's exit wait for the devices, and heed unread faults.
void cu2port_arrange_exit(void);

#pragma GCC visibility pop

#endif
