// The LLVM passes that run before the import. InstCombine is not one: it turns indexing into byte offsets.
#include "kernel/import/ir/flow.h"
#include "kernel/import/ir/module.h"
#include "kernel/tree/builtins.h"
#include "mapping/ptx.h"
#include "support/text.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

// In instructions. Inlining a function that takes pointers lets closures and iterators dissolve into
// registers, where the address space of what they hold can be inferred.
enum { LARGEST_INLINED = 24, LARGEST_INLINED_WITH_POINTERS = 600 };

#define CLEAN_UP "function(sroa,early-cse,instsimplify,simplifycfg,sroa,instsimplify,adce,simplifycfg)"

static bool run_passes(LLVMModuleRef module, const char *passes, Diagnostics *diags) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, passes, NULL, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error)
        return true;
    char *message = LLVMGetErrorMessage(error);
    diag_error(diags, RULE_INTERNAL, (Location){0}, "LLVM's passes failed: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

// clang stores each argument of printf through an address of its own, just before it calls vprintf.
static void restore_printf(Arena *arena, LLVMBuilderRef builder, LLVMValueRef call, LLVMValueRef printf) {
    LLVMValueRef packed = LLVMGetOperand(call, 1);
    if (!LLVMIsAAllocaInst(packed) && !LLVMIsAConstantPointerNull(packed))
        return;
    LLVMTypeRef type = LLVMIsAAllocaInst(packed) ? LLVMGetAllocatedType(packed) : NULL;
    if (type && LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return;
    unsigned count = type ? LLVMCountStructElementTypes(type) : 0;
    LLVMValueRef *arguments = ARENA_ARRAY(arena, LLVMValueRef, count + 1);
    arguments[0] = LLVMGetOperand(call, 0);
    LLVMPositionBuilderBefore(builder, call);
    for (unsigned i = 0; i < count; i++)
        arguments[i + 1] = LLVMBuildLoad2(builder, LLVMStructGetTypeAtIndex(type, i),
                                          LLVMBuildStructGEP2(builder, type, packed, i, ""), "");
    LLVMValueRef restored =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(printf), printf, arguments, count + 1, "");
    LLVMInstructionSetDebugLoc(restored, LLVMInstructionGetDebugLoc(call));
    LLVMReplaceAllUsesWith(call, restored);
    LLVMInstructionEraseFromParent(call);
}

static void restore_printfs(Arena *arena, LLVMModuleRef module) {
    LLVMValueRef vprintf = LLVMGetNamedFunction(module, "vprintf");
    if (!vprintf)
        return;
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef format = LLVMPointerTypeInContext(context, 0);
    LLVMValueRef printf = LLVMAddFunction(
        module, IR_PRINTF, LLVMFunctionType(LLVMInt32TypeInContext(context), &format, 1, true));
    IrValues calls = {0};
    IR_EACH_USE (use, vprintf)
        if (ir_callee(LLVMGetUser(use)) == vprintf)
            VECTOR_PUSH(arena, &calls, LLVMGetUser(use));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    FOR_EACH (call, calls)
        restore_printf(arena, builder, *call, printf);
    LLVMDisposeBuilder(builder);
}

static bool is_word_shift(LLVMValueRef value) {
    if (!LLVMIsAInstruction(value) || (ir_width(value) != 32 && ir_width(value) != 64))
        return false;
    return ir_opcode(value) == LLVMShl || ir_opcode(value) == LLVMLShr || ir_opcode(value) == LLVMAShr;
}

// LLVM would fold a shift by the width or more to anything it likes, as in a rotation by zero bits.
// PTX takes 32 bits of the count, and shifts every bit out.
static void guard_shift(LLVMBuilderRef builder, LLVMValueRef shift) {
    if (!is_word_shift(shift))
        return;
    LLVMOpcode opcode = ir_opcode(shift);
    unsigned width = ir_width(shift);
    LLVMTypeRef type = LLVMTypeOf(shift);
    LLVMValueRef value = LLVMGetOperand(shift, 0);
    LLVMValueRef count = LLVMGetOperand(shift, 1);
    if (LLVMIsAConstantInt(count) && LLVMConstIntGetZExtValue(count) < width)
        return;
    LLVMPositionBuilderBefore(builder, shift);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(shift));
    count = LLVMBuildTrunc(builder, count, LLVMInt32TypeInContext(LLVMGetTypeContext(type)), "");
    count = LLVMBuildZExt(builder, count, type, "");
    LLVMValueRef fits = LLVMBuildICmp(builder, LLVMIntULT, count, LLVMConstInt(type, width, false), "");
    LLVMValueRef beyond = opcode == LLVMAShr
                              ? LLVMBuildAShr(builder, value, LLVMConstInt(type, width - 1, false), "")
                              : LLVMConstNull(type);
    LLVMReplaceAllUsesWith(
        shift,
        LLVMBuildSelect(builder, fits, LLVMBuildBinOp(builder, opcode, value, count, "shifted"), beyond, ""));
    LLVMInstructionEraseFromParent(shift);
}

static bool has_operands(LLVMValueRef instruction, LLVMValueRef first, uint64_t second) {
    return LLVMGetOperand(instruction, 0) == first &&
           LLVMGetOperand(instruction, 1) == LLVMConstInt(LLVMTypeOf(first), second, false);
}

