// Gives NVIDIA's result to the shifts in device code whose count can be seen to reach the width:
//     x >> (32 - n)      x >> (width - n)      x << __clz(y)      (1 << n) - 1      ~0u << n
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/text.h"

#include <ctype.h>

// The token after the right operand of a shift.
static size_t operand_end(const Tokens *tokens, size_t at) {
    for (; token_get(tokens, at)->kind != TOKEN_END && !token_get(tokens, at)->directive; at++) {
        if (token_is_one_of(tokens, at, "( [") && token_partner(tokens, at) != TOKEN_NOT_FOUND)
            at = token_partner(tokens, at);
        else if (token_is_one_of(tokens, at - 1, "static_cast reinterpret_cast"))
            return TOKEN_NOT_FOUND;
        else if (token_get(tokens, at)->kind == TOKEN_PUNCTUATOR &&
                 !token_is_one_of(tokens, at, "+ - * / % . -> :: ~ ! ++ --"))
            return token_is(tokens, at, "<") ? TOKEN_NOT_FOUND : at; // perhaps a template's
    }
    return TOKEN_NOT_FOUND;
}

static bool is_number(const Source *source, size_t index, const char *choices) {
    const Token *token = token_get(&source->tokens, index);
    if (token->kind != TOKEN_NUMBER)
        return false;
    char *digits = token_spelling(source->arena, &source->tokens, index);
    for (char *at = digits; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    digits[strcspn(digits, "ul")] = '\0';
    return text_matches(choices, digits);
}

static bool is_variable(const Tokens *tokens, size_t index) {
    const Token *token = &tokens->items[index];
    return token->kind == TOKEN_IDENTIFIER && !token_is(tokens, index, "sizeof") &&
           !isupper((unsigned char)tokens->text[token->offset]);
}

// Whether the count is a number of leading zeros, or the rest of a width.
static bool is_rest_of_width(const Source *source, TokenRange count) {
    const Tokens *tokens = &source->tokens;
    bool is_rest = false;
    for (size_t at = count.first; at < count.end; at++) {
        if (token_is_one_of(tokens, at, "& %"))
            return false;
        is_rest |= token_is_one_of(tokens, at, "__clz __clzll") ||
                   (token_is(tokens, at + 1, "-") &&
                    (is_number(source, at, "@(32|64)") || token_is(tokens, at, "warpSize") ||
                     (token_is_identifier(tokens, at) && is_variable(tokens, at + 2))));
    }
    return is_rest;
}

// What the function last gave to a count that is one name; or else the count itself.
static TokenRange value_of(const Source *source, TokenRange count) {
    const Tokens *tokens = &source->tokens;
    const Scope *body = statement_function(&source->outline, count.first);
    if (!body || count.end != count.first + 1 || !is_variable(tokens, count.first))
        return count;
    const char *name = source_spelling(source, count.first);
    for (size_t at = count.first - 1; at > body->open && count.first - at < LONGEST_HEAD; at--) {
        if (!token_is(tokens, at, name) || !token_is(tokens, at + 1, "="))
            continue;
        size_t end = operand_end(tokens, at + 2);
        return token_is_one_of(tokens, end, "; ,") ? (TokenRange){at + 2, end} : count;
    }
    return count;
}

static bool may_reach_width(const Source *source, size_t shift, size_t end) {
    const Tokens *tokens = &source->tokens;
    bool varies = false;
    for (size_t at = shift + 1; at < end; at++) {
        if (token_is_one_of(tokens, at, "& % cu2port_clamped"))
            return false;
        varies |= is_variable(tokens, at);
    }
    bool is_rest = is_rest_of_width(source, value_of(source, (TokenRange){shift + 1, end}));
    bool makes_mask = is_number(source, shift - 1, "1") && token_is(tokens, end, ")") &&
                      token_is(tokens, end + 1, "-") && is_number(source, end + 2, "1");
    bool is_all_ones = is_number(source, shift - 1, "0xffffffff?(ffffffff)") ||
                       (is_number(source, shift - 1, "0") && token_is(tokens, shift - 2, "~"));
    return varies && (is_rest || makes_mask || is_all_ones);
}

static bool closes_template(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = index; at > source->outline.places[index].statement && index - at < LONGEST_HEAD; at--)
        if (token_is(tokens, at, "<") && token_skip_angles(tokens, at) == index + 1)
            return true;
    return false;
}

void shifts_translate(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (source->is_hip || source->is_settled[index] || tokens->items[index].directive ||
        !token_is_one_of(tokens, index, "<< >> <<= >>=") || token_is(tokens, index - 1, "operator") ||
        !source_is_device(source, index))
        return;
    size_t end = operand_end(tokens, index + 1);
    if (end == TOKEN_NOT_FOUND || !may_reach_width(source, index, end) || closes_template(source, index) ||
        (token_is_one_of(tokens, index, "<<= >>=") && !token_is_one_of(tokens, end, "; , )")))
        return;
    bool is_bracketed = token_is(tokens, index + 1, "(") && token_partner(tokens, index + 1) == end - 1;
    source_need(source, HELPER_SHIFTS);
    source_insert_before(source, index + 1, is_bracketed ? "cu2port_clamped" : "cu2port_clamped(");
    if (!is_bracketed)
        source_insert_after(source, end - 1, ")");
}
