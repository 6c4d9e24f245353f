// The order of the steps: macros first, since they decide which tokens must stay; then each token; then the
// includes that the new names need.
#include "hip/source.h"

#include "support/strings.h"

#include <string.h>

static void translate_punctuator(Source *source, size_t index) {
    const Token *token = &source->tokens.items[index];
    char first = source->tokens.text[token->offset];
    if (first == '<')
        launches_translate(source, index);
    if (first == '{') {
        vectors_translate_braces(source, index);
        members_translate_braces(source, index);
        arrays_translate_braces(source, index);
        turns_translate(source, index);
        lockstep_translate(source, index);
    } else if (first == '?') {
        meetings_translate_choice(source, index);
    } else if ((first == '<' || first == '>') && token->length > 1) {
        shifts_translate(source, index);
    }
}

static void translate_token(Source *source, size_t index) {
    const Token *token = &source->tokens.items[index];
    const Word *word = source->words[index];
    if (token->kind == TOKEN_IDENTIFIER)
        ownership_note(source, index);
    if (source->hides_ptx && word && word->macro && !source->is_settled[index])
        expansion_translate_use(source, index);
    if (source->is_settled[index] || token->directive == DIRECTIVE_MESSAGE)
        return;
    if (token->kind == TOKEN_HEADER_NAME)
        includes_translate(source, index);
    else if (token->kind == TOKEN_PUNCTUATOR)
        translate_punctuator(source, index);
    else if (token->kind == TOKEN_IDENTIFIER && source->variable_types.count)
        triples_translate_name(source, index);
    if (word && word->facts)
        dependent_translate(source, index);
    if (word && word->handler)
        word->handler(source, index);
    if (word && !source->is_settled[index])
        rename_token(source, index);
}

const char *translate_fragment(Source *source, size_t index, const char *text) {
    Arena *arena = source->arena;
    const char *head = source_is_device(source, index) ? "__device__ void f() {" : "";
    HipFile file = {.path = source->file->path,
                    .text = arena_printf(arena, "%s%s%s", head, text, *head ? "}" : "")};
    file.length = strlen(file.text);
    EditSet edits = {.arena = arena, .unit = file.path};
    Diagnostics diags = {.arena = arena};
    Source fragment;
    if (source_open(&fragment, source->project, &file)) {
        fragment.edits = &edits;
        fragment.diags = &diags;
        fragment.is_hip = false;
        pasting_translate(&fragment);
        for (size_t at = 0; at < fragment.tokens.count; at++)
            translate_token(&fragment, at);
    }
    source->helpers |= fragment.helpers;
    source->has_device_code |= fragment.has_device_code;
    FOR_EACH (line, fragment.aliases)
        strings_add_once(arena, &source->aliases, arena_strdup(arena, *line));
    arena_free(fragment.arena);
    Buffer out = {0};
    edits_apply(&edits, file.path, file.text, file.length, &out, &diags);
    const char *result = buffer_finish(&out, arena);
    FOR_EACH (finding, diags.list)
        source_report(source, (*finding)->severity, (*finding)->rule, index, (*finding)->message,
                      (*finding)->advice ? (*finding)->advice : "");
    return diags.error_count
               ? NULL
               : arena_strndup(arena, result + strlen(head), strlen(result) - strlen(head) - (*head != 0));
}

// Such a branch is left as it is, but it now meets code whose warps have 32 lanes.
static void look_at_hip_branch(Source *source, size_t index) {
    const Word *word = source->words[index];
    source->has_device_code |= token_is(&source->tokens, index, "__global__");
    if (word && word->row && word->row->hip_status == HIP_WARP && !source->is_hip &&
        !source->project->options.native_warps && !token_is_member(&source->tokens, index) &&
        !token_is(&source->tokens, index, "__syncwarp"))
        source_report(source, SEVERITY_WARNING, RULE_NATIVE_WARP, index,
                      arena_printf(source->arena,
                                   "this branch was written for HIP, so its '%s' spans the wavefront",
                                   word->spelling),
                      "remove the branch, or translate with --native-warps");
}

static void report_dropped_branches(Source *source) {
    FOR_EACH (hash, source->branches.dropped)
        source_report(
            source, SEVERITY_WARNING, RULE_ARCHITECTURE_BRANCH, *hash,
            arena_printf(source->arena,
                         "HIP code takes the branches of __CUDA_ARCH__ %u, which leaves this one out",
                         source->project->options.cuda_arch),
            "add an #else, or translate with a later -arch");
}

bool hip_translate(const HipProject *project, const HipFile *file, EditSet *edits, HipOutcome *outcome,
                   Diagnostics *diags) {
    size_t errors = diags->error_count;
    Source source;
    if (source_open(&source, project, file)) {
        source.edits = edits;
        source.diags = diags;
        source.is_hip |= project->has_hip && !project->has_cuda;
        pasting_translate(&source);
        for (size_t index = 0; index < source.tokens.count; index++) {
            if (source.branches.reach[index] == REACH_HIP_ONLY)
                look_at_hip_branch(&source, index);
            else
                translate_token(&source, index);
        }
        report_dropped_branches(&source);
        includes_add_preamble(&source);
    }
    *outcome = (HipOutcome){source.included, source.has_device_code};
    arena_free(source.arena);
    return diags->error_count == errors;
}
