// The runtime's state, and the one lock over it. Every internal function expects the lock to be held;
// those that wait say that they let it go.
#ifndef CU2PORT_CORE_STATE_H
#define CU2PORT_CORE_STATE_H

#include "cu2port/abi.h"
#include "cu2port/devices.h"
#include "cuda_runtime_api.h"
#include "opencl.h"
#include "support.h"

enum {
    MAX_BLOCK_SIZE = 1024,
    DEFAULT_SHARED_SIZE = 48 * 1024,
    LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1
};

typedef struct CUstream_st Stream;

typedef struct {
    int ordinal;
    cu2port_device_info info;
    cl_command_queue service_queue; // for the runtime's own copies, which follow no stream
    Stream *default_stream;
    List streams;
    cudaError_t fault; // sticky until cudaDeviceReset
    cu2port_context *kernel_context;
    size_t allocated_size;
    size_t limits[LIMIT_COUNT];
    unsigned flags;
    unsigned enabled_peers; // a bit for each ordinal
    enum cudaFuncCache cache_preference;
    enum cudaSharedMemConfig shared_banks;
} Device;

// All devices share a context, and so an address space.
typedef struct {
    cl_context context;
    cu2port_svm_level svm;
    bool is_direct; // kernels run in this process and take any of its addresses
    int device_count;
    Device *devices;
} Runtime;

extern Runtime cu2port_runtime;

void cu2port_lock(void);
void cu2port_unlock(void);

// Takes the lock, starts the runtime if need be, and says whether a call may proceed.
bool cu2port_enter(void);
// Why it may not: there is no device, or the current one has faulted.
cudaError_t cu2port_obstacle(void);
// Lets the lock go, and records the error for cudaGetLastError.
cudaError_t cu2port_leave(cudaError_t error);
cudaError_t cu2port_record(cudaError_t error);

// The body of an API function: evaluates `call` under the lock.
#define API_CALL(call) cu2port_leave(cu2port_enter() ? (call) : cu2port_obstacle())
// The same, for a call that works after a fault.
#define API_QUERY(call)                                                                                      \
    cu2port_leave(cu2port_enter() || cu2port_runtime.context ? (call) : cu2port_obstacle())
// Writes the answer of a query through the caller's pointer.
#define ANSWER(pointer, value) ((pointer) ? (*(pointer) = (value), cudaSuccess) : cudaErrorInvalidValue)

Device *cu2port_current_device(void);
// NULL if there is none of that ordinal.
Device *cu2port_device_at(int ordinal);
void cu2port_make_current(const Device *device);
// The most shared memory that a block can opt in to.
size_t cu2port_max_shared_size(const Device *device);

// For OpenCL calls that only a broken driver or a lack of resources can fail.
void cu2port_require(cl_int status, const char *action);

#endif
