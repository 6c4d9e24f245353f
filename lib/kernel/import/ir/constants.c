// Constants, and the variables outside functions whose addresses they are.
#include "kernel/import/ir/importer.h"
#include "kernel/tree/walk.h"

#include <math.h>

enum { AXES = 3, MOST_PARTS_STORED = 16 };

static unsigned part_count(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return LLVMCountStructElementTypes(type);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? (unsigned)LLVMGetArrayLength2(type) : 0;
}

static bool is_blank(LLVMValueRef constant) {
    return LLVMIsNull(constant) || LLVMIsUndef(constant);
}

bool ir_holds_address(LLVMValueRef constant) {
    if (LLVMIsAGlobalValue(constant))
        return true;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        if (ir_holds_address(LLVMGetOperand(constant, (unsigned)i)))
            return true;
    return false;
}

// Whether C can write it as the initializer of a constant.
static bool is_literal(IrImporter *importer, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (is_blank(constant) || LLVMIsAConstantDataArray(constant) || LLVMIsAConstantFP(constant))
        return !type_holds(ir_memory_type(importer, type), TYPE_POINTER);
    for (unsigned i = 0; i < part_count(type); i++) {
        bool is_placed = LLVMGetTypeKind(type) == LLVMArrayTypeKind || ir_field(importer, type, i);
        if (!is_placed || !is_literal(importer, LLVMGetAggregateElement(constant, i)))
            return false;
    }
    return part_count(type) || (LLVMIsAConstantInt(constant) && ir_width(constant) <= 64);
}

static Expr *literal(IrImporter *importer, LLVMValueRef constant) {
    const Type *type = ir_memory_type(importer, LLVMTypeOf(constant));
    if (is_blank(constant))
        return expr_zero(importer->arena, type);
    if (LLVMIsAConstantInt(constant))
        return expr_integer(importer->arena, type, LLVMConstIntGetZExtValue(constant));
    LLVMBool is_rounded = false;
    if (LLVMIsAConstantFP(constant))
        return expr_float(importer->arena, type, LLVMConstRealGetDouble(constant, &is_rounded));
    Expr *whole = expr_zero(importer->arena, type);
    for (unsigned i = 0; i < part_count(LLVMTypeOf(constant)); i++)
        VECTOR_PUSH(importer->arena, &whole->operands,
                    literal(importer, LLVMGetAggregateElement(constant, i)));
    return whole;
}

static Variable *new_table(IrImporter *importer, const char *name, LLVMValueRef constant) {
    Expr *value = literal(importer, constant);
    Variable *table = variable_new(importer->arena, name, value->type);
    table->storage = STORAGE_TABLE;
    table->is_const = true;
    table->initializer = value;
    return table;
}

static Expr *address_of(IrImporter *importer, Variable *variable) {
    return expr_address(importer->arena, expr_variable(importer->arena, variable));
}

void ir_store_constant(IrImporter *importer, Expr *pointer, LLVMValueRef constant, bool only_addresses) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (only_addresses ? !ir_holds_address(constant) : is_blank(constant))
        return;
    if (!part_count(type)) {
        ir_store(importer, pointer, constant, 0, false);
    } else if (part_count(type) > MOST_PARTS_STORED && is_literal(importer, constant)) {
        Variable *table = new_table(importer, "first_value", constant);
        ir_copy(importer, pointer, address_of(importer, table), type_size(table->type), 1);
    } else {
        for (unsigned i = 0; i < part_count(type); i++) {
            LLVMTypeRef part = type;
            Expr *place = ir_part_address(importer, expr_clone(importer->arena, pointer), &part, i);
            ir_store_constant(importer, place, LLVMGetAggregateElement(constant, i), only_addresses);
        }
    }
}

static bool is_coordinate(IrImporter *importer, LLVMValueRef value) {
    return LLVMIsAGlobalVariable(value) && LLVMIsDeclaration(value) &&
           builtin_coordinate(importer->arena, ir_name(value), 0);
}

