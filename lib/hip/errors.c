// CUDA's rules for errors: the last one stays until it is read, and CUresult is not cudaError_t.
#include "hip/source.h"

#include "support/strings.h"
#include "support/text.h"

// A function is known by its name and the first of its parameters that is a status.
static void survey_parameter(HipProject *project, const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const Place *place = &source->outline.places[index];
    if (place->paren == TOKEN_NOT_FOUND || place->scope->kind >= SCOPE_ENUM ||
        source->branches.reach[index] > REACH_MAYBE)
        return;
    size_t name = place->paren - 1;
    if (token_is(tokens, name, ">") && token_is(tokens, name - 2, "<"))
        name -= 3;
    if (!token_is_identifier(tokens, name) && !token_is(tokens, name - 1, "operator"))
        return;
    Word *function = project_word(project, source_spelling(source, name));
    *(token_is(tokens, index, "CUresult") ? &function->takes_result : &function->takes_error) = true;
    project->overloads_result |= function->takes_result && function->takes_error;
}

void errors_survey(HipProject *project, const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    project->reads_last_error |= token_is_one_of(tokens, index, "cudaGetLastError cudaPeekAtLastError");
    if (token_is_one_of(tokens, index, "CUresult cudaError_t cudaError"))
        survey_parameter(project, source, index);
}

void errors_note_launch(Source *source) {
    if (source->project->reads_last_error && !source->is_hip)
        source_need(source, HELPER_LAST_ERROR);
}

// The helper makes a macro of each call, which must not reach the program's own function of that name.
void errors_note_name(Source *source, size_t index) {
    const Word *word = source->words[index];
    if (token_is_one_of(&source->tokens, index, "cudaGetErrorString cudaGetErrorName") &&
        source_is_device(source, index))
        source_need(source, HELPER_ERROR_TEXTS);
    if (!source->project->reads_last_error || source->is_hip || !token_is(&source->tokens, index + 1, "("))
        return;
    const Word *other = word->row ? map_get(&source->project->words, word->row->hip) : NULL;
    bool is_call =
        word->row && word->row->library == LIBRARY_RUNTIME && text_starts_with(word->row->hip, "hip");
    if (word->is_declared || (other && other->is_declared)) {
        const char *name = is_call ? word->row->hip : word->spelling;
        if ((is_call || word->is_hip_name) && !word->is_hip_macro && !(other && other->is_hip_macro))
            strings_add_once(source->arena, &source->aliases, arena_printf(source->arena, "#undef %s", name));
    }
    if (is_call)
        source_need(source, HELPER_LAST_ERROR);
}

const char *errors_keep_result_apart(Source *source, size_t index, const NameRow *row, const char *name) {
    if (!source->project->overloads_result || row->library != LIBRARY_DRIVER)
        return name;
    bool is_type = text_matches("@(CUresult|cudaError_enum)", row->cuda);
    if (!is_type && (!text_matches("@(CUDA_SUCCESS|CUDA_ERROR_*|cu[A-Z]*)", row->cuda) ||
                     outline_declares(&source->outline, index) ||
                     (*row->cuda == 'c' && !token_is(&source->tokens, index + 1, "("))))
        return name;
    source_need(source, HELPER_RESULT);
    if (!is_type)
        source_insert_before(source, index - token_is(&source->tokens, index - 1, "::"), "(cu2port_result)");
    return is_type ? "cu2port_result" : name;
}
