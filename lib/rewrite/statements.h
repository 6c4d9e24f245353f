// The extent of statements in a function's body, by tokens.
#pragma once

#include "rewrite/outline.h"

// The token after the statement that starts here, or TOKEN_NOT_FOUND where a directive or a macro hides it.
size_t statement_end(const Tokens *tokens, size_t first);
// The first token of the range that is one of these, or TOKEN_NOT_FOUND.
size_t range_find(const Tokens *tokens, TokenRange range, const char *choices);
// The body of the function that holds the token, or NULL.
const Scope *statement_function(const Outline *outline, size_t index);
