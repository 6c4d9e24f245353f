// Replaces inline PTX with calls of C++ that means the same. It works on the IR, where macros and templates
// have had their say, and costs a second run of clang.
#pragma once

#include "kernel/import/ir/module.h"

bool ir_replace_assembly(LLVMModuleRef module, const Unit *unit, const char *clang, Diagnostics *diags);
// Why a statement was left in place.
const char *ir_assembly_refusal(Arena *arena, LLVMValueRef call);

#define IR_UNKNOWN_CARRY "cu2port_unknown_carry"

// Call it after inlining. Returns whether it changed the module.
bool ir_localize_carry(LLVMModuleRef module);
