// modes: opencl
// on hip: refused
// A program in which OpenGL is one option links, and is told that it cannot share.
#include <cstdio>
#include <cuda_gl_interop.h>

int main() {
    cudaGraphicsResource *resource;
    void *pointer;
    size_t size;
    cudaArray_t array;
    bool ok = cudaGraphicsGLRegisterBuffer(&resource, 1, cudaGraphicsMapFlagsNone) == cudaErrorNotSupported;
    ok &= cudaGraphicsGLRegisterImage(&resource, 1, 0, cudaGraphicsRegisterFlagsReadOnly) == cudaErrorNotSupported;
    ok &= cudaGetLastError() == cudaErrorNotSupported;
    cudaError_t others[] = {cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsReadOnly),
                            cudaGraphicsMapResources(1, &resource),
                            cudaGraphicsResourceGetMappedPointer(&pointer, &size, resource),
                            cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0),
                            cudaGraphicsUnmapResources(1, &resource),
                            cudaGraphicsUnregisterResource(resource)};
    for (cudaError_t error : others)
        ok &= error == cudaErrorInvalidResourceHandle;
    puts(ok ? "PASS" : "FAIL");
}
