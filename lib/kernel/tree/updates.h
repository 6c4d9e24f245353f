// Writes a compound assignment as a plain one.
#pragma once

#include "kernel/tree/tree.h"

// Overwrites `a op= b` with `a = a op b`, computed in that type. What has effects is evaluated once, into new
// locals of the function. Returns the assignment, whose value the caller must convert to the target's type.
Expr *update_expand(Arena *arena, Function *function, Expr *update, const Type *type);