// Follows casts and constant indices back to the object.
static LLVMValueRef base_object(IrImporter *importer, LLVMValueRef pointer, uint64_t *offset) {
    LLVMOpcode opcode = ir_opcode(pointer);
    if (opcode != LLVMGetElementPtr)
        return opcode == LLVMAddrSpaceCast ? base_object(importer, LLVMGetOperand(pointer, 0), offset)
                                           : pointer;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef index = LLVMGetOperand(pointer, i);
        if (!LLVMIsAConstantInt(index) || (i > 1 && LLVMGetTypeKind(type) != LLVMStructTypeKind) || i > 2)
            return pointer;
        uint64_t number = (uint64_t)LLVMConstIntGetSExtValue(index);
        *offset += i > 1 ? LLVMOffsetOfElement(importer->layout, type, (unsigned)number)
                         : number * LLVMABISizeOfType(importer->layout, type);
    }
    return base_object(importer, LLVMGetOperand(pointer, 0), offset);
}

Expr *ir_coordinate(IrImporter *importer, LLVMValueRef load) {
    uint64_t offset = 0;
    LLVMValueRef object = base_object(importer, LLVMGetOperand(load, 0), &offset);
    if (!is_coordinate(importer, object) || ir_width(load) != 32 || offset % 4 || offset / 4 >= AXES)
        return NULL;
    return builtin_coordinate(importer->arena, ir_name(object), (unsigned)offset / 4);
}

// For code that takes the address of threadIdx.
static Variable *coordinates_copy(IrImporter *importer, LLVMValueRef global) {
    Arena *arena = importer->arena;
    Variable *copy = map_get_pointer(&importer->frame->objects, global);
    if (copy)
        return copy;
    copy = variable_new(arena, ir_source_name(arena, global), type_array(arena, type_scalar(TYPE_U32), AXES));
    Expr *value = expr_zero(arena, copy->type);
    for (unsigned axis = 0; axis < AXES; axis++)
        VECTOR_PUSH(arena, &value->operands, builtin_coordinate(arena, ir_name(global), axis));
    block_append(arena, importer->frame->declarations, stmt_declare(arena, copy, value));
    map_put_pointer(arena, &importer->frame->objects, global, copy);
    return copy;
}

static const char *variable_name(Arena *arena, LLVMValueRef global) {
    const char *name = ir_source_name(arena, global);
    const char *last = strrchr(name, text_starts_with(name, "__const.") ? '.' : ':');
    return last ? last + 1 : name;
}

static Variable *new_shared(IrImporter *importer, LLVMValueRef global) {
    const Type *type = ir_memory_type(importer, LLVMGlobalGetValueType(global));
    Variable *shared = variable_new(importer->arena, variable_name(importer->arena, global), type);
    shared->storage = LLVMIsDeclaration(global) ? STORAGE_DYNAMIC_SHARED : STORAGE_SHARED;
    return shared;
}

static Variable *own_symbol(IrImporter *importer, LLVMValueRef global) {
    Arena *arena = importer->arena;
    const Type *type = ir_memory_type(importer, LLVMGlobalGetValueType(global));
    return symbols_add(importer->symbols, ir_name(global), variable_name(arena, global), type,
                       clang_getNullCursor());
}

