// What the parts of the IR importer share.
#pragma once

#include "kernel/import/ir/flow.h"
#include "kernel/import/ir/ir.h"
#include "kernel/import/ir/module.h"
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "support/text.h"

#include <llvm-c/Target.h>
#include <setjmp.h>

#define IR_LINK_ADVICE "define it in a header, or name the file that defines it too and pass -rdc=true"

// The function being imported.
typedef struct {
    LLVMValueRef source;
    Function *function;
    Stmt *declarations; // of every local, so that no goto passes one
    Stmt *block;        // where statements go now
    Map values;         // the variable that holds each value
    Map objects;        // the variable that an alloca, a byval argument or threadIdx points to
    Map folded;         // the instructions that are computed where they are used
} IrFrame;

struct IrImporter {
    Arena *arena;
    const Unit *unit;
    Symbols *symbols;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    Map types, word_records, tables, functions;
    IrValues waiting; // functions that are called, and have no body yet
    bool in_initializer;
    IrFrame *frame;
    Location location;
    Diagnostics *diags;
    jmp_buf escape;
};

// Reports the error at the current instruction, and abandons the kernel.
_Noreturn void ir_refuse(IrImporter *importer, Rule rule, const char *advice, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// types.c
// How the type lies in memory. Pointers point to void, and integers of 32 and 64 bits are signed.
const Type *ir_memory_type(IrImporter *importer, LLVMTypeRef type);
// How a variable holds it: an array is wrapped in a record, and an integer of an odd width is zero-extended.
const Type *ir_value_type(IrImporter *importer, LLVMTypeRef type);
// The same, but a pointer points to what its users access.
const Type *ir_type_of(IrImporter *importer, LLVMValueRef value);
// A record that holds only this array.
const Type *ir_array_record(IrImporter *importer, const Type *element, uint64_t count);
// NULL for a field that C cannot place: it is empty, or misaligned.
Field *ir_field(IrImporter *importer, LLVMTypeRef structure, unsigned index);

// memory.c
Expr *ir_pointer_to(IrImporter *importer, const Type *element, Expr *pointer);
Expr *ir_byte_address(IrImporter *importer, Expr *pointer, uint64_t offset);
// The address of one part of the aggregate behind the pointer. Updates *type to the part's.
Expr *ir_part_address(IrImporter *importer, Expr *pointer, LLVMTypeRef *type, unsigned index);
Expr *ir_element_address(IrImporter *importer, LLVMValueRef gep);
// An alignment of 0 is the type's own.
Expr *ir_load(IrImporter *importer, Expr *pointer, LLVMTypeRef type, unsigned align, bool is_volatile);
void ir_store(IrImporter *importer, Expr *pointer, LLVMValueRef value, unsigned align, bool is_volatile);
void ir_copy(IrImporter *importer, Expr *to, Expr *from, uint64_t size, unsigned align);

// constants.c
Expr *ir_constant(IrImporter *importer, LLVMValueRef constant);
// NULL unless it loads a component of threadIdx or its like.
Expr *ir_coordinate(IrImporter *importer, LLVMValueRef load);
// The number that stands for the function's address.
Expr *ir_function_number(IrImporter *importer, LLVMValueRef function);
bool ir_holds_address(LLVMValueRef constant);
// Stores the parts of a constant into memory that is zero, or with `only_addresses` holds the rest of it.
void ir_store_constant(IrImporter *importer, Expr *pointer, LLVMValueRef constant, bool only_addresses);

// expressions.c
// A new expression for the value. It may add statements that only set temporaries.
Expr *ir_value(IrImporter *importer, LLVMValueRef value);
Expr *ir_operand(IrImporter *importer, LLVMValueRef user, unsigned index);
// The integer, extended to at least `size` bytes.
Expr *ir_extended(IrImporter *importer, LLVMValueRef value, bool is_signed, uint64_t size);
// Cuts a result down to the width of the instruction.
Expr *ir_narrowed(IrImporter *importer, LLVMValueRef instruction, Expr *result);
Expr *ir_cast(IrImporter *importer, const Type *type, Expr *value);
// The result of an instruction or constant expression; NULL when it has none.
Expr *ir_compute(IrImporter *importer, LLVMValueRef operation);

Operator ir_comparison_operator(LLVMValueRef integer_comparison);

// wide.c
// NULL unless it is arithmetic on more than 64 bits.
Expr *ir_wide_operation(IrImporter *importer, LLVMValueRef operation);
Expr *ir_wide_constant(IrImporter *importer, LLVMValueRef constant);

// calls.c and intrinsics.c
Expr *ir_call(IrImporter *importer, LLVMValueRef call);
Expr *ir_intrinsic(IrImporter *importer, LLVMValueRef call, const char *name);
// The function of <math.h>, in the operation's precision, over its operands. NULL when there is none.
Expr *ir_math(IrImporter *importer, LLVMValueRef operation, const char *name);
bool ir_call_is_pure(LLVMValueRef call);
void ir_fault(IrImporter *importer, int error);

// functions.c
// Its body is filled in by ir_import_waiting.
Function *ir_function(IrImporter *importer, LLVMValueRef source);
void ir_import_waiting(IrImporter *importer);
// The type of a parameter that is a pointer to the callee's own copy, or NULL.
LLVMTypeRef ir_byval_type(LLVMValueRef function, unsigned index);
// Of a function's or a call's parameter; 0 when it is not stated.
unsigned ir_parameter_align(LLVMValueRef function_or_call, unsigned index);
Variable *ir_local(IrImporter *importer, const char *name, const Type *type);
// The value, in a new local.
Variable *ir_save(IrImporter *importer, const char *name, Expr *value);
void ir_emit(IrImporter *importer, Expr *effect);
void ir_begin_frame(IrImporter *importer, IrFrame *frame, Function *function);
void ir_end_frame(IrImporter *importer);

// blocks.c
// All but its phis and its terminator.
void ir_import_block(IrImporter *importer, LLVMBasicBlockRef block);
// Gives the phis of `to` their values.
void ir_import_edge(IrImporter *importer, LLVMBasicBlockRef from, LLVMBasicBlockRef to);

// structure.c
void ir_import_body(IrImporter *importer);
