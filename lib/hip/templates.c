// CUB becomes hipCUB, and Thrust's CUDA system rocThrust's HIP one.
#include "hip/source.h"

#include "support/strings.h"

// hipCUB's warp algorithms default to the wavefront's width. Each has the arguments that come before it.
static const struct {
    const char *name;
    size_t required;
    const char *optional;
} warp_classes[] = {
    {"WarpReduce", 1, ""},
    {"WarpScan", 1, ""},
    {"WarpExchange", 2, ""},
    {"WarpMergeSort", 2, ""},
    {"WarpLoad", 2, ", hipcub::WARP_LOAD_DIRECT"},
    {"WarpStore", 2, ", hipcub::WARP_STORE_DIRECT"},
};

static bool is_cubs(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (token_is_qualified(tokens, index))
        return source->words[index - 2] && source->words[index - 2]->is_cub_alias;
    SurveyedFiles files = source_companions(source);
    FOR_EACH (file, files)
        if ((*file)->opens_cub)
            return !source->words[index]->hides_cubs;
    return false;
}

static void fix_cub_warp_width(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t end = token_is(tokens, index + 1, "<") ? token_skip_angles(tokens, index + 1) : TOKEN_NOT_FOUND;
    if (end == TOKEN_NOT_FOUND || source->project->options.native_warps || !is_cubs(source, index))
        return;
    size_t count = 1, row = 0;
    for (size_t at = index + 2; at < end - 1; at++) {
        count += token_is(tokens, at, ",");
        if (token_is(tokens, at, "<"))
            at = token_skip_angles(tokens, at) - 1;
        else if (token_is(tokens, at, "("))
            at = token_partner(tokens, at);
    }
    while (!token_is(tokens, index, warp_classes[row].name))
        row++;
    if (count > 1 && token_is(tokens, index, "WarpReduce") && !source->is_hip &&
        !(token_is(tokens, end - 3, ",") && token_is_one_of(tokens, end - 2, "1 2 4 8 16 32 warpSize"))) {
        source_need(source, HELPER_CUB);
        source_replace(source, index, "cu2port_WarpReduce");
    }
    const char *optional = warp_classes[row].optional;
    if (count > warp_classes[row].required + (*optional != '\0'))
        return;
    // In `Outer<WarpScan<Pair<int>>>` our list is closed by the middle one.
    long unclosed = 0;
    for (size_t at = index + 1; at < end - 1; at++)
        unclosed += token_is(tokens, at, "<") -
                    (token_is_one_of(tokens, at, "> >> >>>") ? (long)tokens->items[at].length : 0);
    edits_insert(source->edits, source->file->path,
                 tokens->items[end - 1].offset + (size_t)(unclosed > 1 ? unclosed - 1 : 0),
                 arena_printf(source->arena, "%s, 32", count > warp_classes[row].required ? "" : optional));
}

static void translate_lane_function(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (source->project->options.native_warps || source->is_hip || token_is_member(tokens, index) ||
        !token_is_one_of(tokens, index + 1, "( < ;") || outline_declares(&source->outline, index) ||
        (token_is(tokens, index, "BlockExchange") && !source->project->stripes_warps) ||
        (token_is_one_of(tokens, index, "BlockLoad BlockStore") &&
         !(source->project->transposes_warps && token_is(tokens, index + 1, "<"))) ||
        !is_cubs(source, index))
        return;
    source_need(source, HELPER_CUB);
    source_replace(source, index, arena_printf(source->arena, "cu2port_%s", source_spelling(source, index)));
}

