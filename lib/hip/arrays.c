// nvcc lets a host array of run-time size have an initializer, and hipcc does not. So its elements are set
// after its declaration, which means the same for an array of constant size.
#include "hip/source.h"

#include "rewrite/statements.h"

enum { DEEPEST_CONSTANT = 3 };

// It may say yes of a constant.
static bool is_run_time_value(const Source *source, const Scope *function, TokenRange range, int depth);

static bool is_run_time_name(const Source *source, const Scope *function, size_t use, int depth) {
    const Tokens *tokens = &source->tokens;
    const char *name = source_spelling(source, use);
    for (size_t at = use; at-- > function->head;) {
        if (!token_is(tokens, at, name) || !outline_declares(&source->outline, at))
            continue;
        const Place *place = &source->outline.places[at];
        TokenRange head = {place->statement, at};
        TokenRange value = {at + 1, range_find(tokens, (TokenRange){at, use}, ";")};
        if (at < function->open)
            return place->paren != TOKEN_NOT_FOUND;
        if (value.end == TOKEN_NOT_FOUND || range_find(tokens, head, "constexpr enum") != TOKEN_NOT_FOUND)
            return false;
        return range_find(tokens, head, "const") == TOKEN_NOT_FOUND ||
               range_find(tokens, value, "( [ . ->") != TOKEN_NOT_FOUND ||
               (depth < DEEPEST_CONSTANT && is_run_time_value(source, function, value, depth + 1));
    }
    return false;
}

static bool is_run_time_value(const Source *source, const Scope *function, TokenRange range, int depth) {
    for (size_t at = range.first; at < range.end; at++)
        if (token_is_identifier(&source->tokens, at) && is_run_time_name(source, function, at, depth))
            return true;
    return false;
}

static bool is_all_zeros(const Tokens *tokens, TokenRange list) {
    for (size_t at = list.first; at < list.end; at++)
        if (!token_is_one_of(tokens, at, "{ } , 0 0u 0. 0.0 0.f 0.0f false NULL nullptr"))
            return false;
    return true;
}

// The values stay where they are, between the statements that take them.
static void set_elements(Source *source, const char *name, TokenRange list) {
    const Tokens *tokens = &source->tokens;
    size_t count = 0;
    for (size_t at = list.first; at < list.end - 1; at++) {
        if (at > list.first && token_is_one_of(tokens, at, "( [ {"))
            at = token_partner(tokens, at);
        else if (at == list.first || token_is(tokens, at, ","))
            source_replace(source, at,
                           at + 2 == list.end ? ""
                                              : arena_printf(source->arena, "; %s[%zu] = ", name, count++));
    }
    source_replace(source, list.end - 1, "");
}

// The outline starts a statement anew after an initializer's braces.
static size_t declaration_start(const Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    size_t start = source->outline.places[name].statement;
    while (token_is(tokens, start, ",") && token_partner(tokens, start - 1) < start)
        start = source->outline.places[token_partner(tokens, start - 1) - 1].statement;
    return start;
}

void arrays_translate_braces(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    size_t bounds_end = open - token_is(tokens, open - 1, "="), name = bounds_end - 1, ranks = 0;
    for (; token_is(tokens, name, "]") && token_partner(tokens, name) != TOKEN_NOT_FOUND; ranks++)
        name = token_partner(tokens, name) - 1;
    if (!ranks || !token_is_identifier(tokens, name) || source->is_hip || source_is_device(source, open))
        return;
    size_t start = declaration_start(source, name);
    const Scope *function = statement_function(&source->outline, name);
    size_t type, first = types_first_declarator(source, start, &type), close = token_partner(tokens, open);
    if (!function || first == TOKEN_NOT_FOUND || close == TOKEN_NOT_FOUND ||
        source->outline.places[name].paren != TOKEN_NOT_FOUND || !token_is_one_of(tokens, close + 1, ", ;") ||
        !types_is_number(tokens, type) ||
        range_find(tokens, (TokenRange){start, first}, "static const constexpr") != TOKEN_NOT_FOUND ||
        !is_run_time_value(source, function, (TokenRange){name + 1, bounds_end}, 0))
        return;
    TokenRange list = {open, close + 1};
    bool is_zero = is_all_zeros(tokens, list);
    if (!is_zero && (ranks > 1 || range_find(tokens, list, "<") != TOKEN_NOT_FOUND))
        return;
    const char *spelling = source_spelling(source, name);
    source_insert_after(
        source, bounds_end - 1,
        arena_printf(source->arena, "; __builtin_memset(%s, 0, sizeof %s)", spelling, spelling));
    for (size_t at = bounds_end; at < (is_zero ? list.end : open); at++)
        source_remove(source, at);
    if (!is_zero)
        set_elements(source, spelling, list);
    if (token_is(tokens, close + 1, ","))
        source_replace(source, close + 1,
                       arena_printf(source->arena, "; %s", source_text(source, (TokenRange){start, first})));
}
