/* Sharing with OpenGL is not provided. These link, for programs in which it is one option, and fail. */
#ifndef CU2PORT_CUDA_GL_INTEROP_H
#define CU2PORT_CUDA_GL_INTEROP_H

#include "cuda_runtime_api.h"

CU2PORT_BEGIN_C

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned int buffer,
                                         unsigned int flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned int image,
                                        unsigned int target, unsigned int flags);

CU2PORT_END_C

#endif
