// The statement that stands for a kernel's body on the host.
#pragma once

#include "opencl/host/sources.h"

// `body` is the token that opens the kernel's body. Unnamed parameters are given names.
const char *stubs_statement(Sources *sources, CXCursor cursor, Place body);

// Whether the parameter, of a function or a template, is written as a pack.
bool stubs_is_pack(Sources *sources, CXCursor parameter);
