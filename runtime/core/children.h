// The launches that kernels have queued; see cu2port/device/children.h.
#ifndef CU2PORT_CORE_CHILDREN_H
#define CU2PORT_CORE_CHILDREN_H

#include "launch.h"

enum { CHILD_QUEUE_SIZE = 32 << 20 };

// Follows the kernel, which has just been enqueued, with all its descendants. Keeps the lock while it waits
// for each grid that may launch others, so the queue has one writer at a time.
void cu2port_children_run(Stream *stream, const Kernel *parent);

#endif
