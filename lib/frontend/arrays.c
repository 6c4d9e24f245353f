#include "frontend/arrays.h"

#include "frontend/errors.h"
#include "rewrite/lexer.h"

#include <string.h>

// clang points into the array's first size.
static bool blank_initializer(const Tokens *tokens, size_t at, char *text) {
    while (at > 0 && !token_is(tokens, at, "["))
        at--;
    while (token_is(tokens, at, "[") && token_partner(tokens, at) != TOKEN_NOT_FOUND)
        at = token_partner(tokens, at) + 1;
    size_t open = at + token_is(tokens, at, "=");
    size_t close = token_is(tokens, open, "{") ? token_partner(tokens, open) : TOKEN_NOT_FOUND;
    for (size_t i = at; close != TOKEN_NOT_FOUND && i <= close; i++)
        memset(text + token_get(tokens, i)->offset, ' ', token_get(tokens, i)->length);
    return close != TOKEN_NOT_FOUND;
}

bool arrays_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length) {
    Offsets errors = errors_find(arena, parsed, file, "variable-sized object may not be initialized");
    if (!errors.count)
        return false;
    Tokens tokens = lexer_scan(arena, arena_copy(arena, text, length), length);
    bool changed = false;
    FOR_EACH (offset, errors)
        changed |= blank_initializer(&tokens, token_at_offset(&tokens, *offset), text);
    return changed;
}
