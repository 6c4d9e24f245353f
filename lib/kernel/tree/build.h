// Constructors for the kernel tree. Each works out the type of the node that it makes.
#pragma once

#include "kernel/tree/type.h"

Variable *variable_new(Arena *arena, const char *name, const Type *type);
Label *label_new(Arena *arena, const char *name);
Function *function_new(Arena *arena, const char *name, const Type *result);
Function *function_new_helper(Arena *arena, const char *name, const Type *result);
// Each returns the new variable. A local is declared at the top of the body, with no value.
Variable *function_add_parameter(Arena *arena, Function *function, const char *name, const Type *type);
Variable *function_add_local(Arena *arena, Function *function, const char *name, const Type *type);

Expr *expr_new(Arena *arena, ExprKind kind, const Type *type);
// Truncates the value to the type.
Expr *expr_integer(Arena *arena, const Type *type, uint64_t value);
Expr *expr_int(Arena *arena, int value);
Expr *expr_uint(Arena *arena, uint64_t value);
Expr *expr_ulong(Arena *arena, uint64_t value);
Expr *expr_bool(Arena *arena, bool value);
Expr *expr_float(Arena *arena, const Type *type, double value);
Expr *expr_string(Arena *arena, const char *bytes, size_t length);
Expr *expr_zero(Arena *arena, const Type *type);
Expr *expr_variable(Arena *arena, Variable *variable);
Expr *expr_unary(Arena *arena, Operator op, Expr *operand);
// The operands must have one type already, except for shifts, pointer arithmetic and the comma.
Expr *expr_binary(Arena *arena, Operator op, Expr *left, Expr *right);
Expr *expr_assign(Arena *arena, Expr *target, Expr *value);
Expr *expr_update(Arena *arena, Operator op, Expr *target, Expr *value);
Expr *expr_conditional(Arena *arena, Expr *condition, Expr *then, Expr *otherwise);
// Returns the operand when it has the type already.
Expr *expr_cast(Arena *arena, const Type *type, Expr *operand);
// The same, in a place where C converts by itself.
Expr *expr_convert(Arena *arena, const Type *type, Expr *operand);
Expr *expr_decay(Arena *arena, Expr *array);
Expr *expr_address(Arena *arena, Expr *lvalue);
// For passes that run once spaces are known.
Expr *expr_address_in(Arena *arena, Expr *lvalue, Space space);
Expr *expr_dereference(Arena *arena, Expr *pointer);
Expr *expr_index(Arena *arena, Expr *pointer, Expr *index);
Expr *expr_member(Arena *arena, Expr *record, Field *field);
Expr *expr_call(Arena *arena, Function *function, Exprs arguments);
Expr *expr_builtin(Arena *arena, const char *name, const Type *result, Exprs arguments);

Exprs exprs_from(Arena *arena, Expr *const *items, size_t count);
#define EXPRS(arena, ...) exprs_from(arena, (Expr *[]){__VA_ARGS__}, COUNT_OF(((Expr *[]){__VA_ARGS__})))
#define NO_EXPRS ((Exprs){0})

Stmt *stmt_new(Arena *arena, StmtKind kind);
Stmt *stmt_block(Arena *arena);
Stmt *stmt_declare(Arena *arena, Variable *variable, Expr *initializer);
Stmt *stmt_expr(Arena *arena, Expr *expr);
Stmt *stmt_assign(Arena *arena, Variable *variable, Expr *value);
// Each wraps a body that is not a block in one.
Stmt *stmt_if(Arena *arena, Expr *condition, Stmt *body, Stmt *otherwise);
Stmt *stmt_loop(Arena *arena, Expr *condition, Stmt *body);
Stmt *stmt_return(Arena *arena, Expr *value);
Stmt *stmt_goto(Arena *arena, Label *label);
Stmt *stmt_label(Arena *arena, Label *label);
Stmt *stmt_as_block(Arena *arena, Stmt *stmt);
void block_append(Arena *arena, Stmt *block, Stmt *stmt);
void block_prepend(Arena *arena, Stmt *block, Stmt *stmt);
// Also moves the blank line above.
void stmt_move_comment(Stmt *to, Stmt *from);
