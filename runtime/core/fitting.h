// Finds the build of a kernel that can run a launch on a device.
#ifndef CU2PORT_CORE_FITTING_H
#define CU2PORT_CORE_FITTING_H

#include "launch.h"

// NULL, after a fault, if none can.
Entry *cu2port_fit(const Kernel *kernel, const Device *device, Shape shape);

// The kernel's argument for the memory in which its threads meet.
typedef struct {
    size_t local_size; // 0 if the argument is `buffer`
    cl_mem buffer;     // may be NULL. Release it once the launch is enqueued
} Scratch;

Scratch cu2port_scratch_make(const Kernel *kernel, const Entry *entry, const Stream *stream, Shape shape);

#endif
