// A unit's device side alone, as the module that cu2port/image.h lays down.
#pragma once

#include "opencl/translate.h"

// NULL, after an error, for a unit that no module can hold.
const char *image_make(Arena *arena, const Unit *unit, const DeviceProgram *program,
                       const OpenclOptions *options, Diagnostics *diags);
