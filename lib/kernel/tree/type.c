#include "kernel/tree/type.h"

static const Type scalars[] = {
    {.kind = TYPE_VOID}, {.kind = TYPE_BOOL}, {.kind = TYPE_I8},   {.kind = TYPE_U8},  {.kind = TYPE_I16},
    {.kind = TYPE_U16},  {.kind = TYPE_I32},  {.kind = TYPE_U32},  {.kind = TYPE_I64}, {.kind = TYPE_U64},
    {.kind = TYPE_F32},  {.kind = TYPE_F64},  {.kind = TYPE_HALF},
};

static const unsigned char scalar_sizes[] = {
    [TYPE_VOID] = 1, [TYPE_BOOL] = 1, [TYPE_I8] = 1,   [TYPE_U8] = 1,      [TYPE_I16] = 2,
    [TYPE_U16] = 2,  [TYPE_I32] = 4,  [TYPE_U32] = 4,  [TYPE_I64] = 8,     [TYPE_U64] = 8,
    [TYPE_F32] = 4,  [TYPE_F64] = 8,  [TYPE_HALF] = 2, [TYPE_POINTER] = 8,
};

const Type *type_scalar(TypeKind kind) {
    return &scalars[kind];
}

const Type *type_integer(uint64_t size, bool is_signed) {
    TypeKind kind = size <= 1 ? TYPE_I8 : size == 2 ? TYPE_I16 : size <= 4 ? TYPE_I32 : TYPE_I64;
    return &scalars[kind + !is_signed];
}

static const Type *type_copy(Arena *arena, Type type) {
    return arena_copy(arena, &type, sizeof type);
}

const Type *type_pointer(Arena *arena, const Type *element, unsigned qualifiers) {
    return type_copy(arena, (Type){.kind = TYPE_POINTER, .element = element, .qualifiers = qualifiers});
}

const Type *type_in_space(Arena *arena, const Type *pointer, Space space) {
    Type placed = *pointer;
    placed.space = space;
    return pointer->space == space ? pointer : type_copy(arena, placed);
}

const Type *type_array(Arena *arena, const Type *element, uint64_t count) {
    return type_copy(arena, (Type){.kind = TYPE_ARRAY, .element = element, .count = count});
}

const Type *type_record(Arena *arena, Record *record) {
    return type_copy(arena, (Type){.kind = TYPE_RECORD, .record = record});
}

Field *record_add_field(Arena *arena, Record *record, const char *name, const Type *type, uint64_t offset) {
    Field *field = ARENA_NEW(arena, Field);
    *field = (Field){.name = name, .type = type, .offset = offset};
    VECTOR_PUSH(arena, &record->fields, field);
    return field;
}

uint64_t type_size(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->count * type_size(type->element);
    return type->kind == TYPE_RECORD ? type->record->size : scalar_sizes[type->kind];
}

uint64_t type_align(const Type *type) {
    type = type_innermost(type);
    return type->kind == TYPE_RECORD ? type->record->align : scalar_sizes[type->kind];
}

bool type_equal(const Type *a, const Type *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == TYPE_POINTER)
        return a->space == b->space && type_equal(a->element, b->element);
    if (a->kind == TYPE_ARRAY)
        return a->count == b->count && type_equal(a->element, b->element);
    return a->record == b->record;
}

bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_U64;
}

bool type_is_signed(const Type *type) {
    return type->kind == TYPE_I8 || type->kind == TYPE_I16 || type->kind == TYPE_I32 ||
           type->kind == TYPE_I64;
}

bool type_is_float(const Type *type) {
    return type->kind == TYPE_F32 || type->kind == TYPE_F64;
}

bool type_is_scalar(const Type *type) {
    return type_is_integer(type) || type_is_float(type) || type->kind == TYPE_POINTER;
}

bool type_holds(const Type *type, TypeKind kind) {
    if (type->kind == kind)
        return true;
    if (type->kind == TYPE_ARRAY)
        return type_holds(type->element, kind);
    if (type->kind == TYPE_RECORD)
        FOR_EACH (field, type->record->fields)
            if (type_holds((*field)->type, kind))
                return true;
    return false;
}

unsigned type_needs(const Type *type) {
    if (type->kind == TYPE_POINTER && type->element->kind == TYPE_RECORD)
        return 0; // a declaration is enough
    if (type->element)
        return type_needs(type->element);
    unsigned needs = type->kind == TYPE_F64 ? NEEDS_DOUBLES : 0;
    if (type->kind == TYPE_RECORD)
        FOR_EACH (field, type->record->fields)
            needs |= type_needs((*field)->type);
    return needs;
}

const Type *type_innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

const char *type_scalar_name(const Type *type) {
    static const char *const names[] = {"void", "bool", "char",  "uchar", "short",  "ushort", "int",
                                        "uint", "long", "ulong", "float", "double", "half"};
    return names[type->kind];
}
