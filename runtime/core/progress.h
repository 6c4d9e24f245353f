// Builds in progress. One that takes more than two seconds says so on a terminal.
#ifndef CU2PORT_CORE_PROGRESS_H
#define CU2PORT_CORE_PROGRESS_H

#include "state.h"

typedef struct Progress Progress;

// These two surround a call that may build kernels. The name must last until the end.
Progress *cu2port_progress_begin(const char *name, const Device *device);
void cu2port_progress_end(Progress *progress);

// For a launch that the driver compiles in the background, between its submission and its start.
void cu2port_progress_watch(const char *name, const Device *device, cl_event launch);
// Whether the driver is at such a launch now.
bool cu2port_progress_is_compiling(void);
// No launch is looked at after this, since the driver is about to go.
void cu2port_progress_stop(void);

#endif
