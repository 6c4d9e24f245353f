#include "rewrite/tokens.h"

#include <string.h>

bool token_is_identifier(const Tokens *tokens, size_t index) {
    return token_get(tokens, index)->kind == TOKEN_IDENTIFIER;
}

bool token_is_one_of(const Tokens *tokens, size_t index, const char *choices) {
    const Token *token = token_get(tokens, index);
    const char *text = tokens->text + token->offset;
    for (const char *choice = choices; token->length && *choice;) {
        const char *end = strchrnul(choice, ' ');
        if ((size_t)(end - choice) == token->length && memcmp(choice, text, token->length) == 0)
            return true;
        choice = end + (*end != '\0');
    }
    return false;
}

bool token_is_member(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index - 1, ". ->");
}

bool token_is_qualified(const Tokens *tokens, size_t index) {
    if (!token_is(tokens, index - 1, "::") || token_end(tokens, index - 2) != tokens->items[index - 1].offset)
        return false;
    return token_is(tokens, index - 2, ">") || (token_is_identifier(tokens, index - 2) &&
                                                !token_is_one_of(tokens, index - 2, "return else case"));
}

size_t token_skip_angles(const Tokens *tokens, size_t index) {
    long depth = 0;
    for (size_t at = index; at < tokens->count && at - index < LONGEST_HEAD; at++) {
        if (token_is_one_of(tokens, at, "; { } )"))
            break;
        if (token_is(tokens, at, "("))
            at = token_partner(tokens, at);
        if (at == TOKEN_NOT_FOUND)
            break;
        depth += token_is(tokens, at, "<");
        if (token_is_one_of(tokens, at, "> >> >>>"))
            depth -= tokens->items[at].length;
        if (depth <= 0)
            return at + 1;
    }
    return TOKEN_NOT_FOUND;
}

TokenRanges token_split(Arena *arena, const Tokens *tokens, size_t open, size_t close) {
    TokenRanges items = {0};
    if (close == TOKEN_NOT_FOUND)
        return items;
    size_t first = open + 1;
    long depth = 0;
    for (size_t at = first; at < close; at++) {
        depth += token_is_one_of(tokens, at, "( [ {") - token_is_one_of(tokens, at, ") ] }");
        if (depth == 0 && token_is(tokens, at, ",")) {
            VECTOR_PUSH(arena, &items, (TokenRange){first, at});
            first = at + 1;
        }
    }
    if (first < close)
        VECTOR_PUSH(arena, &items, (TokenRange){first, close});
    return items;
}
