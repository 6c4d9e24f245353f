// Which device functions and macros call which, by name, and what follows from that for the callers.
#include "hip/source.h"

#include "rewrite/statements.h"

static size_t function_name(const Source *source, const Scope *body) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = body->head; at < body->open; at++)
        if (token_is_identifier(tokens, at) && token_is(tokens, at + 1, "(") &&
            !tokens->items[at].directive &&
            !token_is_one_of(tokens, at, "__launch_bounds__ __attribute__ decltype"))
            return at;
    return TOKEN_NOT_FOUND;
}

size_t callers_holder(const Source *source, size_t index) {
    const Scope *scope = source->outline.places[index].scope;
    if (source->tokens.items[index].directive == DIRECTIVE_DEFINE) {
        while (scope->kind != SCOPE_DIRECTIVE)
            scope = scope->parent;
        return scope->head + 2;
    }
    scope = statement_function(&source->outline, index);
    return scope ? function_name(source, scope) : TOKEN_NOT_FOUND;
}

void callers_note(HipProject *project, const Source *source, size_t index, FactKind kind, size_t other,
                  const SurveyedFile *file) {
    size_t name = callers_holder(source, index);
    if (name != TOKEN_NOT_FOUND && name != index)
        types_add_fact(project, project_word(project, source_spelling(source, name)), kind, file,
                       other == TOKEN_NOT_FOUND ? NULL
                                                : project_word(project, source_spelling(source, other)));
}

void callers_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[index];
    const Place *place = &source->outline.places[index];
    if (!token_is_identifier(tokens, index) || (word && (word->row || word->handler)) ||
        !(place->scope->is_device || tokens->items[index].directive == DIRECTIVE_DEFINE))
        return;
    size_t after = token_is(tokens, index + 1, "<") ? token_skip_angles(tokens, index + 1) : index + 1;
    // A statement that is one name is a macro.
    if (token_is(tokens, after, "(") || (token_is(tokens, after, ";") && place->statement == index))
        callers_note(project, source, index, token_is_member(tokens, index) ? FACT_CALLS_MEMBER : FACT_CALLS,
                     index, file);
}

bool callers_reach(Source *source, const Word *word, CallerSearch *search) {
    if (!word || !word->facts || map_get_pointer(&search->seen, word))
        return false;
    map_put_pointer(source->arena, &search->seen, word, word);
    for (const TypeFact *fact = word->facts; fact; fact = fact->earlier) {
        bool is_call =
            fact->kind == FACT_CALLS || (fact->kind == FACT_CALLS_MEMBER && search->follows_members);
        if ((is_call || search->wants(fact)) && source_is_compiled_with(source, fact->file) &&
            (!is_call || callers_reach(source, fact->type, search)))
            return true;
    }
    return false;
}
