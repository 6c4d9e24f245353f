// nvcc finds a member template of a dependent type by its name. hipcc needs `template` before it
// ([temp.names]), which is allowed before any template's name.
#include "hip/source.h"

#include "rewrite/statements.h"

static bool is_in_template(const Source *source, size_t index) {
    for (const Scope *scope = source->outline.places[index].scope; scope->parent; scope = scope->parent)
        if (range_find(&source->tokens, (TokenRange){scope->head, scope->open}, "template") !=
            TOKEN_NOT_FOUND)
            return true;
    return false;
}

void dependent_translate(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (!token_is(tokens, index + 1, "<") || !token_is_one_of(tokens, index - 1, ". -> ::") ||
        source->is_hip || source->outline.places[index].scope->kind != SCOPE_CODE)
        return;
    size_t end = token_skip_angles(tokens, index + 1);
    bool may_depend = token_is_member(tokens, index) || token_is_one_of(tokens, index - 2, "> >>") ||
                      types_is_template_parameter(source, index - 2) ||
                      types_has_fact(source, source->words[index - 2], FACT_ALIAS);
    if (may_depend && token_is(tokens, end, "(") &&
        range_find(tokens, (TokenRange){index, end}, "&& ||") == TOKEN_NOT_FOUND &&
        types_has_fact(source, source->words[index], FACT_TEMPLATE) && is_in_template(source, index) &&
        source_reaches_cuda(source))
        source_insert_before(source, index, "template ");
}
