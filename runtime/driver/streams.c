// Streams and events, whose handles are the runtime API's.
#include "calls.h"

CUresult cuStreamCreate(CUstream *stream, unsigned int flags) {
    return RESULT_OF(cudaStreamCreateWithFlags(stream, flags));
}

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned int flags, int priority) {
    return RESULT_OF(cudaStreamCreateWithPriority(stream, flags, priority));
}

CUresult cuStreamDestroy(CUstream stream) {
    return RESULT_OF(cudaStreamDestroy(stream));
}

CUresult cuStreamSynchronize(CUstream stream) {
    return RESULT_OF(cudaStreamSynchronize(stream));
}

CUresult cuStreamQuery(CUstream stream) {
    return RESULT_OF(cudaStreamQuery(stream));
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned int flags) {
    return RESULT_OF(cudaStreamWaitEvent(stream, event, flags));
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return RESULT_OF(cudaLaunchHostFunc(stream, function, data));
}

CUresult cuEventCreate(CUevent *event, unsigned int flags) {
    return RESULT_OF(cudaEventCreateWithFlags(event, flags));
}

CUresult cuEventDestroy(CUevent event) {
    return RESULT_OF(cudaEventDestroy(event));
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
    return RESULT_OF(cudaEventRecord(event, stream));
}

CUresult cuEventSynchronize(CUevent event) {
    return RESULT_OF(cudaEventSynchronize(event));
}

CUresult cuEventQuery(CUevent event) {
    return RESULT_OF(cudaEventQuery(event));
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return RESULT_OF(cudaEventElapsedTime(milliseconds, start, end));
}
