// Tokens while macros are expanded, when they no longer stand in a file.
#pragma once

#include "rewrite/tokens.h"

typedef struct {
    const char *text;
    size_t token;       // for pasting.c: where the use's own text has it, or TOKEN_NOT_FOUND
    bool is_pasted;     // likewise
    bool follows_blank; // for expansion.c, which writes them out
} Piece;

typedef VECTOR(Piece) Pieces;

// The index after the `)` that closes the `(` here, or 0. `arguments` gets what lies between, and the last of
// `most` takes any further commas.
size_t pieces_read_arguments(Arena *arena, Pieces input, size_t open, Pieces *arguments, size_t most);
