// The portability rules. They only warn: errors come from the translators, so the two cannot disagree.
#pragma once

#include "check/target.h"
#include "opencl/device.h"
#include "rewrite/lexer.h"

// What the OpenCL 1.2 specification promises of every device.
enum { OPENCL_LEAST_LOCAL_MEMORY = 32 << 10 };

// Follows the data flow in each of the user's functions.
void analysis_of_unit(const Unit *unit, Targets targets, Diagnostics *diags);
// Reads the directives of one file, active or not.
void analysis_of_directives(const Tokens *tokens, const char *path, Diagnostics *diags);
// Finds the calls that would share a buffer with OpenGL.
void analysis_of_graphics(const Tokens *tokens, const char *path, Diagnostics *diags);
// Reports what the translated kernels need of an OpenCL device.
void analysis_of_needs(const Unit *unit, const DeviceProgram *program, Diagnostics *diags);