static Variable *import_global(IrImporter *importer, LLVMValueRef global) {
    Arena *arena = importer->arena;
    bool is_shared = ir_is_shared(global);
    Variable *variable = symbols_find(importer->symbols, ir_name(global));
    if (variable)
        return variable;
    if (!is_shared && LLVMIsDeclaration(global))
        ir_refuse(importer, RULE_UNDEFINED_DEVICE_SYMBOL, IR_LINK_ADVICE,
                  "the device variable '%s' has no definition", ir_source_name(arena, global));
    // An address that the initializer stores outlives its kernel, so it must be one of device memory.
    if (!is_shared &&
        (importer->in_initializer || !LLVMIsGlobalConstant(global) || LLVMIsExternallyInitialized(global) ||
         !is_literal(importer, LLVMGetInitializer(global))))
        return own_symbol(importer, global);
    if ((variable = map_get_pointer(&importer->tables, global)))
        return variable;
    variable = is_shared ? new_shared(importer, global)
                         : new_table(importer, variable_name(arena, global), LLVMGetInitializer(global));
    variable->location = importer->location;
    if (LLVMGetAlignment(global) > type_align(variable->type))
        variable->align = LLVMGetAlignment(global);
    map_put_pointer(arena, &importer->tables, global, variable);
    return variable;
}

static Expr *string_literal(IrImporter *importer, LLVMValueRef global) {
    LLVMValueRef value = LLVMGetInitializer(global);
    if (importer->in_initializer || !value || !LLVMIsGlobalConstant(global) || LLVMGetAlignment(global) > 1 ||
        LLVMGetUnnamedAddress(global) != LLVMGlobalUnnamedAddr)
        return NULL;
    size_t length = 1;
    const char *text =
        LLVMIsNull(value) && LLVMABISizeOfType(importer->layout, LLVMTypeOf(value)) == 1 ? "" : NULL;
    if (LLVMIsAConstantDataArray(value) && LLVMIsConstantString(value))
        text = LLVMGetAsString(value, &length);
    if (!text || strnlen(text, length) != length - 1)
        return NULL;
    return expr_decay(importer->arena, expr_string(importer->arena, text, length - 1));
}

Expr *ir_function_number(IrImporter *importer, LLVMValueRef function) {
    return expr_ulong(importer->arena, symbols_function_number(ir_name(function)));
}

// No literal spells a NaN's sign and payload.
static Expr *import_float(IrImporter *importer, LLVMValueRef constant) {
    Expr *number = literal(importer, constant);
    if (!isnan(number->real))
        return number;
    uint64_t size = type_size(number->type);
    LLVMTypeRef integer = LLVMIntTypeInContext(importer->context, 8 * (unsigned)size);
    uint64_t bits = LLVMConstIntGetZExtValue(LLVMConstBitCast(constant, integer));
    return builtin_reinterpret(importer->arena, number->type,
                               expr_integer(importer->arena, type_integer(size, false), bits));
}

Expr *ir_constant(IrImporter *importer, LLVMValueRef constant) {
    Arena *arena = importer->arena;
    const Type *type = ir_value_type(importer, LLVMTypeOf(constant));
    if (LLVMIsAGlobalAlias(constant))
        return ir_constant(importer, LLVMAliasGetAliasee(constant));
    if (LLVMIsAFunction(constant))
        return expr_cast(arena, type, ir_function_number(importer, constant));
    if (is_coordinate(importer, constant))
        return address_of(importer, coordinates_copy(importer, constant));
    if (LLVMIsAGlobalVariable(constant)) {
        Expr *text = string_literal(importer, constant);
        return text ? text : address_of(importer, import_global(importer, constant));
    }
    if (LLVMIsAConstantExpr(constant))
        return ir_compute(importer, constant);
    if (type->kind == TYPE_RECORD && (is_blank(constant) || !ir_width(constant))) {
        Variable *whole = ir_save(importer, "value", expr_zero(arena, type));
        ir_store_constant(importer, address_of(importer, whole), constant, false);
        return expr_variable(arena, whole);
    }
    if (is_blank(constant))
        return expr_zero(arena, type);
    if (LLVMIsAConstantFP(constant))
        return import_float(importer, constant);
    if (!LLVMIsAConstantInt(constant))
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, NULL, "a label's address has no translation");
    if (ir_width(constant) > 64)
        return ir_wide_constant(importer, constant);
    return expr_integer(arena, type, LLVMConstIntGetZExtValue(constant));
}
