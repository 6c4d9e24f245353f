// Functions, their parameters and their locals.
#include "kernel/import/ir/importer.h"
#include "kernel/import/ir/scopes.h"

void ir_emit(IrImporter *importer, Expr *effect) {
    Stmt *stmt = stmt_expr(importer->arena, effect);
    stmt->location = importer->location;
    block_append(importer->arena, importer->frame->block, stmt);
}

Variable *ir_local(IrImporter *importer, const char *name, const Type *type) {
    if (type->kind == TYPE_POINTER)
        type = type_pointer(importer->arena, type->element, 0);
    Variable *variable = variable_new(importer->arena, name, type);
    variable->location = importer->location;
    block_append(importer->arena, importer->frame->declarations,
                 stmt_declare(importer->arena, variable, NULL));
    return variable;
}

Variable *ir_save(IrImporter *importer, const char *name, Expr *value) {
    Arena *arena = importer->arena;
    Variable *variable = ir_local(importer, name, value->type);
    ir_emit(importer,
            expr_assign(arena, expr_variable(arena, variable), expr_cast(arena, variable->type, value)));
    return variable;
}

void ir_begin_frame(IrImporter *importer, IrFrame *frame, Function *function) {
    *frame =
        (IrFrame){.function = function, .declarations = function->body, .block = stmt_block(importer->arena)};
    function->ignores_aliasing = true;
    importer->frame = frame;
}

void ir_end_frame(IrImporter *importer) {
    scopes_narrow(importer->arena, importer->frame->declarations, importer->frame->block);
    FOR_EACH (stmt, importer->frame->block->children)
        block_append(importer->arena, importer->frame->declarations, *stmt);
    importer->frame = NULL;
}

static LLVMAttributeRef parameter_attribute(LLVMValueRef owner, unsigned index, const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMIsAFunction(owner) ? LLVMGetEnumAttributeAtIndex(owner, index + 1, kind)
                                  : LLVMGetCallSiteEnumAttribute(owner, index + 1, kind);
}

LLVMTypeRef ir_byval_type(LLVMValueRef function, unsigned index) {
    LLVMAttributeRef attribute = parameter_attribute(function, index, "byval");
    return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

unsigned ir_parameter_align(LLVMValueRef function_or_call, unsigned index) {
    LLVMAttributeRef attribute = parameter_attribute(function_or_call, index, "align");
    return attribute ? (unsigned)LLVMGetEnumAttributeValue(attribute) : 0;
}

static const Type *parameter_type(IrImporter *importer, LLVMValueRef source, unsigned index) {
    LLVMTypeRef copied = ir_byval_type(source, index);
    if (copied)
        return ir_value_type(importer, copied);
    const Type *type = ir_type_of(importer, LLVMGetParam(source, index));
    bool is_restrict = type->kind == TYPE_POINTER && parameter_attribute(source, index, "noalias");
    return is_restrict ? type_pointer(importer->arena, type->element, QUALIFIER_RESTRICT) : type;
}

Function *ir_function(IrImporter *importer, LLVMValueRef source) {
    Arena *arena = importer->arena;
    Function *function = map_get_pointer(&importer->functions, source);
    if (function)
        return function;
    const Type *result = ir_value_type(importer, LLVMGetReturnType(LLVMGlobalGetValueType(source)));
    function = function_new(arena, ir_source_name(arena, source), result);
    function->location = ir_location(
        importer->unit, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(source)), importer->location);
    for (unsigned i = 0; i < LLVMCountParams(source); i++)
        VECTOR_PUSH(arena, &function->parameters,
                    variable_new(arena, ir_local_name(arena, LLVMGetParam(source, i)),
                                 parameter_type(importer, source, i)));
    map_put_pointer(arena, &importer->functions, source, function);
    VECTOR_PUSH(arena, &importer->waiting, source);
    return function;
}

static void bind_parameter(IrImporter *importer, unsigned index) {
    Arena *arena = importer->arena;
    IrFrame *frame = importer->frame;
    LLVMValueRef value = LLVMGetParam(frame->source, index);
    Variable *parameter = frame->function->parameters.items[index];
    if (!ir_byval_type(frame->source, index)) {
        if (!ir_width(value) && type_is_integer(parameter->type)) // a kernel's pointer to a function
            parameter =
                ir_save(importer, parameter->name,
                        expr_cast(arena, ir_type_of(importer, value), expr_variable(arena, parameter)));
        map_put_pointer(arena, &frame->values, value, parameter);
        return;
    }
    if (ir_parameter_align(frame->source, index) > type_align(parameter->type)) {
        parameter = ir_save(importer, parameter->name, expr_variable(arena, parameter));
        parameter->align = ir_parameter_align(frame->source, index);
    }
    map_put_pointer(arena, &frame->objects, value, parameter);
}

void ir_import_waiting(IrImporter *importer) {
    while (importer->waiting.count) {
        LLVMValueRef source = importer->waiting.items[--importer->waiting.count];
        IrFrame frame;
        ir_begin_frame(importer, &frame, map_get_pointer(&importer->functions, source));
        frame.source = source;
        importer->location = frame.function->location;
        for (unsigned i = 0; i < LLVMCountParams(source); i++)
            bind_parameter(importer, i);
        ir_import_body(importer);
        ir_end_frame(importer);
    }
}
