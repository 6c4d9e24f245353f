// Where hipcc reads templates otherwise than nvcc.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/strings.h"
#include "support/text.h"

static bool is_in_template(const Source *source, size_t index) {
    for (const Scope *scope = source->outline.places[index].scope; scope->parent; scope = scope->parent)
        if (range_find(&source->tokens, (TokenRange){scope->head, scope->open}, "template") !=
            TOKEN_NOT_FOUND)
            return true;
    return false;
}

// nvcc finds a member template of a dependent type by its name. hipcc needs `template` before it
// ([temp.names]), which is allowed before any template's name.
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

void dependent_survey(HipProject *project, const Source *source, size_t index) {
    if (token_is_identifier(&source->tokens, index) &&
        source->outline.places[index].scope->kind != SCOPE_CODE)
        map_intern(project->arena, &project->outer_names, source_spelling(source, index));
}

// nvcc looks for a launched kernel only when the template is instantiated. Any function of that name makes
// hipcc wait as long, and does no harm where a macro pastes the kernel's name together.
void dependent_declare_kernel(Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    const char *spelling = source_spelling(source, name);
    if (source->is_hip || !token_is_identifier(tokens, name) ||
        token_is_one_of(tokens, name - 1, ". -> ::") || map_get(&source->project->outer_names, spelling) ||
        !is_in_template(source, name))
        return;
    for (size_t at = 0; at < tokens->count; at++)
        if (token_is(tokens, at, spelling) && !token_is_one_of(tokens, at + 1, "<< <<<"))
            return;
    strings_add_once(source->arena, &source->aliases,
                     arena_printf(source->arena, "extern \"C++\" template <class> void %s();", spelling));
}

static const char *template_head(const Source *source, size_t index) {
    size_t first = source->outline.places[index].statement,
           end = token_skip_angles(&source->tokens, first + 1);
    return token_is(&source->tokens, first, "template") && end <= index
               ? source_text(source, (TokenRange){first, end})
               : "";
}

// A bound that a template's definition inherits becomes 1 under hipcc. So it moves to the definition.
void dependent_move_bound(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t close, end;
    source_arguments(source, index, &close);
    const char *head = template_head(source, index);
    if (source->is_hip || !*head || close == TOKEN_NOT_FOUND || tokens->items[index].directive)
        return;
    size_t name = range_find(tokens, (TokenRange){close + 1, tokens->count}, "( ; {") - 1;
    source_arguments(source, name, &end);
    if (end == TOKEN_NOT_FOUND || !token_is(tokens, end + 1, ";"))
        return;
    const char *spelling = source_spelling(source, name);
    for (size_t at = end;
         (at = range_find(tokens, (TokenRange){at + 1, tokens->count}, spelling)) < tokens->count;) {
        TokenRange before = {source->outline.places[at].statement, at};
        size_t last, global = range_find(tokens, before, "__global__");
        source_arguments(source, at, &last);
        if (global != TOKEN_NOT_FOUND && last != TOKEN_NOT_FOUND && token_is(tokens, last + 1, "{") &&
            text_equal(template_head(source, at), head) &&
            range_find(tokens, before, "__launch_bounds__") == TOKEN_NOT_FOUND) {
            source_insert_after(
                source, global,
                arena_printf(source->arena, " %s", source_text(source, (TokenRange){index, close + 1})));
            break;
        }
    }
    for (size_t at = index; at <= close; at++)
        source_remove(source, at);
}
