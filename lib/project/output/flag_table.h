// nvcc's flags and CUDA's libraries as shell functions, for the script that stands in for nvcc in a port.
#pragma once

#include "support/arena.h"

const char *flag_table_make(Arena *arena);
