// The list of a port's sources, headers and makefiles, which share/standalone/refresh reads. CMake configures
// again when it changes.
#pragma once

#include "project/output/output.h"

#define SOURCE_LIST_FILE PROJECT_OWN_FOLDER "/sources.txt"

// Needs: the output's makefiles noted.
const char *source_list_make(const Output *output);
