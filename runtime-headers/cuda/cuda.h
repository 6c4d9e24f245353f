/* The driver API is not provided. Most programs include this name only for CUDA_VERSION. */
#ifndef CU2PORT_CUDA_H
#define CU2PORT_CUDA_H

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12000

/* Some compare the runtime's results with it. */
typedef enum cudaError_enum { CUDA_SUCCESS = 0 } CUresult;

#endif
