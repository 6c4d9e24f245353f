// Addresses, loads and stores. Indexing keeps its types, which OpenCL compilers need in order to vectorize.
#include "kernel/import/ir/importer.h"
#include "kernel/tree/walk.h"

enum { LARGEST_ASSIGNED_COPY = 256 };

static bool is_stored_alike(const Type *a, const Type *b) {
    if (type_is_integer(a) && type_is_integer(b))
        return type_size(a) == type_size(b) && a->kind != TYPE_BOOL;
    return type_equal(a, b);
}

static Expr *first_part(Arena *arena, Expr *lvalue) {
    const Type *type = lvalue->type;
    if (type->kind == TYPE_ARRAY)
        return expr_index(arena, expr_decay(arena, lvalue), expr_int(arena, 0));
    if (type->kind != TYPE_RECORD || !type->record->fields.count || type->record->fields.items[0]->offset)
        return NULL;
    return expr_member(arena, lvalue, type->record->fields.items[0]);
}

static Expr *address_of(Arena *arena, Expr *lvalue) {
    bool is_first = lvalue->kind == EXPR_INDEX && operand(lvalue, 1)->kind == EXPR_INTEGER &&
                    !operand(lvalue, 1)->integer;
    return is_first ? operand(lvalue, 0) : expr_address(arena, lvalue);
}

Expr *ir_pointer_to(IrImporter *importer, const Type *element, Expr *pointer) {
    Arena *arena = importer->arena;
    while (pointer->kind == EXPR_CAST && operand(pointer, 0)->type->kind == TYPE_POINTER)
        pointer = operand(pointer, 0);
    if (is_stored_alike(pointer->type->element, element))
        return pointer;
    for (Expr *part = expr_dereference(arena, pointer); part; part = first_part(arena, part))
        if (is_stored_alike(part->type, element))
            return address_of(arena, part);
    while (pointer->type->element->kind == TYPE_ARRAY)
        pointer = expr_decay(arena, expr_dereference(arena, pointer));
    return expr_cast(arena, type_pointer(arena, element, 0), pointer);
}

static Expr *advance(IrImporter *importer, const Type *element, Expr *pointer, Expr *index) {
    Arena *arena = importer->arena;
    if (index->kind == EXPR_INTEGER && !index->integer)
        return pointer;
    return expr_address(arena, expr_index(arena, ir_pointer_to(importer, element, pointer), index));
}

Expr *ir_byte_address(IrImporter *importer, Expr *pointer, uint64_t offset) {
    return advance(importer, type_scalar(TYPE_U8), pointer,
                   expr_integer(importer->arena, type_scalar(TYPE_I64), offset));
}

Expr *ir_part_address(IrImporter *importer, Expr *pointer, LLVMTypeRef *type, unsigned index) {
    Arena *arena = importer->arena;
    LLVMTypeRef whole = *type;
    if (LLVMGetTypeKind(whole) != LLVMStructTypeKind) {
        *type = LLVMGetElementType(whole);
        return advance(importer, ir_memory_type(importer, *type), pointer, expr_int(arena, (int)index));
    }
    *type = LLVMStructGetTypeAtIndex(whole, index);
    Field *field = ir_field(importer, whole, index);
    if (!field)
        return ir_byte_address(importer, pointer, LLVMOffsetOfElement(importer->layout, whole, index));
    Expr *record = expr_dereference(arena, ir_pointer_to(importer, ir_memory_type(importer, whole), pointer));
    return expr_address(arena, expr_member(arena, record, field));
}

// C extends an index by itself.
static Expr *import_index(IrImporter *importer, LLVMValueRef value) {
    Expr *index = ir_extended(importer, value, true, 4);
    if (index->kind == EXPR_INTEGER && index->integer == (uint64_t)(int32_t)index->integer)
        return expr_int(importer->arena, (int)index->integer);
    bool only_extends = index->kind == EXPR_CAST && type_is_integer(operand(index, 0)->type) &&
                        type_size(operand(index, 0)->type) < type_size(index->type);
    return only_extends ? operand(index, 0) : index;
}

