#include "rewrite/statements.h"

static size_t after_partner(const Tokens *tokens, size_t open) {
    size_t close = token_is_one_of(tokens, open, "( [ {") ? token_partner(tokens, open) : TOKEN_NOT_FOUND;
    return close + (close != TOKEN_NOT_FOUND);
}

// `macro_end` is 0 outside a macro. A macro's last statement is ended by its user.
static size_t end_within(const Tokens *tokens, size_t at, size_t macro_end, int depth) {
    enum { DEEPEST = 64 };
    if (macro_end && at == macro_end)
        return at;
    while (token_get(tokens, at)->directive == DIRECTIVE_PRAGMA)
        at = token_directive_end(tokens, at);
    if (at >= tokens->count || depth > DEEPEST)
        return TOKEN_NOT_FOUND;
    if (token_is(tokens, at, "{"))
        return after_partner(tokens, at);
    if (token_is_one_of(tokens, at, "if for while switch")) {
        size_t body = after_partner(tokens, at + 1 + token_is(tokens, at + 1, "constexpr"));
        size_t end = end_within(tokens, body, macro_end, depth + 1);
        bool goes_on = token_is(tokens, at, "if") && token_is(tokens, end, "else") && end != macro_end;
        return goes_on ? end_within(tokens, end + 1, macro_end, depth + 1) : end;
    }
    if (token_is(tokens, at, "do"))
        at = end_within(tokens, at + 1, macro_end, depth + 1);
    while ((macro_end ? at < macro_end : at < tokens->count && !tokens->items[at].directive) &&
           !token_is_one_of(tokens, at, "; }"))
        at = token_is_one_of(tokens, at, "( [ {") ? after_partner(tokens, at) : at + 1;
    return macro_end && at == macro_end ? at : token_is(tokens, at, ";") ? at + 1 : TOKEN_NOT_FOUND;
}

size_t statement_end(const Tokens *tokens, size_t first) {
    bool is_in_macro = token_get(tokens, first)->directive == DIRECTIVE_DEFINE &&
                       !token_get(tokens, first)->starts_directive;
    return end_within(tokens, first, is_in_macro ? token_directive_end(tokens, first) : 0, 0);
}

size_t range_find(const Tokens *tokens, TokenRange range, const char *choices) {
    for (size_t at = range.first; at < range.end && at < tokens->count; at++)
        if (token_is_one_of(tokens, at, choices))
            return at;
    return TOKEN_NOT_FOUND;
}

const Scope *statement_function(const Outline *outline, size_t index) {
    const Scope *scope = outline->places[index].scope;
    while (scope->kind == SCOPE_CODE && scope->parent->kind == SCOPE_CODE)
        scope = scope->parent;
    return scope->kind == SCOPE_CODE ? scope : NULL;
}
