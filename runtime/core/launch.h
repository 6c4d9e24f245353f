// A launch, with its arguments copied so that it can be run later or again.
#ifndef CU2PORT_CORE_LAUNCH_H
#define CU2PORT_CORE_LAUNCH_H

#include "module.h"
#include "stream.h"

typedef struct {
    dim3 grid, block;
    size_t shared_size;
    bool is_cooperative;
} Shape;

// Checks a launch on the current device, and packs it. The caller frees the operation's data.
cudaError_t cu2port_launch_pack(Operation *operation, const void *stub, Shape shape, void **arguments);

// Checks a launch and enqueues it, with no regard to other streams. The arguments lie one after another.
cudaError_t cu2port_launch_now(Stream *stream, Kernel *kernel, Shape shape, const char *arguments);

// Runs a kernel without parameters on one thread, whatever the streams are doing, and waits for it.
void cu2port_launch_initializer(Kernel *kernel, Device *device);

// The most dynamic shared memory that a launch may ask for.
size_t cu2port_dynamic_shared_limit(const Kernel *kernel, const Device *device);
// The most threads in a block by CUDA's rules, which a device may not reach.
size_t cu2port_block_size_limit(const Kernel *kernel);

#endif
