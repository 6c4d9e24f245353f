// CUB becomes hipCUB, and Thrust's CUDA system rocThrust's HIP one.
#include "hip/source.h"

#include "support/strings.h"

// hipCUB's warp algorithms default to the wavefront's width.
static void fix_cub_warp_width(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t end = token_is(tokens, index + 1, "<") ? token_skip_angles(tokens, index + 1) : TOKEN_NOT_FOUND;
    bool is_cubs = token_is(tokens, index - 2, "cub") ||
                   (!token_is_qualified(tokens, index) && strings_contain(source->used_namespaces, "cub"));
    if (end == TOKEN_NOT_FOUND || !is_cubs || source->project->options.native_warps)
        return;
    for (size_t at = index + 2; at < end - 1; at++) {
        if (token_is(tokens, at, ","))
            return;
        if (token_is(tokens, at, "<"))
            at = token_skip_angles(tokens, at) - 1;
    }
    // In `WarpScan<Pair<int>>` the last character closes our list.
    edits_insert(source->edits, source->file->path, token_end(tokens, end - 1) - 1, ", 32");
}

static void translate_cub(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    bool is_used = token_is(tokens, index - 1, "namespace") && token_is(tokens, index - 2, "using");
    bool is_aliased = token_is(tokens, index - 1, "=") && token_is(tokens, index - 3, "namespace");
    if (token_is_qualified(tokens, index) || !(is_used || is_aliased || token_is(tokens, index + 1, "::")))
        return;
    const NameRow *row =
        name_find(arena_printf(source->arena, "cub::%s", source_spelling(source, index + 2)));
    if (!row || rename_row(source, index, row))
        source_replace(source, index, "hipcub");
}

static void translate_thrust_system(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t outer = token_is(tokens, index - 2, "system") ? index - 4 : index - 2;
    if (token_is(tokens, index - 1, "::") && token_is(tokens, outer, "thrust"))
        source_replace(source, index, "hip");
}

void templates_register(HipProject *project) {
    project_handle_words(project, "cub", translate_cub);
    project_handle_words(project, "WarpReduce WarpScan", fix_cub_warp_width);
    project_handle_words(project, "cuda", translate_thrust_system);
}
