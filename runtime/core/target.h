// The row of cu2port/targets.def that a module is built for on a device.
#ifndef CU2PORT_CORE_TARGET_H
#define CU2PORT_CORE_TARGET_H

#include "variant.h"

enum {
    OWN_WARPS = 1,  // a warp's operations are the device's, and take no memory
    LANES_WAIT = 2, // lanes wait for each other by themselves, so stepping takes none either
    ROW_BY_ROW = 4, // a hardware warp may end with its row of the block
    FULL_BLOCKS = 8 // the driver runs blocks of CUDA's largest size, though it reports less
};

typedef struct {
    cl_program program; // NULL until built
    unsigned traits;
    unsigned lanes; // of a hardware warp
    Variant variant;
} Build;

// Builds for the first row that fits the device and passes the probe. If the source does not build, that is a
// fault and there is no program.
Build cu2port_target_build(const cu2port_module *module, const Device *device, Variant variant);

#endif