void templates_survey(HipProject *project, const Source *source, size_t index, SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    if (word->handler == translate_lane_function
            ? token_is(tokens, index + 1, "(") && outline_declares(&source->outline, index)
            : token_is_one_of(tokens, index - 1, "struct class using") && token_is(tokens, index - 2, ">"))
        project_word(project, word->spelling)->hides_cubs = true;
    if (!word->is_cub_alias)
        return;
    size_t first = index - token_is(tokens, index - 1, "::");
    if (token_is(tokens, first - 1, "=") && token_is(tokens, first - 3, "namespace"))
        project_word(project, source_spelling(source, first - 2))->is_cub_alias = true;
    file->opens_cub |= token_is_one_of(tokens, first - 1, "using namespace");
}

static void translate_cub(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t first = index - token_is(tokens, index - 1, "::");
    bool is_used = token_is(tokens, first - 1, "namespace") && token_is(tokens, first - 2, "using");
    bool is_aliased = token_is(tokens, first - 1, "=") && token_is(tokens, first - 3, "namespace");
    if (token_is_qualified(tokens, index) || !(is_used || is_aliased || token_is(tokens, index + 1, "::")))
        return;
    const NameRow *row =
        name_find(arena_printf(source->arena, "cub::%s", source_spelling(source, index + 2)));
    if (!row || rename_row(source, index, row))
        source_replace(source, index, "hipcub");
}

// A later rocThrust than the table's may have the name, so this is no error.
static void translate_thrust(Source *source, size_t index) {
    if (source->is_hip || !token_is(&source->tokens, index + 1, "::"))
        return;
    const NameRow *row =
        name_find(arena_printf(source->arena, "thrust::%s", source_spelling(source, index + 2)));
    if (row && row->hip_status == HIP_NONE)
        source_report(source, SEVERITY_WARNING, RULE_UNSUPPORTED_API, index,
                      arena_printf(source->arena, "ROCm 6.3 has no '%s'", row->cuda),
                      "build with a later ROCm, or use another of Thrust's names");
}

static void translate_thrust_system(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t outer = token_is(tokens, index - 2, "system") ? index - 4 : index - 2;
    if (token_is(tokens, index - 1, "::") && token_is(tokens, outer, "thrust"))
        source_replace(source, index, token_is(tokens, index, "cuda") ? "hip" : "hip_rocprim");
}

// NVIDIA's Thrust brings these along with its other headers, and AMD's does not.
static void include_algorithm(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    const char *header = token_is(tokens, index, "sequence")                 ? "thrust/sequence.h"
                         : token_is_one_of(tokens, index, "device host seq") ? "thrust/execution_policy.h"
                                                                             : "thrust/extrema.h";
    if (source->is_hip || !source->file->is_cuda_unit || !token_is_qualified(tokens, index) ||
        !token_is(tokens, index - 2, "thrust") || source->branches.reach[index] > REACH_MAYBE)
        return;
    SurveyedFiles files = source_companions(source);
    FOR_EACH (file, files)
        if (strings_contain((*file)->includes, header))
            return;
    strings_add_once(source->arena, &source->aliases, arena_printf(source->arena, "#include <%s>", header));
}

void templates_register(HipProject *project) {
    project_handle_words(project, "cub", translate_cub);
    project_word(project, "cub")->is_cub_alias = true;
    for (size_t i = 0; i < COUNT_OF(warp_classes); i++)
        project_word(project, warp_classes[i].name)->handler = fix_cub_warp_width;
    project_handle_words(
        project,
        "LaneId WarpId LaneMaskLt LaneMaskLe LaneMaskGt LaneMaskGe WarpMask WARP_ALL WARP_ANY "
        "WARP_BALLOT ShuffleUp ShuffleDown LoadDirectWarpStriped StoreDirectWarpStriped BlockExchange "
        "BlockLoad BlockStore",
        translate_lane_function);
    project_handle_words(project, "BlockedToWarpStriped WarpStripedToBlocked " WARP_TRANSPOSITIONS, NULL);
    project_handle_words(project, "sequence min_element max_element minmax_element device host seq",
                         include_algorithm);
    project_handle_words(project, "thrust", translate_thrust);
    project_handle_words(project, "cuda cuda_cub", translate_thrust_system);
}
