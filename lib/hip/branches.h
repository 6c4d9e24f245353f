// Which #if branches the translated code takes, as far as the compiler's own macros decide that.
#pragma once

#include "hip/translate.h"
#include "rewrite/lexer.h"

typedef enum {
    REACH_SURE,
    REACH_MAYBE,    // depends on the program's own macros
    REACH_UNLIKELY, // likewise, and the values that the program gives them rule it out
    REACH_NEVER,
    REACH_HIP_ONLY, // written for HIP: nvcc never compiled it
} Reach;

typedef struct {
    uint8_t *reach; // a Reach for each token; a condition lies outside its own branch
    // The # of each #if that asks for a later compute capability and has no other branch.
    VECTOR(size_t) dropped;
    size_t body; // the first token after #pragma once or the start of an include guard; or 0
} Branches;

Branches branches_find(Arena *arena, const Tokens *tokens, const HipProject *project);