// A shift of the kernel tree means what a guarded one does.
static void unguard_shift(LLVMBuilderRef builder, LLVMValueRef select) {
    (void)builder;
    if (!LLVMIsASelectInst(select) || !is_word_shift(LLVMGetOperand(select, 1)))
        return;
    LLVMValueRef fits = LLVMGetOperand(select, 0);
    LLVMValueRef shift = LLVMGetOperand(select, 1);
    LLVMValueRef beyond = LLVMGetOperand(select, 2);
    unsigned width = ir_width(shift);
    bool is_filled = ir_opcode(shift) != LLVMAShr
                         ? LLVMIsNull(beyond)
                         : is_word_shift(beyond) && ir_opcode(beyond) == LLVMAShr &&
                               has_operands(beyond, LLVMGetOperand(shift, 0), width - 1);
    if (is_filled && LLVMIsAICmpInst(fits) && LLVMGetICmpPredicate(fits) == LLVMIntULT &&
        has_operands(fits, LLVMGetOperand(shift, 1), width))
        LLVMReplaceAllUsesWith(select, shift);
}

static void rewrite_each(Arena *arena, LLVMModuleRef module, void (*rewrite)(LLVMBuilderRef, LLVMValueRef)) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    IR_EACH_FUNCTION (function, module) {
        IrValues instructions = ir_instructions(arena, function);
        FOR_EACH (instruction, instructions)
            rewrite(builder, *instruction);
    }
    LLVMDisposeBuilder(builder);
}

// LLVM would fold a conversion of NaN, or to a narrow type, by rules that are not PTX's.
static void hide_conversions(Arena *arena, LLVMModuleRef module) {
    IR_EACH_FUNCTION (function, module) {
        const char *name = ir_name(function);
        if (text_starts_with(name, "llvm.fpto") && strstr(name, ".sat.") && !strstr(name, ".i128.")) {
            name = arena_printf(arena, IR_HIDDEN "%s.", name + strlen("llvm."));
            LLVMSetValueName2(function, name, strlen(name));
        }
    }
}

typedef struct {
    size_t size; // once its own calls are inlined
    bool is_open, is_recursive, is_inlined, involves_caller;
} Inlining;

static unsigned attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static bool passes_pointers(LLVMValueRef function) {
    for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter;
         parameter = LLVMGetNextParam(parameter))
        if (LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMPointerTypeKind)
            return true;
    LLVMTypeKind result = LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    return result == LLVMPointerTypeKind || result == LLVMStructTypeKind;
}

static void mark_inlined(LLVMValueRef function, bool is_inlined) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    unsigned always = attribute_kind("alwaysinline");
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind("noinline"));
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, always);
    if (is_inlined)
        LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                LLVMCreateEnumAttribute(context, always, 0));
}

// The mask of a warp operation, and PTX's carry flag, can be followed only within one function.
static bool involves_caller(const char *callee) {
    return builtin_operation(builtin_of_symbol(callee))->waiters == WAITS_WARP ||
           text_equal(callee, PTX_GET_CARRY) || text_equal(callee, PTX_SET_CARRY);
}

// A local array counts by its words, because each inlined copy has one of its own.
static size_t size_of(LLVMValueRef instruction) {
    if (!LLVMIsAAllocaInst(instruction))
        return 1;
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
    return 1 + LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGetAllocatedType(instruction)) / 4;
}

static const Inlining *choose_inlining(Arena *arena, Map *chosen, LLVMValueRef function) {
    Inlining *choice = map_get_pointer(chosen, function);
    if (choice) {
        choice->is_recursive |= choice->is_open;
        return choice;
    }
    choice = ARENA_NEW(arena, Inlining);
    map_put_pointer(arena, chosen, function, choice);
    choice->is_open = true;
    IrValues instructions = ir_instructions(arena, function);
    FOR_EACH (instruction, instructions) {
        LLVMValueRef callee = ir_callee(*instruction);
        const Inlining *inner =
            callee && !LLVMIsDeclaration(callee) ? choose_inlining(arena, chosen, callee) : NULL;
        choice->size += inner && inner->is_inlined ? inner->size : size_of(*instruction);
        choice->involves_caller |=
            inner ? inner->involves_caller : callee && involves_caller(ir_name(callee));
    }
    choice->is_open = false;
    LLVMUseRef use = LLVMGetFirstUse(function);
    size_t limit = passes_pointers(function) || choice->involves_caller ? LARGEST_INLINED_WITH_POINTERS
                                                                        : LARGEST_INLINED;
    choice->is_inlined = use && !choice->is_recursive &&
                         (choice->size <= limit || (passes_pointers(function) && !LLVMGetNextUse(use)));
    mark_inlined(function, choice->is_inlined);
    return choice;
}

static bool inline_calls(Arena *arena, LLVMModuleRef module, Diagnostics *diags) {
    Map chosen = {0};
    IR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            choose_inlining(arena, &chosen, function);
    return run_passes(module, "always-inline," CLEAN_UP, diags);
}

static bool has_irreducible_flow(Arena *arena, LLVMModuleRef module) {
    IR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && !flow_analyze(arena, function).is_reducible)
            return true;
    return false;
}

bool ir_simplify(LLVMModuleRef module, Diagnostics *diags) {
    Arena *arena = arena_new();
    ir_pass_built_objects_by_address(arena, module);
    restore_printfs(arena, module);
    rewrite_each(arena, module, guard_shift);
    hide_conversions(arena, module);
    bool ok = run_passes(module, "function(lower-expect,lower-constant-intrinsics,sroa,simplifycfg)", diags);
    // The first round turns some calls through pointers into plain ones.
    for (int round = 0; ok && round < 2; round++)
        ok = inline_calls(arena, module, diags);
    if (ok && has_irreducible_flow(arena, module))
        ok = run_passes(module, "function(lower-switch,fix-irreducible)", diags);
    rewrite_each(arena, module, unguard_shift);
    // A block of its own for each exit keeps what follows a loop out of its test.
    ok = ok && run_passes(module, "function(dce,loop-simplify)", diags);
    arena_free(arena);
    return ok;
}
