// With relocatable device code, hipcc gives a unit's own device variable another name once the host uses it,
// and kernels that came before that use then fail to link. So the host uses it at once.
#include "hip/source.h"

#include "rewrite/statements.h"

static bool is_units_own(const Source *source, TokenRange head) {
    const Tokens *tokens = &source->tokens;
    bool is_own = range_find(tokens, head, "static") != TOKEN_NOT_FOUND;
    for (const Scope *scope = source->outline.places[head.first].scope; scope; scope = scope->parent) {
        if (scope->kind != SCOPE_FILE && scope->kind != SCOPE_NAMESPACE)
            return false;
        is_own |= scope->parent && token_is(tokens, scope->open - 1, "namespace");
    }
    return is_own;
}

static bool is_used_by_host(const Source *source, size_t name) {
    const char *spelling = source_spelling(source, name);
    for (size_t at = name + 1; at < source->tokens.count; at++)
        if (token_is(&source->tokens, at, spelling) && !source_is_device(source, at))
            return true;
    return false;
}

void statics_translate(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (!source->project->options.is_relocatable || source->is_hip)
        return;
    size_t start = source->outline.places[index].statement, end = statement_end(tokens, start);
    if (end == TOKEN_NOT_FOUND || !token_is(tokens, end - 1, ";") || token_is(tokens, start, "template") ||
        range_find(tokens, (TokenRange){start, end}, "__device__ __constant__") != index ||
        !is_units_own(source, (TokenRange){start, end}))
        return;
    bool is_in_value = false;
    for (size_t at = index; at < end; at++) {
        is_in_value = token_is(tokens, at, "=") || (is_in_value && !token_is(tokens, at, ","));
        if (token_is_one_of(tokens, at, "( [ {") && token_partner(tokens, at) != TOKEN_NOT_FOUND) {
            at = token_partner(tokens, at);
        } else if (!is_in_value && token_is_identifier(tokens, at) &&
                   token_is_one_of(tokens, at + 1, "; , = [ {") && outline_declares(&source->outline, at) &&
                   is_used_by_host(source, at)) {
            source_need(source, HELPER_COMPAT);
            source_insert_after(
                source, end - 1,
                arena_printf(source->arena, " CU2PORT_HOST_USES(%s)", source_spelling(source, at)));
        }
    }
}
