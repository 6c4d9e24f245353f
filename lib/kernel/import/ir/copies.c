// clang 19 marks every aggregate argument `byval`, so a callee gets a second copy of one that a constructor
// has just built, and a pointer into the first is wrong. Arguments of such types are passed by address
// instead.
#include "kernel/import/ir/importer.h"
#include "support/text.h"

#include <llvm-c/Target.h>

static bool is_temporary(LLVMValueRef value) {
    return LLVMIsAAllocaInst(value) && text_starts_with(ir_name(value), "agg.tmp");
}

static bool is_built_by_a_call(LLVMValueRef temporary, LLVMValueRef passing) {
    IR_EACH_USE (use, temporary) {
        LLVMValueRef user = LLVMGetUser(use), callee = ir_callee(user);
        if (user != passing && LLVMIsACallInst(user) && !(callee && LLVMGetIntrinsicID(callee)))
            return true;
    }
    return false;
}

static bool is_kernel(LLVMValueRef function) {
    if (LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv)
        return true;
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    Arena *arena = arena_new();
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations");
    LLVMValueRef *notes = ARENA_ARRAY(arena, LLVMValueRef, count + 1);
    LLVMGetNamedMetadataOperands(module, "nvvm.annotations", notes);
    bool is_noted = false;
    for (unsigned i = 0; i < count; i++)
        is_noted = is_noted || LLVMGetOperand(notes[i], 0) == function;
    arena_free(arena);
    return is_noted;
}

// The caller makes the copy, unless the argument is one already.
static void copy_in_caller(LLVMBuilderRef builder, LLVMValueRef call, unsigned index, LLVMTypeRef type) {
    LLVMValueRef source = LLVMGetOperand(call, index);
    if (is_temporary(source))
        return;
    LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(caller)));
    LLVMValueRef copy = LLVMBuildAlloca(builder, type, "agg.tmp");
    unsigned align = ir_parameter_align(call, index);
    LLVMSetAlignment(copy, align);
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(LLVMGetGlobalParent(caller)), type);
    LLVMPositionBuilderBefore(builder, call);
    LLVMBuildMemCpy(builder, copy, align, source, align,
                    LLVMConstInt(LLVMInt64TypeInContext(LLVMGetTypeContext(type)), size, false));
    LLVMSetOperand(call, index, copy);
}

void ir_pass_built_objects_by_address(Arena *arena, LLVMModuleRef module) {
    unsigned byval = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    IrValues calls = {0};
    IR_EACH_FUNCTION (function, module) {
        IrValues instructions = ir_instructions(arena, function);
        FOR_EACH (call, instructions)
            if (LLVMIsACallInst(*call) && !(ir_callee(*call) && LLVMIsDeclaration(ir_callee(*call))))
                VECTOR_PUSH(arena, &calls, *call);
    }
    Map built = {0};
    FOR_EACH (call, calls)
        for (unsigned i = 0; i < LLVMGetNumArgOperands(*call); i++)
            if (is_temporary(LLVMGetOperand(*call, i)) && ir_byval_type(*call, i) &&
                is_built_by_a_call(LLVMGetOperand(*call, i), *call))
                map_put_pointer(arena, &built, ir_byval_type(*call, i), module);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    FOR_EACH (call, calls) {
        for (unsigned i = 0; i < LLVMGetNumArgOperands(*call); i++) {
            if (!map_get_pointer(&built, ir_byval_type(*call, i)))
                continue;
            copy_in_caller(builder, *call, i, ir_byval_type(*call, i));
            LLVMRemoveCallSiteEnumAttribute(*call, i + 1, byval);
        }
    }
    LLVMDisposeBuilder(builder);
    IR_EACH_FUNCTION (function, module)
        for (unsigned i = 0; i < LLVMCountParams(function) && !LLVMIsDeclaration(function); i++)
            if (map_get_pointer(&built, ir_byval_type(function, i)) && !is_kernel(function))
                LLVMRemoveEnumAttributeAtIndex(function, i + 1, byval);
}
