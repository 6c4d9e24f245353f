// The texture and surface references of CUDA before 12.
#include "hip/source.h"

#include "rewrite/statements.h"

#define BINDINGS "cudaBindTexture cudaBindTexture2D cudaBindTextureToArray cudaBindTextureToMipmappedArray"

// The token after `texture<...>` or `surface<...>`, where that starts a declaration at file scope.
static size_t declared_name(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (!token_is(tokens, index + 1, "<") || token_is_qualified(tokens, index) ||
        source->outline.places[index].paren != TOKEN_NOT_FOUND || statement_function(&source->outline, index))
        return TOKEN_NOT_FOUND;
    size_t name = token_skip_angles(tokens, index + 1);
    return token_is_identifier(tokens, name) ? name : TOKEN_NOT_FOUND;
}

void references_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    if (!token_is(tokens, index, "texture"))
        return;
    for (size_t name = declared_name(source, index); token_is_identifier(tokens, name); name += 2) {
        types_add_fact(project, project_word(project, source_spelling(source, name)), FACT_TEXTURE, file,
                       NULL);
        if (!token_is(tokens, name + 1, ","))
            break;
    }
}

static void translate_surface(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (source->is_hip || !token_is(tokens, index + 2, "void") || !source_reaches_cuda(source) ||
        declared_name(source, index) == TOKEN_NOT_FOUND)
        return;
    source_need(source, HELPER_SURFACES);
    source_replace(source, index, "__device__ cu2port_surface");
}

static bool is_bound_later(const Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    const Scope *scope = source->outline.places[name].scope;
    for (size_t at = name; at < scope->close && at < tokens->count; at++) {
        if (token_is(tokens, at, "<<<"))
            return false;
        size_t close =
            token_is_one_of(tokens, at, BINDINGS) ? token_partner(tokens, at + 1) : TOKEN_NOT_FOUND;
        if (close != TOKEN_NOT_FOUND &&
            range_find(tokens, (TokenRange){at, close}, source_spelling(source, name)) != TOKEN_NOT_FOUND)
            return true;
    }
    return false;
}

static void translate_setting(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t name = index - 2;
    size_t last = token_is(tokens, index + 1, "[") ? token_partner(tokens, index + 1) : index;
    if (source->is_hip || !token_is(tokens, index - 1, ".") || last == TOKEN_NOT_FOUND ||
        !token_is(tokens, last + 1, "=") || token_is(tokens, name - 1, "=") ||
        token_is_member(tokens, name) || !types_has_fact(source, source->words[name], FACT_TEXTURE) ||
        is_bound_later(source, name))
        return;
    size_t end = statement_end(tokens, name);
    if (end == TOKEN_NOT_FOUND)
        return;
    source_need(source, HELPER_TEXTURES);
    source_insert_before(
        source, end - 1,
        arena_printf(source->arena, ", cu2port_bind_again(%s)", source_spelling(source, name)));
}

void references_register(HipProject *project) {
    project_handle_words(project, "texture", NULL);
    project_handle_words(project, "surface", translate_surface);
    project_handle_words(project, "filterMode addressMode normalized", translate_setting);
}
