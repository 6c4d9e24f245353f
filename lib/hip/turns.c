// A warp that waits for a lock keeps the other warp of its wavefront from releasing it. So in a kernel that
// takes locks, and whose threads never wait for their whole block, the two warps run one after the other.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/text.h"

// Shared memory counts, since a library that is given some has barriers.
static bool may_wait_for_block(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (tokens->items[index].kind == TOKEN_STRING)
        return text_matches("*[!m]bar@(.|rier)*", source_spelling(source, index));
    return source->words[index] && source->words[index]->joins_block;
}

void turns_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    if (may_wait_for_block(source, index))
        callers_note(project, source, index, FACT_JOINS_BLOCK, TOKEN_NOT_FOUND, file);
    if (source->words[index] && spins_awaits_lock(source, index)) {
        callers_note(project, source, index, FACT_LOCKS, TOKEN_NOT_FOUND, file);
        project->has_locks = true;
    }
}

static bool locks(const TypeFact *fact) {
    return fact->kind == FACT_LOCKS;
}

static bool joins_block(const TypeFact *fact) {
    return fact->kind == FACT_JOINS_BLOCK;
}

void turns_translate(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    const Scope *body = source->outline.places[open + 1].scope;
    while (body->kind == SCOPE_DIRECTIVE)
        body = body->parent;
    if (!source->project->has_locks || source->is_hip || source->project->options.native_warps ||
        body->open != open || body->kind != SCOPE_CODE || body->parent->kind >= SCOPE_CODE ||
        token_partner(tokens, open) != body->close ||
        range_find(tokens, (TokenRange){body->head, open}, "__global__") == TOKEN_NOT_FOUND)
        return;
    size_t name = callers_holder(source, body->close);
    const Word *kernel = name == TOKEN_NOT_FOUND ? NULL : source->words[name];
    if (!callers_reach(source, kernel, &(CallerSearch){.wants = locks, .follows_members = true}) ||
        callers_reach(source, kernel, &(CallerSearch){.wants = joins_block, .follows_members = true}))
        return;
    source_need(source, HELPER_WAITS);
    source_insert_after(source, open, " CU2PORT_WARPS_IN_TURN {");
    source_insert_after(source, body->close, "; }");
}

void turns_register(HipProject *project) {
    static const char *const words[] = {
        "__shared__",       "__syncthreads",     "__syncthreads_and", "__syncthreads_count",
        "__syncthreads_or", "this_thread_block", "this_grid",         "sync"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        project_word(project, words[i])->joins_block = true;
}
