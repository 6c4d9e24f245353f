// The devices that a check is for.
#pragma once

#include "support/diagnostics.h"

#include <stdint.h>

// A bit for each row of devices.def. With none, a need is measured against the least of them.
typedef unsigned Devices;

typedef enum {
    NEED_DOUBLES,
    NEED_WIDE_ATOMICS,
    NEED_STORED_POINTERS,
    NEED_FLOAT_ATOMICS,
    NEED_OWN_WARPS,
    NEED_LANES_THAT_WAIT,
    NEED_SHARED_BYTES,
    NEED_THREADS,
} Need;

typedef struct {
    const char *device; // NULL if all have enough
    uint64_t has;
} Lack;

// A name is a device's, or that of its row in the table of targets. False, with an error, for any other.
bool devices_read(Strings names, Location location, Devices *devices, Diagnostics *diags);
// 0 if there is none.
Devices devices_named(const char *name);
// The device that has least, if that is less than the amount. A feature counts as 1.
Lack devices_lack(Devices devices, Need need, uint64_t amount);
