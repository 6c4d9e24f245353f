// Traversal and copying of the kernel tree.
#pragma once

#include "kernel/tree/tree.h"

typedef void ExprVisitor(Expr *expr, void *data);
typedef void StmtVisitor(Stmt *stmt, void *data);
typedef bool ExprPredicate(const Expr *expr, void *data);

// Operands come before their expression, so a visitor may overwrite the node that it is given.
void walk_expr(Expr *expr, ExprVisitor *visit, void *data);
void walk_exprs(Stmt *stmt, ExprVisitor *visit, void *data);
// Inner statements come first, likewise.
void walk_stmts(Stmt *stmt, StmtVisitor *visit, void *data);
// Each lvalue whose address is taken. An array that is only indexed is not one.
void walk_escapes(Stmt *stmt, ExprVisitor *visit, void *data);
bool expr_any(const Expr *expr, ExprPredicate *test, void *data);
bool stmt_any(const Stmt *stmt, ExprPredicate *test, void *data);

// Each function once, callees before their callers, the root included.
Functions function_reachable(Arena *arena, Function *root);
Functions tree_functions(const KernelTree *tree);

// Moves the node to a new place, so that the old one can be overwritten with something that holds it.
Expr *expr_detach(Arena *arena, const Expr *expr);
Stmt *stmt_detach(Arena *arena, Stmt *stmt);
// The copy uses the same variables.
Expr *expr_clone(Arena *arena, const Expr *expr);
// The copy has its own automatic variables and labels, and calls the same functions.
Function *function_clone(Arena *arena, const Function *function);
