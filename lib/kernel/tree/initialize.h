// Turns an initializer into assignments, for places where C allows no initializer.
#pragma once

#include "kernel/tree/tree.h"

// Appends statements that give the target the value, which may be an array's aggregate.
// The target is evaluated more than once.
void block_append_initialization(Arena *arena, Stmt *block, Expr *target, Expr *value);
