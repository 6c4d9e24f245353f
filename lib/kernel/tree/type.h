// The kernel tree's types, with CUDA's sizes and alignments.
#pragma once

#include "kernel/tree/tree.h"

// For the kinds before TYPE_POINTER.
const Type *type_scalar(TypeKind kind);
const Type *type_integer(uint64_t size, bool is_signed);
const Type *type_pointer(Arena *arena, const Type *element, unsigned qualifiers);
const Type *type_in_space(Arena *arena, const Type *pointer, Space space);
const Type *type_array(Arena *arena, const Type *element, uint64_t count);
const Type *type_record(Arena *arena, Record *record);
Field *record_add_field(Arena *arena, Record *record, const char *name, const Type *type, uint64_t offset);

uint64_t type_size(const Type *type);
uint64_t type_align(const Type *type);
// Records are equal by identity. A pointer's qualifiers are ignored; its space is not.
bool type_equal(const Type *a, const Type *b);
bool type_is_integer(const Type *type); // bool is one
bool type_is_signed(const Type *type);
bool type_is_float(const Type *type);
bool type_is_scalar(const Type *type); // a number or a pointer
// Whether it is of that kind, or holds one by value.
bool type_holds(const Type *type, TypeKind kind);
// NEEDS_DOUBLES if naming the type takes them: it holds one, or points to one.
unsigned type_needs(const Type *type);
// What is left when arrays are stripped.
const Type *type_innermost(const Type *type);
// OpenCL C's name for a kind before TYPE_POINTER.
const char *type_scalar_name(const Type *type);
