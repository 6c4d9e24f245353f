// What the libraries stand on. A job is one library call, run in stream order: it views the program's memory
// as OpenCL buffers, takes scratch memory and runs kernels. After its first error, all of that does nothing.
#ifndef CU2PORT_CORE_JOB_H
#define CU2PORT_CORE_JOB_H

#include "loans.h"
#include "scalar.h"
#include "stream.h"

// OpenCL C as a string. It cannot hold directives. It is built after the prelude in job.cl.
#define OPENCL_TEXT(...) #__VA_ARGS__
// Declares types for the host, and as the string `name` for kernels.
#define SHARED_WITH_KERNELS(name, ...)                                                                       \
    __VA_ARGS__                                                                                              \
    static const char name[] __attribute__((unused)) = #__VA_ARGS__

typedef struct {
    Stream *stream;
    cudaDataType type; // what its kernels compute in
    cudaError_t error;
    Loans loans;
    List scratch;
} Job;

typedef struct {
    cl_mem buffer;   // NULL for a null pointer
    cl_ulong offset; // in bytes
} View;

typedef void JobFunction(Job *job, const void *data);

// Takes the lock. A graph may keep a copy of `data`. The error is not recorded for cudaGetLastError.
cudaError_t cu2port_job_submit(cudaStream_t stream, cudaDataType type, JobFunction *function,
                               const void *data, size_t size);
// Whether there is a working device. Takes the lock.
bool cu2port_job_can_start(void);
void cu2port_job_fail(Job *job, cudaError_t error);

// Fails the job unless a device can reach the address.
View cu2port_job_view(Job *job, const void *address);
View cu2port_job_view_or_null(Job *job, const void *address);
View cu2port_job_scratch(Job *job, size_t size);
// These two wait for the stream.
void cu2port_job_read(Job *job, void *to, View from, size_t size);
void cu2port_job_write(Job *job, View to, const void *from, size_t size);

// An alpha or a beta. One in device memory is read when the stream reaches the call.
typedef struct {
    Scalar value;
    const void *on_device;
    cudaDataType type;
    bool is_missing; // its pointer was null
} Factor;

Factor cu2port_factor(const void *pointer, cudaDataType type, bool is_on_device);
Scalar cu2port_job_factor(Job *job, Factor factor);

// `declarations` come before `kernels` in the source. Both are static strings.
typedef struct {
    const char *name, *declarations, *kernels;
} Source;

typedef struct {
    const void *value;
    size_t size; // 0 for a Scalar, which is passed in the job's type
} Argument;

// What kernels take as VIEW(name), T, long, and a shared struct.
#define PASS_VIEW(view) {&(view).buffer, sizeof(cl_mem)}, PASS(view.offset)
#define PASS_SCALAR(scalar) {&(scalar), 0}
#define PASS_LONG(value) {&(cl_long){(value)}, sizeof(cl_long)}
#define PASS(object) {&(object), sizeof(object)}

typedef struct {
    int64_t x, y, z;
} Range;

// Runs at least `range` work-items: x is rounded up to whole groups.
void cu2port_job_run(Job *job, const Source *source, const char *kernel, Range range,
                     const Argument *arguments, size_t count);
#define JOB_RUN(job, source, kernel, range, ...)                                                             \
    do {                                                                                                     \
        const Argument arguments_[] = {__VA_ARGS__};                                                         \
        cu2port_job_run(job, source, kernel, range, arguments_, COUNT_OF(arguments_));                       \
    } while (0)

#endif
