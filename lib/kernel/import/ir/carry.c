// PTX's carry flag lasts from one asm statement to the next. Once the functions that hold them are inlined,
// it becomes a local. Where its value would come from a caller or a callee, it comes from IR_UNKNOWN_CARRY.
#include "kernel/import/ir/assembly.h"

#include "mapping/ptx.h"
#include "support/text.h"

static bool calls(LLVMValueRef instruction, const char *name) {
    return ir_callee(instruction) && text_equal(ir_name(ir_callee(instruction)), name);
}

static void forget_before(LLVMBuilderRef builder, LLVMValueRef place, LLVMValueRef flag,
                          LLVMValueRef unknown) {
    LLVMPositionBuilderBefore(builder, place);
    LLVMBuildStore(builder, LLVMBuildCall2(builder, LLVMGlobalGetValueType(unknown), unknown, NULL, 0, ""),
                   flag);
}

static void localize(Arena *arena, LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef unknown) {
    IrValues instructions = ir_instructions(arena, function);
    bool uses_carry = false;
    FOR_EACH (at, instructions)
        uses_carry |= calls(*at, PTX_GET_CARRY) || calls(*at, PTX_SET_CARRY);
    if (!uses_carry)
        return;
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(unknown));
    LLVMPositionBuilderBefore(builder, instructions.items[0]);
    LLVMValueRef flag = LLVMBuildAlloca(builder, type, "carry");
    forget_before(builder, instructions.items[0], flag, unknown);
    FOR_EACH (at, instructions) {
        LLVMPositionBuilderBefore(builder, *at);
        if (calls(*at, PTX_GET_CARRY)) {
            LLVMReplaceAllUsesWith(*at, LLVMBuildLoad2(builder, type, flag, ""));
            LLVMInstructionEraseFromParent(*at);
        } else if (calls(*at, PTX_SET_CARRY)) {
            LLVMBuildStore(builder, LLVMGetOperand(*at, 0), flag);
            LLVMInstructionEraseFromParent(*at);
        } else if (LLVMIsACallInst(*at) && !(ir_callee(*at) && LLVMIsDeclaration(ir_callee(*at)))) {
            forget_before(builder, *at, flag, unknown);
        }
    }
}

bool ir_localize_carry(LLVMModuleRef module) {
    if (!LLVMGetNamedFunction(module, PTX_GET_CARRY) && !LLVMGetNamedFunction(module, PTX_SET_CARRY))
        return false;
    Arena *arena = arena_new();
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef unknown = LLVMAddFunction(module, IR_UNKNOWN_CARRY,
                                           LLVMFunctionType(LLVMInt1TypeInContext(context), NULL, 0, false));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    IR_EACH_FUNCTION (function, module)
        localize(arena, builder, function, unknown);
    LLVMDisposeBuilder(builder);
    arena_free(arena);
    return true;
}
