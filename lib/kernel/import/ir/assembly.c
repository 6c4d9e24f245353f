#include "kernel/import/ir/assembly.h"

#include "mapping/ptx.h"
#include "support/buffer.h"
#include "support/strings.h"
#include "support/text.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

#define FUNCTION_PREFIX "cu2port_ptx_"

// A function's outputs are references, and its inputs follow them.
typedef struct {
    const char *parameters;
    PtxTranslation body;
} Twin;

static bool is_assembly(LLVMValueRef instruction) {
    return LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

// LLVM writes %0 as $0 or ${0}, and a dollar sign or a brace with another dollar sign before it.
static const char *source_text(Arena *arena, LLVMValueRef assembly) {
    size_t length = 0;
    const char *bytes = LLVMGetInlineAsmAsmString(assembly, &length);
    Buffer text = {0};
    for (const char *at = arena_strndup(arena, bytes, length); *at; at++) {
        if (*at != '$' || !at[1]) {
            buffer_putc(&text, *at);
        } else if (isdigit((unsigned char)at[1])) {
            buffer_putc(&text, '%');
        } else if (at[1] == '{' && strchr(at, '}')) {
            buffer_printf(&text, "%%%lu", strtoul(at + 2, NULL, 10));
            at = strchr(at, '}');
        } else {
            at++;
            buffer_putc(&text, (char)(*at == '(' ? '{' : *at == ')' ? '}' : *at));
        }
    }
    return arena_printf(arena, "%s", text.length ? buffer_finish(&text, arena) : "");
}

static const char *type_spelling(LLVMTypeRef type) {
    static const char *const integers[] = {[1] = "bool",
                                           [8] = "unsigned char",
                                           [16] = "unsigned short",
                                           [32] = "unsigned",
                                           [64] = "unsigned long long"};
    switch (LLVMGetTypeKind(type)) {
    case LLVMFloatTypeKind:
        return "float";
    case LLVMDoubleTypeKind:
        return "double";
    case LLVMPointerTypeKind:
        return "char *";
    case LLVMIntegerTypeKind:
        return LLVMGetIntTypeWidth(type) < COUNT_OF(integers) ? integers[LLVMGetIntTypeWidth(type)] : NULL;
    default:
        return NULL;
    }
}

static unsigned output_count(LLVMValueRef call) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(call));
    return kind == LLVMStructTypeKind ? LLVMCountStructElementTypes(LLVMTypeOf(call))
                                      : kind != LLVMVoidTypeKind;
}

static LLVMTypeRef output_type(LLVMValueRef call, unsigned index) {
    return output_count(call) > 1 ? LLVMStructGetTypeAtIndex(LLVMTypeOf(call), index) : LLVMTypeOf(call);
}

// "+r" has become an output, and an input at the end whose constraint is that output's number.
static Twin make_twin(Arena *arena, LLVMValueRef call) {
    LLVMValueRef assembly = LLVMGetCalledValue(call);
    size_t length = 0;
    const char *list = LLVMGetInlineAsmConstraintString(assembly, &length);
    Strings constraints = strings_split(arena, arena_strndup(arena, list, length), ",");
    unsigned outputs = output_count(call);
    PtxOperands operands = {0};
    Strings parameters = {0};
    const char *ties = "";
    for (unsigned i = 0; i < outputs + LLVMGetNumArgOperands(call); i++) {
        const char *constraint = constraints.items[i];
        const char *type =
            type_spelling(i < outputs ? output_type(call, i) : LLVMTypeOf(LLVMGetOperand(call, i - outputs)));
        if (!type || strchr(constraint, '*'))
            return (Twin){.body.refusal =
                              "a PTX operand that is not a number or a pointer has no translation"};
        VECTOR_PUSH(arena, &parameters, arena_printf(arena, "%s %sa%u", type, i < outputs ? "&" : "", i));
        VECTOR_PUSH(arena, &operands, (PtxOperand){constraint, arena_printf(arena, "a%u", i)});
        unsigned long tied = isdigit((unsigned char)*constraint) ? strtoul(constraint, NULL, 10) : outputs;
        if (tied < outputs) {
            operands.items[tied].constraint = "+";
            ties = arena_printf(arena, "%scu2port::ptx::set(a%lu, cu2port::ptx::bits(a%u)); ", ties, tied, i);
        }
    }
    Twin twin = {strings_join(arena, parameters, ", "),
                 ptx_translate(arena, source_text(arena, assembly), operands)};
    twin.body.code = twin.body.code ? arena_printf(arena, "%s%s", ties, twin.body.code) : NULL;
    return twin;
}

const char *ir_assembly_refusal(Arena *arena, LLVMValueRef call) {
    return make_twin(arena, call).body.refusal;
}

static void call_twin(Arena *arena, LLVMBuilderRef builder, LLVMValueRef call, LLVMValueRef twin) {
    LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    unsigned outputs = output_count(call);
    IrValues arguments = {0};
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(caller)));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    for (unsigned i = 0; i < outputs; i++)
        VECTOR_PUSH(arena, &arguments, LLVMBuildAlloca(builder, output_type(call, i), ""));
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        VECTOR_PUSH(arena, &arguments, LLVMGetOperand(call, i));
    LLVMPositionBuilderBefore(builder, call);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
    LLVMBuildCall2(builder, LLVMGlobalGetValueType(twin), twin, arguments.items, (unsigned)arguments.count,
                   "");
    LLVMValueRef result = outputs ? LLVMGetPoison(LLVMTypeOf(call)) : NULL;
    for (unsigned i = 0; i < outputs; i++) {
        LLVMValueRef output = LLVMBuildLoad2(builder, output_type(call, i), arguments.items[i], "");
        result = outputs > 1 ? LLVMBuildInsertValue(builder, result, output, i, "") : output;
    }
    if (result)
        LLVMReplaceAllUsesWith(call, result);
    LLVMInstructionEraseFromParent(call);
}

bool ir_replace_assembly(LLVMModuleRef module, const Unit *unit, const char *clang, Diagnostics *diags) {
    Arena *arena = arena_new();
    Buffer source = {0};
    buffer_puts(&source, PTX_INCLUDES "extern \"C\" __device__ bool " PTX_GET_CARRY "();\n"
                                      "extern \"C\" __device__ void " PTX_SET_CARRY "(bool);\n");
    IrValues calls = {0};
    Map names = {0}; // LLVM keeps one copy of each distinct statement
    IR_EACH_FUNCTION (function, module) {
        IrValues instructions = ir_instructions(arena, function);
        FOR_EACH (call, instructions) {
            Twin twin = is_assembly(*call) ? make_twin(arena, *call) : (Twin){0};
            if (!twin.body.code)
                continue;
            VECTOR_PUSH(arena, &calls, *call);
            if (map_get_pointer(&names, LLVMGetCalledValue(*call)))
                continue;
            const char *name = arena_printf(arena, FUNCTION_PREFIX "%zu", calls.count);
            map_put_pointer(arena, &names, LLVMGetCalledValue(*call), name);
            buffer_printf(&source, "extern \"C\" __device__ void %s(%s) { %s; }\n", name, twin.parameters,
                          twin.body.code);
        }
    }
    bool ok = !calls.count || ir_link_source(module, unit, clang, source.bytes, diags);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (size_t i = 0; ok && i < calls.count; i++)
        call_twin(arena, builder, calls.items[i],
                  LLVMGetNamedFunction(module, map_get_pointer(&names, LLVMGetCalledValue(calls.items[i]))));
    LLVMDisposeBuilder(builder);
    buffer_free(&source);
    arena_free(arena);
    return ok;
}
