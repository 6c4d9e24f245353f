// Narrows a virtual call down to the functions in its slot. Otherwise a method that calls another of the same
// type would seem to be recursive.
#include "kernel/import/ir/module.h"
#include "support/text.h"

// Where objects point: past the offset to the top and the type information.
enum { FIRST_SLOT = 2 };

// clang names the load of an object's table, and reads the slot through one index. -1 for any other call.
static long long called_slot(LLVMValueRef call) {
    LLVMValueRef target = LLVMGetCalledValue(call);
    if (!LLVMIsALoadInst(target))
        return -1;
    LLVMValueRef table = LLVMGetOperand(target, 0);
    long long slot = 0;
    if (LLVMIsAGetElementPtrInst(table) && text_starts_with(ir_name(table), "vfn") &&
        LLVMGetNumOperands(table) == 2 && LLVMIsAConstantInt(LLVMGetOperand(table, 1))) {
        slot = LLVMConstIntGetSExtValue(LLVMGetOperand(table, 1));
        table = LLVMGetOperand(table, 0);
    }
    return LLVMIsALoadInst(table) && text_starts_with(ir_name(table), "vtable") ? slot : -1;
}

// Virtual bases put more entries before the first slot.
static bool has_virtual_bases(LLVMModuleRef module) {
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
        if (text_starts_with(ir_name(global), "_ZTT"))
            return true;
    return false;
}

static bool is_part_of_virtual_table(LLVMValueRef constant) {
    if (LLVMIsAGlobalVariable(constant))
        return text_starts_with(ir_name(constant), "_ZTV");
    IR_EACH_USE (use, constant)
        if (!LLVMIsConstant(LLVMGetUser(use)) || !is_part_of_virtual_table(LLVMGetUser(use)))
            return false;
    return true;
}

bool ir_slot_can_hold(LLVMValueRef call, LLVMValueRef function) {
    long long slot = called_slot(call);
    if (slot < 0 || has_virtual_bases(LLVMGetGlobalParent(function)))
        return true;
    IR_EACH_USE (use, function) {
        LLVMValueRef table = LLVMGetUser(use);
        if (ir_callee(table) == function)
            continue;
        if (!LLVMIsAConstantArray(table) || !is_part_of_virtual_table(table) ||
            LLVMGetAggregateElement(table, (unsigned)slot + FIRST_SLOT) == function)
            return true;
    }
    return false;
}
