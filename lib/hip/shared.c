// Declares a __shared__ variable whose type has a constructor through cu2port/hip/shared.h.
#include "hip/source.h"

static void translate_shared(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const Place *place = &source->outline.places[index];
    size_t type, name = types_first_declarator(source, place->statement, &type), end = name;
    if (source->is_hip || name == TOKEN_NOT_FOUND || name < index || !types_may_construct(source, type))
        return;
    for (size_t at = place->statement; at < name; at++)
        if (token_is(tokens, at, "extern"))
            return;
    VECTOR(size_t) names = {0};
    do {
        VECTOR_PUSH(source->arena, &names, end);
        if (!token_is_identifier(tokens, end++))
            return;
        while (token_is(tokens, end, "[") && token_partner(tokens, end) != TOKEN_NOT_FOUND)
            end = token_partner(tokens, end) + 1;
    } while (token_is(tokens, end++, ","));
    if (!token_is(tokens, end - 1, ";"))
        return;
    source_need(source, HELPER_SHARED);
    source_replace(source, index, "typedef");
    for (size_t at = place->statement; at < name; at++)
        if (token_is_one_of(tokens, at, "static __device__"))
            source_remove(source, at);
        else if (token_is(tokens, at, "alignas"))
            source_replace(source, at, "__align__");
    FOR_EACH (at, names) {
        const char *spelling = source_spelling(source, *at);
        source_replace(source, *at, arena_printf(source->arena, "cu2port_%s_type", spelling));
        source_insert_after(source, end - 1, arena_printf(source->arena, " CU2PORT_SHARED(%s);", spelling));
    }
}

void shared_register(HipProject *project) {
    project_handle_words(project, "__shared__", translate_shared);
}
