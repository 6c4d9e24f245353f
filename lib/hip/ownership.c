// Name lookup ([basic.lookup]), for the few identifiers that a program shares with CUDA or with HIP.
#include "hip/source.h"

#include "support/strings.h"
#include "support/text.h"

static void hide_until(Source *source, const Word *word, size_t end) {
    size_t *known = map_get_pointer(&source->local_ends, word);
    if (!known) {
        known = ARENA_NEW(source->arena, size_t);
        map_put_pointer(source->arena, &source->local_ends, word, known);
    }
    *known = end > *known ? end : *known;
}

static bool is_macro_parameter(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t paren = source->outline.places[index].paren;
    return paren != TOKEN_NOT_FOUND && token_get(tokens, paren - 3)->starts_directive &&
           tokens->items[index].directive == DIRECTIVE_DEFINE &&
           token_end(tokens, paren - 1) == tokens->items[paren].offset;
}

void ownership_note(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    if (token_is(tokens, index - 1, "namespace") && token_is(tokens, index - 2, "using")) {
        for (size_t at = index; token_is_identifier(tokens, at); at += 2)
            if (!token_is(tokens, at + 1, "::")) {
                strings_add_once(source->arena, &source->used_namespaces, source_spelling(source, at));
                break;
            }
    }
    if (!word || !(word->row || word->is_hip_name))
        return;
    if (is_macro_parameter(source, index))
        hide_until(source, word, token_directive_end(tokens, index));
    else if (word->is_declared && !token_get(tokens, index - 2)->starts_directive &&
             outline_declares(&source->outline, index))
        hide_until(source, word, outline_local_end(&source->outline, index));
}

static bool is_member_of_any(const Source *source, Strings scopes, const Word *word) {
    FOR_EACH (scope, scopes)
        if (map_get(&source->project->members, arena_printf(source->arena, "%s::%s", *scope, word->spelling)))
            return true;
    return false;
}

bool ownership_is_hidden(const Source *source, size_t index, const Word *word) {
    const size_t *end = map_get_pointer(&source->local_ends, word);
    if (end && index < *end)
        return true;
    if (!word->is_declared)
        return false;
    for (const Scope *scope = outline_lookup_scope(&source->outline, index); scope; scope = scope->parent)
        if (is_member_of_any(source, scope->names, word))
            return true;
    return is_member_of_any(source, source->used_namespaces, word);
}

bool ownership_is_global(Source *source, const Word *word) {
    FOR_EACH (declarer, word->declarers)
        if (source_is_compiled_with(source, *declarer))
            return true;
    return false;
}

// A back end for another platform may define an intrinsic's name for itself.
static bool is_declared_for_cuda(Source *source, const Word *word) {
    FOR_EACH (declarer, word->declarers)
        if (source_is_compiled_with(source, *declarer) &&
            project_reaches_cuda(source->project, source->arena, *declarer))
            return true;
    return false;
}

// Where CUDA's own declaration is in sight, the program's is an overload or a stand-in for it, and shares
// its fate. nvcc always declares the runtime and the intrinsics.
static bool cuda_declares_too(Source *source, const Word *word) {
    const NameRow *row = word->row;
    if (text_starts_with(row->cuda, "__") || text_starts_with(row->cuda, "atomic"))
        return is_declared_for_cuda(source, word);
    if (row->library == LIBRARY_RUNTIME)
        return true;
    SurveyedFiles files = source_companions(source);
    FOR_EACH (file, files)
        if ((*file)->libraries >> row->library & 1)
            return true;
    return false;
}

bool ownership_is_programs(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    if (token_is_member(tokens, index))
        return true;
    if (token_is_qualified(tokens, index))
        return word->is_declared;
    if (!token_is(tokens, index - 1, "::") && ownership_is_hidden(source, index, word))
        return true;
    if (!word->is_declared)
        return false;
    if (source->outline.places[index].scope->kind == SCOPE_CLASS && outline_declares(&source->outline, index))
        return true;
    return ownership_is_global(source, word) &&
           (word->row->hip_status == HIP_NONE || !cuda_declares_too(source, word));
}
