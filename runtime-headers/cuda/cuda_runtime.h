/* The runtime API with its C++ forms; in a .cu file, also all that nvcc declares without being asked. */
#ifndef __CUDA_RUNTIME_H__ /* programs test for this name */
#define __CUDA_RUNTIME_H__
#ifdef __CUDA__ /* the parser names this file by its path, which would make it the user's */
#pragma GCC system_header
#endif

#include "cuda_runtime_api.h"
#include "vector_functions.h"

#ifdef __cplusplus
#include "channel_descriptor.h"
#include "cu2port/overloads.h"
#endif

#if defined(__CUDACC__) && defined(__cplusplus)
/* First, because clang wants the device's overloads declared before the standard library's. */
#include "cu2port/device/all.h"

#include "cu2port/device/heap.h"
#include "cu2port/device/references.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

#endif
