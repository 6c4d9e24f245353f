// Tokens lie in order inside the text, brackets pair both ways, and a repair moves no byte but blanks.
#include "frontend/repair.h"
#include "fuzz.h"
#include "rewrite/outline.h"

static size_t count_visible(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] != ' ' && text[i] != '\t';
    return count;
}

void fuzz_one(Arena *arena, FileText input) {
    Tokens tokens = lexer_scan(arena, input.bytes, input.length);
    Outline outline = outline_build(arena, &tokens);
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = token_get(&tokens, i);
        REQUIRE(token->length && token_end(&tokens, i) <= input.length);
        REQUIRE(!i || token_end(&tokens, i - 1) <= token->offset);
        REQUIRE(token_at_offset(&tokens, token->offset) == i);
        size_t partner = token_partner(&tokens, i);
        REQUIRE(partner == TOKEN_NOT_FOUND || token_partner(&tokens, partner) == i);
        if (outline_declares(&outline, i))
            REQUIRE(outline_local_end(&outline, i) <= tokens.count);
    }
    char *repaired = arena_copy(arena, input.bytes, input.length + 1);
    repair_chevrons(repaired, input.length);
    repair_alignas(repaired, input.length);
    REQUIRE(count_visible(repaired, input.length) == count_visible(input.bytes, input.length));
}
