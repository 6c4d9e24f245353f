// Device variables stay in host code as shadows, whose addresses name them and whose values start them.
#pragma once

#include "opencl/host/sources.h"

// Takes any namespace-scope variable or variable template.
void variables_rewrite(Sources *sources, CXCursor variable, bool relocatable);

// The qualified name of a variable template's instantiation, which libclang has no cursor for.
const char *variables_instance_name(Arena *arena, const char *mangled);
bool variables_is_managed(Arena *arena, CXCursor variable);
// An expression for the variable's place on the host, valid at file scope and before static constructors run.
const char *variables_shadow(Arena *arena, CXCursor variable);
