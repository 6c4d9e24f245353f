// Questions about a token and its neighbours that need no outline.
#pragma once

#include "rewrite/lexer.h"

enum { LONGEST_HEAD = 4096 }; // tokens; keeps searches short in text that is not C++

bool token_is_identifier(const Tokens *tokens, size_t index);
// The choices are separated by single spaces.
bool token_is_one_of(const Tokens *tokens, size_t index, const char *choices);
// Whether it follows `.` or `->`.
bool token_is_member(const Tokens *tokens, size_t index);
// Whether it follows `name::`.
bool token_is_qualified(const Tokens *tokens, size_t index);
// The token after the > that closes this <, or TOKEN_NOT_FOUND.
size_t token_skip_angles(const Tokens *tokens, size_t index);

typedef struct {
    size_t first, end;
} TokenRange;
typedef VECTOR(TokenRange) TokenRanges;

// The comma-separated items between two tokens, at their own level of brackets.
TokenRanges token_split(Arena *arena, const Tokens *tokens, size_t open, size_t close);
