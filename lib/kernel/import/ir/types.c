// Turns LLVM's types into the kernel tree's.
#include "kernel/import/ir/importer.h"

typedef struct {
    const Type *type;
    Field **fields; // by LLVM's index
} Structure;

static const char *structure_name(Arena *arena, LLVMTypeRef type) {
    const char *name = LLVMGetStructName(type); // such as "struct.Point.12"
    const char *dot = name ? strchr(name, '.') : NULL;
    return dot ? arena_strndup(arena, dot + 1, strcspn(dot + 1, ".")) : "tuple";
}

static const Structure *import_structure(IrImporter *importer, LLVMTypeRef type) {
    Arena *arena = importer->arena;
    Structure *structure = map_get_pointer(&importer->types, type);
    if (structure)
        return structure;
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.name = structure_name(arena, type), .align = 1};
    record->size = LLVMTypeIsSized(type) ? LLVMABISizeOfType(importer->layout, type) : 0;
    unsigned count = LLVMCountStructElementTypes(type);
    structure = ARENA_NEW(arena, Structure);
    *structure = (Structure){type_record(arena, record), ARENA_ARRAY(arena, Field *, count + 1)};
    for (unsigned i = 0; i < count; i++) {
        const Type *part = ir_memory_type(importer, LLVMStructGetTypeAtIndex(type, i));
        uint64_t offset = LLVMOffsetOfElement(importer->layout, type, i);
        uint64_t align = type_align(part);
        if (!type_size(part) || offset % align || record->size % align)
            continue;
        structure->fields[i] = record_add_field(arena, record, arena_printf(arena, "f%u", i), part, offset);
        record->align = align > record->align ? align : record->align;
    }
    if (!record->fields.count)
        record_add_field(arena, record, "bytes",
                         type_array(arena, type_scalar(TYPE_U8), record->size ? record->size : 1), 0);
    map_put_pointer(arena, &importer->types, type, structure);
    return structure;
}

Field *ir_field(IrImporter *importer, LLVMTypeRef structure, unsigned index) {
    return import_structure(importer, structure)->fields[index];
}

const Type *ir_array_record(IrImporter *importer, const Type *element, uint64_t count) {
    Arena *arena = importer->arena;
    const Type *innermost = type_innermost(element);
    uint64_t key[] = {innermost->kind, (uintptr_t)innermost->record, count * type_size(element)};
    const Type *type = map_get_bytes(&importer->word_records, key, sizeof key);
    if (type)
        return type;
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.name = arena_printf(arena, "bytes%llu", (unsigned long long)key[2]),
                       .size = key[2],
                       .align = type_align(element)};
    record_add_field(arena, record, "items",
                     type_array(arena, innermost, key[2] ? key[2] / type_size(innermost) : 1), 0);
    type = type_record(arena, record);
    map_put_bytes(arena, &importer->word_records, key, sizeof key, type);
    return type;
}

static _Noreturn void refuse_type(IrImporter *importer, LLVMTypeRef type) {
    char *printed = LLVMPrintTypeToString(type);
    const char *name = arena_strdup(importer->arena, printed);
    LLVMDisposeMessage(printed);
    ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "use CUDA's own scalar and vector types",
              "a value of the LLVM type '%s' has no translation", name);
}

const Type *ir_memory_type(IrImporter *importer, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind:
        return type_scalar(TYPE_VOID);
    case LLVMFloatTypeKind:
        return type_scalar(TYPE_F32);
    case LLVMDoubleTypeKind:
        return type_scalar(TYPE_F64);
    case LLVMPointerTypeKind:
        return type_pointer(importer->arena, type_scalar(TYPE_VOID), 0);
    case LLVMArrayTypeKind:
        return type_array(importer->arena, ir_memory_type(importer, LLVMGetElementType(type)),
                          LLVMGetArrayLength2(type));
    case LLVMStructTypeKind:
        return import_structure(importer, type)->type;
    case LLVMIntegerTypeKind: {
        unsigned width = LLVMGetIntTypeWidth(type);
        uint64_t size = LLVMABISizeOfType(importer->layout, type);
        if (width > 64)
            return ir_array_record(importer, type_scalar(TYPE_U64), size / 8);
        return type_integer(size, width == 32 || width == 64);
    }
    default:
        refuse_type(importer, type);
    }
}

const Type *ir_value_type(IrImporter *importer, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == 1)
        return type_scalar(TYPE_BOOL);
    const Type *stored = ir_memory_type(importer, type);
    return stored->kind == TYPE_ARRAY ? ir_array_record(importer, stored->element, stored->count) : stored;
}

static LLVMTypeRef accessed_type(LLVMValueRef user, LLVMValueRef pointer) {
    if (LLVMIsAGetElementPtrInst(user))
        return LLVMGetGEPSourceElementType(user);
    if (LLVMIsALoadInst(user))
        return LLVMTypeOf(user);
    return LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == pointer ? LLVMTypeOf(LLVMGetOperand(user, 0))
                                                                        : NULL;
}

const Type *ir_type_of(IrImporter *importer, LLVMValueRef value) {
    const Type *type = ir_value_type(importer, LLVMTypeOf(value));
    if (type->kind != TYPE_POINTER || LLVMIsConstant(value))
        return type;
    IR_EACH_USE (use, value) {
        LLVMTypeRef accessed = accessed_type(LLVMGetUser(use), value);
        const Type *element = accessed ? type_innermost(ir_memory_type(importer, accessed)) : NULL;
        if (element && type_size(element))
            return type_pointer(importer->arena, element, 0);
    }
    return type;
}
