// What lets the output build where cu2port is not installed: headers, the runtime's sources and a build file.
#pragma once

#include "project/output/output.h"

void standalone_add(Output *output, Diagnostics *diags);
