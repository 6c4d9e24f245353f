// Questions about expressions and statements.
#pragma once

#include "kernel/tree/tree.h"

static inline Expr *operand(const Expr *expr, size_t index) {
    return expr->operands.items[index];
}

bool expr_is_lvalue(const Expr *expr);
// The QUALIFIER_CONST and QUALIFIER_VOLATILE of an lvalue.
unsigned expr_qualifiers(const Expr *lvalue);
// Whether this node itself stores to its first operand: an assignment, an update or an increment.
bool expr_is_store(const Expr *expr);
// Whether evaluating it may change anything. Calls count, and so do volatile reads.
bool expr_has_effects(const Expr *expr);
// Whether any thread can evaluate it, at any time: it changes nothing and cannot fault.
bool expr_is_harmless(const Expr *expr);
bool expr_may_divide_by_zero(const Expr *expr);
// Where the object lives, once spaces are known. Private for what is no lvalue.
Space lvalue_space(const Expr *lvalue);
// Whether its first operand decides if the others are evaluated: ?:, && or ||.
bool expr_is_choice(const Expr *expr);
// Whether it reads a variable or makes a call.
bool expr_is_computed(const Expr *expr);
// The variable that an lvalue is part of, through members and array elements; NULL behind a pointer.
Variable *expr_root_variable(const Expr *lvalue);
// Whether both have one shape. Variables go by name, so that those of two loops over `i` are alike.
bool expr_reads_alike(const Expr *a, const Expr *b);
bool stmt_is_jump(const Stmt *stmt);
// Whether the statement, or one inside it, is of that kind.
bool stmt_holds(const Stmt *stmt, StmtKind kind);
