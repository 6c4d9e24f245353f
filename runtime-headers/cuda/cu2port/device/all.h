// Every device name that nvcc offers with no #include. It needs host_defines.h and the vector types, and
// libc.h must come before the first standard header.
#ifndef CU2PORT_DEVICE_ALL_H
#define CU2PORT_DEVICE_ALL_H
#pragma GCC system_header

#include "libc.h"

#include "atomics.h"
#include "clock.h"
#include "conversions.h"
#include "integers.h"
#include "math.h"
#include "rounding.h"
#include "simd.h"
#include "special.h"
#include "threads.h"
#include "warp.h"

#endif
