// The row of cu2port/targets.def that a module is built for on a device.
#ifndef CU2PORT_CORE_TARGET_H
#define CU2PORT_CORE_TARGET_H

#include "state.h"

enum {
    OWN_WARPS = 1,  // a warp's operations are the device's, and take no memory
    LANES_WAIT = 2, // lanes wait for each other by themselves, so stepping takes none either
    ROW_BY_ROW = 4  // a hardware warp may end with its row of the block
};

typedef struct {
    cl_program program; // NULL until built
    unsigned traits;
    unsigned lanes; // of a hardware warp
    bool is_flat;   // a block is launched as one row
} Build;

// Builds for the first row that fits the device and passes the probe. With `for_short_rows`, for the blocks
// that cu2port_has_short_rows finds. If the source does not build, that is a fault and there is no program.
Build cu2port_target_build(const cu2port_module *module, const Device *device, bool for_short_rows);
// Whether that block needs the other build.
bool cu2port_has_short_rows(const Build *build, const cu2port_kernel *kernel, dim3 block);
size_t cu2port_scratch_size(const Build *build, const cu2port_module *module, const cu2port_kernel *kernel,
                            size_t threads);
cl_int cu2port_target_enqueue(const Build *build, cl_command_queue queue, cl_kernel kernel, dim3 grid,
                              dim3 block, cl_event *done);

#endif
