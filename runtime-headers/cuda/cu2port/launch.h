/* What a translated launch calls: the site pushes its configuration, and the kernel's host stub pops it. */
#ifndef CU2PORT_LAUNCH_H
#define CU2PORT_LAUNCH_H

#include "../driver_types.h"

CU2PORT_BEGIN_C

/* The stack belongs to the calling thread, so a launch may appear among another's arguments. */
void cu2port_push_configuration(dim3 grid, dim3 block, size_t shared_size CU2PORT_DEFAULT(0),
                                cudaStream_t stream CU2PORT_DEFAULT(0));

/* Pops a configuration and does what cudaLaunchKernel does. A stub that is not registered is a fault. */
cudaError_t cu2port_launch_configured(const void *stub, void **arguments);

/* The managed memory behind a __managed__ variable, which starts as a copy of `first_value`. */
void *cu2port_managed_variable(const void *first_value, size_t size);

CU2PORT_END_C

#endif
