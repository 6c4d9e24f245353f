// Gets a unit's device side as LLVM IR, in the shape that the importer reads.
#pragma once

#include "frontend/unit.h"

#include <llvm-c/Core.h>

typedef VECTOR(LLVMValueRef) IrValues;

#define IR_EACH_FUNCTION(function, module)                                                                   \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;                                     \
         function = LLVMGetNextFunction(function))
#define IR_EACH_USE(use, value) for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))

// What a call of printf calls, with its arguments as they were written.
#define IR_PRINTF "printf.arguments"
// In place of "llvm.", in the name of an intrinsic that LLVM must not fold.
#define IR_HIDDEN "hidden."

// Compiles the file, which need not be the unit's own, with the unit's flags. NULL, with an error, on
// failure.
LLVMModuleRef ir_compile(LLVMContextRef context, const UnitOptions *options, const char *clang,
                         Diagnostics *diags);
// Moves `other` into the module.
bool ir_link(LLVMModuleRef module, LLVMModuleRef other, Diagnostics *diags);
// Compiles CUDA of our own, without the user's flags, into the module.
bool ir_link_source(LLVMModuleRef module, const Unit *unit, const char *clang, const char *source,
                    Diagnostics *diags);
void ir_pass_built_objects_by_address(Arena *arena, LLVMModuleRef module);
// Leaves values in registers, small functions inlined, and every loop with one entry.
bool ir_simplify(LLVMModuleRef module, Diagnostics *diags);

const char *ir_name(LLVMValueRef value);
// As the source spells it, without parameters.
const char *ir_source_name(Arena *arena, LLVMValueRef global);
// The name of the variable that a value came from, without what LLVM's passes added.
const char *ir_local_name(Arena *arena, LLVMValueRef value);
LLVMValueRef ir_case_value(LLVMValueRef switch_instruction, unsigned successor);
// Of an instruction or a constant expression; 0 for any other value.
LLVMOpcode ir_opcode(LLVMValueRef value);
bool ir_is_shared(LLVMValueRef global);
// 0 for what is not an integer.
unsigned ir_width(LLVMValueRef value);
// Whether its result or first operand has more than 64 bits.
bool ir_is_wide(LLVMValueRef operation);
IrValues ir_instructions(Arena *arena, LLVMValueRef function);
// The function that a call names; NULL for any other instruction, and for a call through a pointer.
LLVMValueRef ir_callee(LLVMValueRef instruction);
// False when the call is virtual, and no class has the function in that slot.
bool ir_slot_can_hold(LLVMValueRef call, LLVMValueRef function);
// The innermost place in the user's own files, through inlined calls; `otherwise` when there is none.
Location ir_location(const Unit *unit, LLVMValueRef instruction, Location otherwise);