Expr *ir_element_address(IrImporter *importer, LLVMValueRef gep) {
    Expr *pointer = ir_operand(importer, gep, 0);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            pointer = ir_part_address(importer, pointer, &type, (unsigned)LLVMConstIntGetZExtValue(index));
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (LLVMABISizeOfType(importer->layout, type))
            pointer =
                advance(importer, ir_memory_type(importer, type), pointer, import_index(importer, index));
    }
    return pointer;
}

static Expr *object_at(IrImporter *importer, Expr *pointer, const Type *type, bool is_volatile) {
    Arena *arena = importer->arena;
    pointer = ir_pointer_to(importer, type->kind == TYPE_BOOL ? type_scalar(TYPE_U8) : type, pointer);
    if (is_volatile)
        pointer = expr_cast(arena, type_pointer(arena, pointer->type->element, QUALIFIER_VOLATILE), pointer);
    if (pointer->kind == EXPR_DECAY)
        return expr_index(arena, pointer, expr_int(arena, 0));
    return expr_dereference(arena, pointer);
}

void ir_copy(IrImporter *importer, Expr *to, Expr *from, uint64_t size, unsigned align) {
    Arena *arena = importer->arena;
    uint64_t word = 8;
    while (word > 1 && (word > align || size % word))
        word /= 2;
    if (size > LARGEST_ASSIGNED_COPY) {
        const Type *byte = type_scalar(TYPE_U8);
        Exprs arguments = EXPRS(arena, ir_pointer_to(importer, byte, to), ir_pointer_to(importer, byte, from),
                                expr_integer(arena, type_scalar(TYPE_U64), size));
        ir_emit(importer, expr_operation(arena, BUILTIN_MEMCPY, type_scalar(TYPE_VOID), arguments));
    } else if (size) {
        const Type *words = ir_array_record(importer, type_integer(word, false), size / word);
        const Type *given = to->type->element;
        if (given->kind == TYPE_RECORD && type_equal(given, from->type->element) &&
            type_size(given) == size && type_align(given) <= align)
            words = given;
        ir_emit(importer, expr_assign(arena, object_at(importer, to, words, false),
                                      object_at(importer, from, words, false)));
    }
}

// Not so in a packed structure, or for the odd widths that bit-fields have.
static bool is_plain_access(IrImporter *importer, LLVMTypeRef type, unsigned align) {
    const Type *held = ir_value_type(importer, type);
    return (!align || align >= type_align(held)) &&
           LLVMStoreSizeOfType(importer->layout, type) == type_size(held);
}

Expr *ir_load(IrImporter *importer, Expr *pointer, LLVMTypeRef type, unsigned align, bool is_volatile) {
    Arena *arena = importer->arena;
    const Type *held = ir_value_type(importer, type);
    if (is_plain_access(importer, type, align)) {
        Expr *object = object_at(importer, pointer, held, is_volatile);
        return held->kind == TYPE_BOOL ? expr_cast(arena, held, object) : object;
    }
    Variable *copy = ir_save(importer, "unaligned", expr_zero(arena, held));
    ir_copy(importer, expr_address(arena, expr_variable(arena, copy)), pointer,
            LLVMStoreSizeOfType(importer->layout, type), 1);
    return expr_variable(arena, copy);
}

void ir_store(IrImporter *importer, Expr *pointer, LLVMValueRef value, unsigned align, bool is_volatile) {
    Arena *arena = importer->arena;
    LLVMTypeRef type = LLVMTypeOf(value);
    Expr *stored = ir_value(importer, value);
    if (is_plain_access(importer, type, align)) {
        Expr *target = object_at(importer, pointer, ir_value_type(importer, type), is_volatile);
        ir_emit(importer, expr_assign(arena, target, ir_cast(importer, target->type, stored)));
        return;
    }
    Variable *copy = ir_save(importer, "unaligned", stored);
    ir_copy(importer, pointer, expr_address(arena, expr_variable(arena, copy)),
            LLVMStoreSizeOfType(importer->layout, type), 1);
}
