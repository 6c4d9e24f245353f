// Moves declarations down to where variables get their values, and gives loops their counters back. Besides
// reading better, that lets the barrier pass see which loops idle threads can count through.
#pragma once

#include "kernel/tree/tree.h"

// `declarations` declares every local of `body`, and keeps those that cannot move.
void scopes_narrow(Arena *arena, Stmt *declarations, Stmt *body);
