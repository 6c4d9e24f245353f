// Rewrites forward gotos as what a person would write: nothing, break, continue, return or a loop's test.
#pragma once

#include "kernel/tree/tree.h"

// A goto to `end` means a return with no value. Every loop must be endless, and every `if` have an else.
void jumps_tidy(Arena *arena, Stmt *body, Label *end);
