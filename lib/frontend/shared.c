#include "frontend/shared.h"

#include "frontend/errors.h"
#include "rewrite/tokens.h"
#include "support/buffer.h"
#include "support/strings.h"

#include <string.h>

static bool ends_statement(const Tokens *tokens, size_t at) {
    const Token *token = token_get(tokens, at);
    return token->kind == TOKEN_END || token->directive || token_is_one_of(tokens, at, "; { }");
}

static bool is_named_by(const Offsets *errors, const Token *token) {
    FOR_EACH (offset, *errors)
        if (*offset == token->offset)
            return true;
    return false;
}

// A static reference, unlike another, is not captured by a lambda.
static const char *definition_of(Arena *arena, const Tokens *tokens, size_t begin, size_t end,
                                 const Offsets *errors) {
    Buffer types = {0}, variables = {0};
    for (size_t at = begin; at < end; at++) {
        const char *word = token_spelling(arena, tokens, at);
        if (is_named_by(errors, token_get(tokens, at))) {
            buffer_printf(&variables,
                          ";__shared__ cu2port::unconstructed<%s_cu_type> %s_storage;"
                          "static constexpr %s_cu_type &%s = %s_storage.value",
                          word, word, word, word, word);
            buffer_printf(&types, " %s_cu_type", word);
        } else if (!token_is_one_of(tokens, at, "__shared__ __device__ static")) {
            buffer_printf(&types, " %s", word);
        }
    }
    const char *declarators = buffer_finish(&types, arena);
    return arena_printf(arena, "typedef%s%s", declarators, buffer_finish(&variables, arena));
}

bool shared_respell(Unit *unit, CXTranslationUnit parsed, CXFile file, char *text, size_t length) {
    Arena *arena = unit->arena;
    Offsets errors = errors_find(arena, parsed, file, "initialization is not supported for __shared__");
    if (!errors.count)
        return false;
    Tokens tokens = lexer_scan(arena, arena_copy(arena, text, length), length);
    bool changed = false;
    FOR_EACH (offset, errors) {
        size_t begin = token_at_offset(&tokens, *offset), end = begin, word = TOKEN_NOT_FOUND;
        while (!ends_statement(&tokens, begin - 1))
            word = token_is(&tokens, --begin, "__shared__") ? begin : word;
        while (!ends_statement(&tokens, end) && !token_is(&tokens, end, "="))
            end++;
        if (word == TOKEN_NOT_FOUND || !token_is(&tokens, end, ";") || text[*offset] == ' ' ||
            token_get(&tokens, end)->directive)
            continue;
        const char *macro = arena_printf(arena, "cu_s%zu", unit->options.repairs.count);
        STRINGS_ADD(
            arena, &unit->options.repairs,
            arena_printf(arena, "-D%s=%s", macro, definition_of(arena, &tokens, begin, end, &errors)));
        for (size_t at = begin; at < end; at++)
            memset(text + token_get(&tokens, at)->offset, ' ', token_get(&tokens, at)->length);
        for (char *at = text + token_get(&tokens, word)->offset; *macro;)
            *at++ = *macro++;
        changed = true;
    }
    return changed;
}
