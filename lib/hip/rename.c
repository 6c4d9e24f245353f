// Gives CUDA's names their HIP spellings, and keeps those apart from the program's own names.
#include "hip/source.h"

#include "support/strings.h"
#include "support/text.h"

// Whether a query of the device goes through cu2port/hip/properties.h.
static bool wraps_queries(const HipProject *project) {
    return !project->options.native_warps &&
           (project->reads_warp_size || (project->reads_capability && project->compares_arch));
}

static bool is_wrapped_query(const HipProject *project, const NameRow *row) {
    return wraps_queries(project) &&
           (text_equal(row->hip, "hipGetDeviceProperties") || text_equal(row->hip, "hipDeviceGetAttribute"));
}

Helpers rename_helpers(const HipProject *project, const NameRow *row) {
    if (row->hip_status == HIP_WARP && project->options.native_warps)
        return HELPER_BIT(HELPER_NATIVE_WARP);
    return row->hip_status >= HIP_COMPAT ? HELPER_BIT(row->hip_status - HIP_COMPAT) : 0;
}

bool rename_is_hips(const NameRow *row) {
    return row->hip_status != HIP_NONE && row->hip_status != HIP_DIFFERS &&
           !text_starts_with(row->hip, "cu2port_");
}

static const char *tag_of(const NameRow *row) {
#define TAG(cuda_tag, hip_tag)                                                                               \
    if (text_equal(row->cuda, #cuda_tag))                                                                    \
        return #hip_tag;
#include "hip/tags.def"
#undef TAG
    return row->hip;
}

static void warn_of_wide_mask(Source *source, size_t index) {
    if (token_is_one_of(&source->tokens, index,
                        "__ballot __ballot_sync __activemask __match_any_sync __match_all_sync"))
        source_report(
            source, SEVERITY_WARNING, RULE_NATIVE_WARP, index,
            arena_printf(source->arena, "'%s' now gives a mask of 64 bits", source_spelling(source, index)),
            "hold it in an unsigned long long and count with __popcll, or drop --native-warps");
}

const char *rename_row(Source *source, size_t index, const NameRow *row) {
    const HipProject *project = source->project;
    if (row->hip_status == HIP_NONE || row->hip_status == HIP_DIFFERS) {
        const char *message =
            row->hip_status == HIP_NONE
                ? arena_printf(source->arena, "HIP has no counterpart of '%s'", row->cuda)
                : arena_printf(source->arena, "'%s' is not called like HIP's '%s'", row->cuda, row->hip);
        source_report(source, SEVERITY_ERROR, RULE_UNSUPPORTED_API, index, message, name_note(row));
        return NULL;
    }
    if (is_wrapped_query(project, row)) {
        source_need(source, HELPER_PROPERTIES);
        return arena_printf(source->arena, "cu2port_%s", row->hip + strlen("hip"));
    }
    if (project->options.native_warps && row->hip_status == HIP_WARP)
        warn_of_wide_mask(source, index);
    if (text_starts_with(row->cuda, "CU_JIT_")) // the driver's header lacks HIP's names for these
        strings_add_once(source->arena, &source->aliases, "#include <hip/hiprtc.h>");
    source->helpers |= rename_helpers(project, row);
    return token_is_one_of(&source->tokens, index - 1, "struct enum") ? tag_of(row) : row->hip;
}

// `#define cudaMalloc hipMalloc` is a port already.
static bool defines_alias(const Source *source, size_t index, const NameRow *row) {
    const Tokens *tokens = &source->tokens;
    if (tokens->items[index].directive != DIRECTIVE_DEFINE || !token_get(tokens, index - 2)->starts_directive)
        return false;
    size_t end = token_directive_end(tokens, index);
    for (size_t at = index + 1; at < end; at++)
        if (token_is(tokens, at, row->hip) || text_starts_with(source_spelling(source, at), "cu2port_"))
            return true;
    return false;
}

static bool must_give_way(Source *source, const Word *word) {
    return word->is_declared && (word->is_hip_macro || ownership_is_global(source, word));
}

// A local or a member may keep a HIP name, since `::` reaches past it. A global cannot, and nothing can
// keep the name of a macro.
static void rename_collision(Source *source, size_t index) {
    const Word *word = source->words[index];
    bool is_elsewhere = token_is_member(&source->tokens, index) ||
                        token_is_qualified(&source->tokens, index) ||
                        ownership_is_hidden(source, index, word);
    if (!must_give_way(source, word) || (is_elsewhere && !word->is_hip_macro))
        return;
    if (!is_elsewhere && !ownership_is_global(source, word) && !outline_declares(&source->outline, index))
        return;
    const char *name = arena_printf(source->arena, "%s_", word->spelling);
    if (outline_declares(&source->outline, index))
        source_report(source, SEVERITY_NOTE, RULE_NAME_COLLISION, index,
                      arena_printf(source->arena, "HIP has its own '%s', so this one becomes '%s'",
                                   word->spelling, name),
                      "");
    source_replace(source, index, name);
}

static const char *reach_past_own_name(Source *source, size_t index, const char *name) {
    const Tokens *tokens = &source->tokens;
    const Word *word = map_get(&source->project->words, name);
    if (!word || !word->is_hip_name || word->is_hip_macro || token_is(tokens, index - 1, "::") ||
        !ownership_is_hidden(source, index, word))
        return name;
    if (source->is_c) {
        source_report(source, SEVERITY_ERROR, RULE_NAME_COLLISION, index,
                      arena_printf(source->arena, "the program's own '%s' hides HIP's here", name),
                      "rename the program's");
        return name;
    }
    return arena_printf(source->arena, "%s::%s", token_is(tokens, index - 1, ":") ? " " : "", name);
}

void rename_token(Source *source, size_t index) {
    const Word *word = source->words[index];
    const NameRow *row = word->row;
    if (word->is_hip_name && !source->is_hip)
        rename_collision(source, index);
    if (row || word->is_hip_name)
        errors_note_name(source, index);
    if (!row || (text_equal(row->cuda, row->hip) && (row->hip_status == HIP_SAME || source->is_hip)) ||
        (source->is_hip && !rename_is_hips(row)) || ownership_is_programs(source, index) ||
        (!text_equal(row->cuda, row->hip) && defines_alias(source, index, row)))
        return;
    if (row->hip_status == HIP_NONE &&
        (word->is_declared || source->tokens.items[index].directive > DIRECTIVE_DEFINE))
        return;
    const char *name = rename_row(source, index, row);
    if (name)
        source_replace(
            source, index,
            errors_keep_result_apart(source, index, row, reach_past_own_name(source, index, name)));
}
