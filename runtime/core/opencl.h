// The OpenCL API as the runtime uses it: 1.2, and 2.0's shared virtual memory where a device has it.
#ifndef CU2PORT_CORE_OPENCL_H
#define CU2PORT_CORE_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#endif
