// Rewrites jumps as gotos, where the statement that they belong to is taken apart.
#pragma once

#include "kernel/tree/build.h"

void switch_to_gotos(Arena *arena, Stmt *stmt);
// Puts a label at the end of the body, and goes there in place of each continue.
void continues_to_gotos(Arena *arena, Stmt *loop);
bool has_backward_goto(Arena *arena, Stmt *body);
