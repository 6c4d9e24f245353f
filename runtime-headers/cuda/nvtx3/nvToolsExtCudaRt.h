/* NVTX's names for the runtime's objects, which have no effect. */
#ifndef CU2PORT_NVTOOLSEXTCUDART_H
#define CU2PORT_NVTOOLSEXTCUDART_H
#pragma GCC system_header

#include "../driver_types.h"
#include "nvToolsExt.h"

static __inline__ void nvtxNameCudaDeviceA(int device, const char *name) {}
static __inline__ void nvtxNameCudaStreamA(cudaStream_t stream, const char *name) {}
static __inline__ void nvtxNameCudaEventA(cudaEvent_t event, const char *name) {}

#endif
