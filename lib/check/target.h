// The targets that a check is for.
#pragma once

enum { FOR_HIP = 1 << 0, FOR_OPENCL = 1 << 1, FOR_BOTH = FOR_HIP | FOR_OPENCL };

typedef unsigned Targets;

// 0 when the name is neither "hip" nor "opencl".
Targets target_named(const char *name);
// Of one target.
const char *target_name(Targets target);
const char *target_names(Targets targets);
