// clock() and clock64().
#ifndef CU2PORT_DEVICE_CLOCK_H
#define CU2PORT_DEVICE_CLOCK_H

#include "../abi.h"
#include "atomics.h"

namespace cu2port {
__device__ long long read_clock(unsigned long long *counter) CU2PORT_BUILTIN(cu_clock, LpL);
}

__device__ inline long long clock64() {
    const size_t place = offsetof(cu2port_context, clock) / sizeof(long long);
    return cu2port::read_clock((unsigned long long *)cu2port::primitive::context() + place);
}

// It has 32 bits on a GPU too.
CU2PORT_DEVICE_SIDE(__device__ inline long clock() { return (unsigned)clock64(); })

#endif
