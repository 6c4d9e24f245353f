// CUDA converts among uint3, dim3 and the built-in indices, and HIP does not. Where the tokens show such a
// conversion, the value goes through cu2port_xyz. Types are known by the last declaration of a name.
#include "hip/source.h"

#include "support/text.h"

static const char *type_of(const Source *source, size_t index) {
    const Word *type = map_get(&source->variable_types, source_spelling(source, index));
    return type ? type->spelling : "";
}

static void convert(Source *source, size_t first, size_t last) {
    source_need(source, HELPER_XYZ);
    source_insert_before(source, first, "cu2port_xyz(");
    source_insert_after(source, last, ")");
}

// The type that the value between these tokens must have, or "".
static const char *wanted_type(const Source *source, size_t first, size_t last) {
    const Tokens *tokens = &source->tokens;
    if (token_is(tokens, first - 1, "=") && token_is_one_of(tokens, last + 1, "; ,"))
        return token_is_member(tokens, first - 2) ? "" : type_of(source, first - 2);
    bool is_grid = token_is(tokens, first - 1, "<<<");
    bool is_block = token_is(tokens, first - 1, ",") &&
                    (token_is(tokens, first - 3, "<<<") || token_is(tokens, last + 1, ">>>"));
    return (is_grid || is_block) && token_is_one_of(tokens, last + 1, ", >>>") ? "dim3" : "";
}

// A later declaration with another type ends what is known of a name.
void triples_translate_name(Source *source, size_t index) {
    const char *type = type_of(source, index);
    if (!text_equal(type, "uint3") && !text_equal(type, "dim3"))
        return;
    const Tokens *tokens = &source->tokens;
    if (outline_declares(&source->outline, index) && !token_is_one_of(tokens, index - 1, "uint3 dim3 & ,"))
        map_put(source->arena, &source->variable_types, source_spelling(source, index), NULL);
    else if (text_equal(wanted_type(source, index, index), text_equal(type, "dim3") ? "uint3" : "dim3"))
        convert(source, index, index);
}

void triples_note_type(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t name = index + 1 + token_is(tokens, index + 1, "&");
    if (!source->is_hip && token_is_identifier(tokens, name) && token_is_one_of(tokens, index, "uint3 dim3"))
        map_put(source->arena, &source->variable_types, source_spelling(source, name), source->words[index]);
}

static void translate_maker(Source *source, size_t index) {
    size_t close;
    source_arguments(source, index, &close);
    if (close != TOKEN_NOT_FOUND && text_equal(wanted_type(source, index, close), "dim3"))
        convert(source, index, close);
}

// HIP's convert to dim3 only. Host code may have variables of these names.
static void translate_built_in(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    bool is_whole =
        token_is_one_of(tokens, index - 1, "= ( , return") && token_is_one_of(tokens, index + 1, "; ) ,");
    if (is_whole && !source->is_hip && source_is_device(source, index) && !*type_of(source, index) &&
        !text_equal(wanted_type(source, index, index), "dim3") &&
        !token_is_one_of(tokens, index - 2, "cu2port_xyz sizeof decltype dim3"))
        convert(source, index, index);
}

void triples_register(HipProject *project) {
    project_handle_words(project, "threadIdx blockIdx blockDim gridDim", translate_built_in);
    project_word(project, "dim3")->handler = triples_note_type;
    project_word(project, "make_uint3")->handler = translate_maker;
}
