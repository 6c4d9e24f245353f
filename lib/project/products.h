// What an earlier build left in a tree. Copied to the output, it would be taken for up to date, or would
// build the CUDA sources that it names.
#pragma once

#include "project/project.h"

// Whether it is an object, a library or a program.
bool products_is_compiled(const char *path);
// Sets is_product.
void products_mark(Project *project, Diagnostics *diags);
