// Learns from one file what the translation of the others needs: its includes, its macros, and which of
// CUDA's and HIP's names it declares for itself.
#include "hip/source.h"

#include "support/path.h"
#include "support/text.h"

static void survey_include(HipProject *project, const Source *source, size_t index, SurveyedFile *file) {
    const char *name = source_header_name(source, index);
    const HeaderRow *row = header_find(name);
    if (row) {
        file->helpers |= includes_helper_of(row->hip) & (HELPER_BIT(HELPER_HALF) | HELPER_BIT(HELPER_FP8));
        file->libraries |= 1U << row->library;
    }
    VECTOR_PUSH(project->arena, &file->includes, map_intern(project->arena, &project->header_names, name));
}

// What a literal holds makes no name, and may have spaces.
static void put_token(const Source *source, size_t index, Buffer *out) {
    TokenKind kind = source->tokens.items[index].kind;
    buffer_puts(out,
                kind == TOKEN_STRING || kind == TOKEN_CHARACTER ? "\"\"" : source_spelling(source, index));
    buffer_putc(out, ' ');
}

static void survey_macro(HipProject *project, const Source *source, size_t name, SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    Word *word = project_word(project, source_spelling(source, name));
    Macro *macro = ARENA_NEW(project->arena, Macro);
    *macro = (Macro){
        .name = word->spelling, .path = file->path, .earlier = word->macro, .earlier_in_file = file->macros};
    word->macro = file->macros = macro;
    word->is_defined |= source->branches.reach[name] <= REACH_MAYBE;

    size_t at = name + 1, end = token_directive_end(tokens, name);
    macro->is_function = source_macro_has_parameters(source, name);
    Buffer text = {0};
    for (; macro->is_function && at < end && !token_is(tokens, at - 1, ")"); at++) {
        if (token_is_identifier(tokens, at))
            put_token(source, at, &text);
        else if (token_is(tokens, at, "...") && !token_is_identifier(tokens, at - 1))
            buffer_puts(&text, "__VA_ARGS__ ");
    }
    macro->parameters = buffer_finish(&text, project->arena);
    for (; at < end; at++)
        put_token(source, at, &text);
    macro->body = buffer_finish(&text, project->arena);
}

// The namespace or class to which a declaration in this scope belongs; NULL at file scope.
static const Scope *owner_of(const Scope *scope) {
    while (scope && (scope->kind == SCOPE_ENUM || scope->kind == SCOPE_FILE))
        scope = scope->parent;
    return scope;
}

static void survey_declaration(HipProject *project, const Source *source, size_t index,
                               const SurveyedFile *file) {
    Word *word = project_word(project, source->words[index]->spelling);
    word->is_declared = true;
    bool is_macro = token_get(&source->tokens, index - 2)->starts_directive;
    if (!is_macro && outline_local_end(&source->outline, index))
        return;
    const Scope *owner = is_macro ? NULL : owner_of(source->outline.places[index].scope);
    // A stand-in for an older CUDA is not compiled, so the uses are of CUDA's.
    if (source->branches.reach[index] == REACH_NEVER && (!owner || owner->kind == SCOPE_NAMESPACE))
        return;
    if (!owner) {
        VECTOR_PUSH(project->arena, &word->declarers, file);
        return;
    }
    FOR_EACH (name, owner->names)
        map_put(project->arena, &project->members,
                arena_printf(source->arena, "%s::%s", *name, word->spelling), word);
}

static void survey_word(HipProject *project, const Source *source, size_t index, SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    project->has_reordered_structure |= word->is_reordered;
    if (token_is_member(tokens, index)) {
        project->reads_warp_size |= token_is(tokens, index, "warpSize");
        project->reads_capability |= token_is(tokens, index, "major");
        project->stripes_warps |= token_is_one_of(tokens, index, "BlockedToWarpStriped WarpStripedToBlocked");
        return;
    }
    file->is_cuda |= token_is_one_of(tokens, index, "__device__ __global__");
    project->transposes_warps |=
        word->spelling[0] == 'B' && token_is_one_of(tokens, index, WARP_TRANSPOSITIONS);
    file->has_rare_atomic_type |= dialect_names_rare_atomic_type(tokens, index);
    references_survey(project, source, index, file);
    if (word->row) {
        errors_survey(project, source, index);
        meetings_survey(project, source, index, file);
        project->reads_warp_size |=
            token_is_one_of(tokens, index, "cudaDevAttrWarpSize CU_DEVICE_ATTRIBUTE_WARP_SIZE");
        project->reads_capability |= token_is_one_of(
            tokens, index, "cudaDevAttrComputeCapabilityMajor CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR");
    }
    // A HIP file that declares a HIP name means HIP's.
    if ((word->row || (word->is_hip_name && !source->is_hip)) && outline_declares(&source->outline, index)) {
        survey_declaration(project, source, index, file);
    } else if (word->row && !token_is_qualified(tokens, index)) {
        file->helpers |= rename_helpers(project, word->row);
    }
    if (word->handler) {
        templates_survey(project, source, index, file);
        Helpers predefined = predefined_helpers(source, index);
        project->compares_arch |= predefined && token_is(tokens, index, "__CUDA_ARCH__");
        file->helpers |= predefined | dialect_helpers(source, index);
    }
}

void hip_project_survey(HipProject *project, const HipFile *input) {
    Source source;
    if (source_open(&source, project, input)) {
        const Tokens *tokens = &source.tokens;
        SurveyedFile *file = ARENA_NEW(project->arena, SurveyedFile);
        file->path = path_normalize(project->arena, input->path);
        for (size_t i = 0; i < tokens->count; i++) {
            if (source.branches.reach[i] == REACH_HIP_ONLY)
                continue;
            if (tokens->items[i].kind == TOKEN_HEADER_NAME)
                survey_include(project, &source, i, file);
            else if (source.words[i])
                survey_word(project, &source, i, file);
            types_survey(project, &source, i, file);
            callers_survey(project, &source, i, file);
            dependent_survey(project, &source, i);
            turns_survey(project, &source, i, file);
            if (tokens->items[i].directive == DIRECTIVE_DEFINE && token_get(tokens, i - 2)->starts_directive)
                survey_macro(project, &source, i, file);
        }
        file->helpers = source.is_hip ? 0 : file->helpers;
        file->is_cuda |= source.is_cuda || (!source.is_hip && text_ends_with(file->path, ".cuh"));
        project->has_hip |= source.is_hip;
        project->has_cuda |= source.is_cuda;
        project_add_file(project, file);
    }
    arena_free(source.arena);
}
