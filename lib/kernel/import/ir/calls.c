// Calls. One through a pointer becomes a choice among the functions that it could reach.
#include "kernel/import/ir/assembly.h"
#include "kernel/import/ir/importer.h"

void ir_fault(IrImporter *importer, int error) {
    Arena *arena = importer->arena;
    ir_emit(importer, expr_operation(arena, BUILTIN_TRAP, type_scalar(TYPE_VOID),
                                     EXPRS(arena, expr_int(arena, error))));
}

bool ir_call_is_pure(LLVMValueRef call) {
    LLVMValueRef callee = ir_callee(call);
    if (!callee || LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind)
        return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, i))) == LLVMPointerTypeKind)
            return false;
    const char *name = ir_name(callee);
    return text_starts_with(name, "llvm.") || text_starts_with(name, IR_HIDDEN) ||
           (builtin_is_symbol(name) && builtin_operation(builtin_of_symbol(name))->effect == EFFECT_PURE);
}

// An array's address is passed as that of its first element.
static Exprs plain_arguments(IrImporter *importer, LLVMValueRef call) {
    Exprs arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        Expr *value = ir_operand(importer, call, i);
        if (value->type->kind == TYPE_POINTER)
            value = ir_pointer_to(importer, type_innermost(value->type->element), value);
        VECTOR_PUSH(importer->arena, &arguments, value);
    }
    return arguments;
}

static Expr *call_definition(IrImporter *importer, LLVMValueRef call, LLVMValueRef callee) {
    Function *function = ir_function(importer, callee);
    Exprs arguments = {0};
    for (unsigned i = 0; i < function->parameters.count; i++) {
        LLVMTypeRef copied = ir_byval_type(callee, i);
        Expr *value = ir_operand(importer, call, i);
        value = copied ? ir_load(importer, value, copied, ir_parameter_align(callee, i), false)
                       : ir_cast(importer, function->parameters.items[i]->type, value);
        VECTOR_PUSH(importer->arena, &arguments, value);
    }
    Expr *result = expr_call(importer->arena, function, arguments);
    result->location = importer->location;
    return result;
}

static bool is_address_taken(LLVMValueRef function) {
    IR_EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsACallInst(user) || use != LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1))
            return true;
    }
    return false;
}

static bool can_reach(LLVMValueRef call, LLVMValueRef function) {
    if (LLVMIsDeclaration(function) || LLVMGlobalGetValueType(function) != LLVMGetCalledFunctionType(call))
        return false;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (ir_byval_type(function, i) != ir_byval_type(call, i))
            return false;
    return is_address_taken(function) && ir_slot_can_hold(call, function);
}

static Expr *dispatch(IrImporter *importer, LLVMValueRef call) {
    Arena *arena = importer->arena;
    IrFrame *frame = importer->frame;
    const Type *type = ir_value_type(importer, LLVMTypeOf(call));
    Variable *result = type->kind == TYPE_VOID ? NULL : ir_save(importer, "result", expr_zero(arena, type));
    Variable *target = ir_save(importer, "target", ir_extended(importer, LLVMGetCalledValue(call), false, 8));
    Stmt *outer = frame->block;
    Stmt *choice = stmt_new(arena, STMT_SWITCH);
    choice->expr = expr_variable(arena, target);
    choice->body = frame->block = stmt_block(arena);
    IR_EACH_FUNCTION (function, importer->module) {
        if (!can_reach(call, function))
            continue;
        Stmt *marker = stmt_new(arena, STMT_CASE);
        marker->expr = ir_function_number(importer, function);
        block_append(arena, frame->block, marker);
        Expr *value = call_definition(importer, call, function);
        ir_emit(importer, result ? expr_assign(arena, expr_variable(arena, result), value) : value);
        block_append(arena, frame->block, stmt_new(arena, STMT_BREAK));
    }
    block_append(arena, frame->block, stmt_new(arena, STMT_CASE));
    ir_fault(importer, CUDA_ERROR_INVALID_PC);
    frame->block = outer;
    block_append(arena, outer, choice);
    return result ? expr_variable(arena, result) : NULL;
}

static Expr *call_memory_function(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    Exprs arguments = plain_arguments(importer, call);
    arguments.items[2] = ir_cast(importer, type_scalar(TYPE_U64), arguments.items[2]);
    Variable *destination = ir_save(importer, "destination", arguments.items[0]);
    arguments.items[0] = expr_variable(arena, destination);
    ir_emit(importer,
            expr_builtin(arena, arena_printf(arena, "cu_%s", name), type_scalar(TYPE_VOID), arguments));
    return expr_variable(arena, destination);
}

static Expr *call_declaration(IrImporter *importer, LLVMValueRef call, LLVMValueRef callee) {
    Arena *arena = importer->arena;
    const char *name = ir_name(callee);
    if (text_starts_with(name, "llvm.") || text_starts_with(name, IR_HIDDEN))
        return ir_intrinsic(importer, call, strchr(name, '.') + 1);
    if (text_equal(name, "memcpy") || text_equal(name, "memmove") || text_equal(name, "memset"))
        return call_memory_function(importer, call, name);
    if (text_equal(name, IR_UNKNOWN_CARRY) && LLVMGetFirstUse(call))
        ir_refuse(importer, RULE_INLINE_PTX, "put the whole carry chain in one function",
                  "PTX reads a carry that this function does not set");
    if (text_equal(name, IR_UNKNOWN_CARRY))
        return NULL;
    Exprs arguments = plain_arguments(importer, call);
    Expr *result = text_equal(name, IR_PRINTF) ? builtin_printf(arena, arguments)
                   : builtin_is_symbol(name)   ? builtin_from_symbol(arena, name, arguments)
                                               : builtin_from_math_name(arena, name, arguments);
    if (!result)
        ir_refuse(importer, RULE_UNDEFINED_DEVICE_SYMBOL, IR_LINK_ADVICE,
                  "the device function '%s' has no definition", ir_source_name(arena, callee));
    FOR_EACH (argument, result->operands)
        if ((*argument)->kind == EXPR_CAST && type_is_integer((*argument)->type))
            *argument = ir_cast(importer, (*argument)->type, operand(*argument, 0));
    result->location = importer->location;
    const Type *type = ir_value_type(importer, LLVMTypeOf(call));
    bool is_held_alike =
        type->kind == TYPE_POINTER || (type_is_integer(type) && type_is_integer(result->type) &&
                                       type->kind != TYPE_BOOL && type_size(type) == type_size(result->type));
    return type->kind == TYPE_VOID || is_held_alike ? result : expr_cast(arena, type, result);
}

Expr *ir_call(IrImporter *importer, LLVMValueRef call) {
    LLVMValueRef callee = ir_callee(call);
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        ir_refuse(importer, RULE_INLINE_PTX, "write it in CUDA C++", "%s",
                  ir_assembly_refusal(importer->arena, call));
    if (!callee)
        return dispatch(importer, call);
    if (LLVMIsDeclaration(callee))
        return call_declaration(importer, call, callee);
    if (LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call))
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "call it through a pointer of its own type",
                  "'%s' is called as a function of another type", ir_source_name(importer->arena, callee));
    return call_definition(importer, call, callee);
}
