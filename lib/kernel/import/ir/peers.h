// Relocatable device code (-rdc): takes what a unit only declares from the units that define it.
#pragma once

#include "kernel/import/ir/module.h"

// A variable of another unit gets its unit_link_name. What no peer defines stays declared.
bool ir_link_peers(LLVMModuleRef module, const Unit *unit, Peers peers, const char *clang,
                   Diagnostics *diags);
// Whether it is another unit's __managed__ variable, which the host may write before any kernel runs.
bool ir_is_managed_elsewhere(LLVMValueRef global);
