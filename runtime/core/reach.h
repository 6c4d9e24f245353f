// Which host memory a kernel may reach through stored pointers, and so must be lent to it. Managed memory
// always counts. Pinned and registered memory counts once it is exposed: once its address has been seen to go
// to a device.
#ifndef CU2PORT_CORE_REACH_H
#define CU2PORT_CORE_REACH_H

#include "memory.h"

void cu2port_reach_enter(Allocation *allocation);
void cu2port_reach_forget(const Allocation *allocation);

void cu2port_reach_expose(Allocation *allocation);
// Exposes the pinned memory whose address is among the bytes, aligned as it will be at `destination`.
void cu2port_reach_scan(const char *bytes, size_t size, const void *destination);
// For bytes that go to a device and cannot be scanned.
void cu2port_reach_miss(void);

// Moves `*cursor`, which starts as NULL, to the next allocation that the stream's kernels may reach.
bool cu2port_reach_next(const Stream *stream, const void **cursor);

#endif
