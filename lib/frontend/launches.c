#include "frontend/launches.h"

#include "frontend/errors.h"
#include "rewrite/lexer.h"

#include <string.h>

bool launches_respell(Arena *arena, CXTranslationUnit parsed, CXFile file, char *text, size_t length) {
    Offsets errors = errors_find(arena, parsed, file, "use of undeclared identifier");
    if (!errors.count)
        return false;
    Tokens tokens = lexer_scan(arena, arena_copy(arena, text, length), length);
    bool changed = false;
    FOR_EACH (offset, errors) {
        size_t open = token_at_offset(&tokens, *offset) + 1, close = open;
        while (close < tokens.count && token_is(&tokens, open, "<<<") && !token_is(&tokens, close, ">>>"))
            close++;
        if (close == open || close == tokens.count)
            continue;
        for (size_t at = open; at <= close; at++)
            memset(text + token_get(&tokens, at)->offset, ' ', token_get(&tokens, at)->length);
        changed = true;
    }
    return changed;
}
