// Races, missed barriers and waits for other blocks.
#pragma once

#include "check/analysis/analysis.h"
#include "kernel/tree/tree.h"

// The tree is the one that opencl/passes.h shows an observer.
void analysis_of_order(Reading *reading, const Unit *unit, const DeviceProgram *program,
                       const KernelTree *tree);
