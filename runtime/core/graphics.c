// Sharing with graphics, which always fails.
#include "cuda_gl_interop.h"
#include "state.h"
#include "support.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

// Programs that draw often leave this result unread.
static cudaError_t refuse(cudaGraphicsResource_t *resource) {
    if (resource)
        *resource = NULL;
    cu2port_warn("buffers and images cannot be shared with OpenGL; copy the data through host memory");
    return cu2port_record(cudaErrorNotSupported);
}

static cudaError_t unregistered(void) {
    return cu2port_record(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned int buffer,
                                         unsigned int flags) {
    return refuse(resource);
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned int image,
                                        unsigned int target, unsigned int flags) {
    return refuse(resource);
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
    return unregistered();
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned int flags) {
    return unregistered();
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources, cudaStream_t stream) {
    return unregistered();
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources, cudaStream_t stream) {
    return unregistered();
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *size,
                                                 cudaGraphicsResource_t resource) {
    return unregistered();
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t resource,
                                                  unsigned int index, unsigned int level) {
    return unregistered();
}
