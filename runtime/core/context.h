// A device's cu2port_context: where its kernels print, fault and allocate.
#ifndef CU2PORT_CORE_CONTEXT_H
#define CU2PORT_CORE_CONTEXT_H

#include "state.h"

// Its device address, for a launch. It is made on first use, with the device's limits of that moment. NULL
// after a fault.
cu2port_context *cu2port_context_of(Device *device);
// How far after it the launches of kernels are queued.
size_t cu2port_context_queue_offset(const cu2port_context *context);
// Shows what kernels have printed, and returns the device's fault. The text stays for a later call while a
// kernel that may add to it is pending.
cudaError_t cu2port_context_poll(Device *device);
// The same, but if there is text it gives such kernels some time to end, and lets the lock go meanwhile.
cudaError_t cu2port_context_collect(Device *device);

// For these two the device must be idle.
bool cu2port_context_has_used_heap(const Device *device);
void cu2port_context_discard(Device *device);

// Formats print records as printf would have.
void cu2port_print_records(const char *records, size_t size);

#endif
