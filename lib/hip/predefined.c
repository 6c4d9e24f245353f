// Translates tests of nvcc's macros, so that HIP code takes the branches that CUDA code took.
#include "hip/source.h"

#include "support/text.h"

static const struct {
    const char *cuda, *value, *presence;
    bool is_setting;
} macros[] = {
#define MACRO(cuda, value, presence) {#cuda, #value, #presence, false},
#define SETTING(cuda, hip) {#cuda, #hip, #hip, true},
#include "hip/predefined.def"
#undef SETTING
#undef MACRO
};

static bool is_tested_for_presence(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index - 1, "ifdef ifndef elifdef elifndef defined") ||
           (token_is(tokens, index - 1, "(") && token_is(tokens, index - 2, "defined"));
}

// NULL for any other word.
static const char *replacement(const Source *source, size_t index) {
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (text_equal(macros[i].cuda, source->words[index]->spelling))
            return is_tested_for_presence(&source->tokens, index) ? macros[i].presence : macros[i].value;
    return NULL;
}

Helpers predefined_helpers(const Source *source, size_t index) {
    const char *name = replacement(source, index);
    return name && text_starts_with(name, "CU2PORT_") ? HELPER_BIT(HELPER_COMPAT) : 0;
}

static void translate_macro(Source *source, size_t index) {
    // Editors are often told `#define __CUDACC__`, which must not become a claim to be hipcc.
    bool is_defined_here = token_is_one_of(&source->tokens, index - 1, "define undef");
    if (token_is_member(&source->tokens, index) ||
        (is_defined_here && token_is(&source->tokens, index, "__CUDACC__")))
        return;
    source->helpers |= predefined_helpers(source, index);
    source_replace(source, index, replacement(source, index));
}

const char *hip_translate_settings(Arena *arena, const char *text) {
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        const char *found = macros[i].is_setting ? strstr(text, macros[i].cuda) : NULL;
        if (found)
            text = arena_printf(arena, "%.*s%s%s", (int)(found - text), text, macros[i].value,
                                found + strlen(macros[i].cuda));
    }
    return text;
}

void predefined_register(HipProject *project) {
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        project_word(project, macros[i].cuda)->handler = translate_macro;
}
