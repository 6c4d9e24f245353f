// What the runtime must know of the driver as a library in this process, and do about its faults.
#ifndef CU2PORT_CORE_DRIVER_H
#define CU2PORT_CORE_DRIVER_H

#include "state.h"

typedef struct {
    size_t object_count, stack_size; // as they were
} DriverStart;

// These two surround the calls that load and start the driver. The second sets `driver_digest`.
DriverStart cu2port_driver_starting(void);
void cu2port_driver_started(DriverStart start);

// As clFinish.
cl_int cu2port_finish(cl_command_queue queue);

bool cu2port_is_pocl(const Device *device);
// PoCL 4 to 6 take any `asm` statement for a call of a function of their own, and crash.
bool cu2port_crashes_on_asm(const Device *device);

#endif
