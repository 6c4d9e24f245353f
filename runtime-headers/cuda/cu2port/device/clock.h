// clock() and clock64(). OpenCL C has no clock, so each reading advances a counter that the device shares. It
// rises, and a loop that waits on it ends, but it does not measure time.
#ifndef CU2PORT_DEVICE_CLOCK_H
#define CU2PORT_DEVICE_CLOCK_H

#include "../abi.h"
#include "atomics.h"

__device__ inline long long clock64() {
    const unsigned long long ticks = 32; // about the cycles that a reading takes
    const size_t place = offsetof(cu2port_context, clock) / sizeof ticks;
    return (long long)atomicAdd((unsigned long long *)cu2port::primitive::context() + place, ticks);
}

// It has 32 bits on a GPU too.
CU2PORT_DEVICE_SIDE(__device__ inline long clock() { return (unsigned)clock64(); })

#endif
