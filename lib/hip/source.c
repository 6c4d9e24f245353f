#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/path.h"
#include "support/text.h"

static void look_at_header(Source *source, size_t index, bool *includes_hip) {
    const char *name = source_header_name(source, index);
    if (source->branches.reach[index] == REACH_HIP_ONLY)
        return;
    *includes_hip |= text_starts_with(name, "hip/") || strstr(name, "cu2port/hip/");
    const HeaderRow *row = includes_find_row(source, index);
    source->is_cuda |= row && *row->hip; // one with no counterpart stays in a translated file
}

static void look_up_words(Source *source) {
    const Tokens *tokens = &source->tokens;
    const Map *words = &source->project->words;
    bool includes_hip = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token->kind == TOKEN_HEADER_NAME)
            look_at_header(source, i, &includes_hip);
        else if (token->kind == TOKEN_IDENTIFIER)
            source->words[i] = token->spliced
                                   ? map_get(words, source_spelling(source, i))
                                   : map_get_bytes(words, tokens->text + token->offset, token->length);
    }
    source->is_hip = includes_hip && !source->is_cuda;
    source->is_cuda |= source->file->is_cuda_unit && !includes_hip;
}

bool source_open(Source *source, const HipProject *project, const HipFile *file) {
    Arena *arena = arena_new();
    *source = (Source){.arena = arena, .project = project, .file = file};
    if (text_ends_with(path_folder(arena, file->path), "cu2port/hip"))
        return false;
    source->is_c = text_ends_with(file->path, ".c") && !file->is_cuda_unit;
    source->tokens = lexer_scan(arena, file->text, file->length);
    source->outline = outline_build(arena, &source->tokens);
    source->branches = branches_find(arena, &source->tokens, project);
    source->words = ARENA_ARRAY(arena, const Word *, source->tokens.count + 1);
    source->is_settled = ARENA_ARRAY(arena, bool, source->tokens.count + 1);
    look_up_words(source);
    return true;
}

const SurveyedFile *source_surveyed(const Source *source) {
    return project_find_file(source->project, source->arena, source->file->path);
}

SurveyedFiles source_companions(Source *source) {
    if (!source->companions.count) {
        source->companions = project_companions(source->project, source->arena, source_surveyed(source));
        FOR_EACH (file, source->companions)
            map_put_pointer(source->arena, &source->companion_set, *file, *file);
    }
    return source->companions;
}

bool source_is_compiled_with(Source *source, const SurveyedFile *other) {
    source_companions(source);
    return map_get_pointer(&source->companion_set, other);
}

bool source_reaches_cuda(Source *source) {
    if (source->cuda == CUDA_UNKNOWN)
        source->cuda = project_reaches_cuda(source->project, source->arena, source_surveyed(source))
                           ? CUDA_REACHED
                           : CUDA_APART;
    return source->cuda == CUDA_REACHED;
}

static bool marks_device(const Source *source, const Word *word, int depth) {
    enum { DEEPEST_MACRO = 4 };
    if (!word || depth > DEEPEST_MACRO)
        return false;
    if (text_equal(word->spelling, "__device__") || text_equal(word->spelling, "__global__"))
        return true;
    const Macro *macro = project_nearest_macro(word, source_surveyed(source));
    // One that ends a declaration says nothing of the next.
    for (const Macro *one = word->macro; one; one = one->earlier)
        for (const char *at = one->body; one->path == macro->path && !strpbrk(one->body, ";}") && *at;
             at += strcspn(at, " ") + 1)
            if (marks_device(source, map_get_bytes(&source->project->words, at, strcspn(at, " ")), depth + 1))
                return true;
    return false;
}

bool source_is_device(const Source *source, size_t index) {
    const Scope *scope = source->outline.places[index].scope;
    for (; !scope->is_device && scope->kind >= SCOPE_CODE; scope = scope->parent)
        for (size_t at = scope->head; at < scope->open; at++)
            if (!source->tokens.items[at].directive && marks_device(source, source->words[at], 0) &&
                (scope->parent->kind < SCOPE_CODE || token_is_one_of(&source->tokens, at - 1, "] )")))
                return true;
    return scope->is_device;
}

bool source_may_be_device(Source *source, size_t index) {
    Directive directive = source->tokens.items[index].directive;
    return directive ? directive == DIRECTIVE_DEFINE && source_reaches_cuda(source)
                     : source_is_device(source, index);
}

bool source_declares_in(const Source *source, TokenRange condition) {
    size_t equals = range_find(&source->tokens, condition, "( =");
    return token_is(&source->tokens, equals, "=") && equals > condition.first + 1 &&
           token_is_identifier(&source->tokens, condition.first) &&
           outline_declares(&source->outline, equals - 1);
}

const char *source_spelling(const Source *source, size_t index) {
    return token_spelling(source->arena, &source->tokens, index);
}

const char *source_header_name(const Source *source, size_t index) {
    char *name = token_spelling(source->arena, &source->tokens, index) + 1;
    name[strcspn(name, "\">")] = '\0';
    return name;
}

const char *source_text(const Source *source, TokenRange range) {
    size_t start = token_get(&source->tokens, range.first)->offset;
    size_t end = range.end > range.first ? token_end(&source->tokens, range.end - 1) : start;
    return arena_strndup(source->arena, source->tokens.text + start, end - start);
}

TokenRanges source_arguments(const Source *source, size_t name, size_t *close) {
    const Tokens *tokens = &source->tokens;
    *close = token_is(tokens, name + 1, "(") ? token_partner(tokens, name + 1) : TOKEN_NOT_FOUND;
    return token_split(source->arena, tokens, name + 1, *close);
}

bool source_macro_has_parameters(const Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    return token_is(tokens, name + 1, "(") && token_end(tokens, name) == tokens->items[name + 1].offset;
}

void source_replace(Source *source, size_t index, const char *text) {
    const Token *token = token_get(&source->tokens, index);
    if (!source->is_settled[index] && !token_is(&source->tokens, index, text))
        edits_replace(source->edits, source->file->path, token->offset, token->length, text);
    source->is_settled[index] = true;
}

void source_replace_range(Source *source, TokenRange range, const char *text) {
    const Token *first = &source->tokens.items[range.first];
    for (size_t line = first->line; line < source->tokens.items[range.end - 1].line; line++)
        source_insert_after(source, range.end - 1, first->directive ? " \\\n" : "\n");
    edits_replace(source->edits, source->file->path, first->offset,
                  token_end(&source->tokens, range.end - 1) - first->offset, text);
    memset(source->is_settled + range.first, true, range.end - range.first);
}

void source_remove(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t start = tokens->items[index].offset, end = token_end(tokens, index);
    while (end < tokens->length && (tokens->text[end] == ' ' || tokens->text[end] == '\t'))
        end++;
    if (!source->is_settled[index])
        edits_replace(source->edits, source->file->path, start, end - start, "");
    source->is_settled[index] = true;
}

void source_insert_before(Source *source, size_t index, const char *text) {
    edits_insert(source->edits, source->file->path, token_get(&source->tokens, index)->offset, text);
}

void source_insert_after(Source *source, size_t index, const char *text) {
    edits_insert(source->edits, source->file->path, token_end(&source->tokens, index), text);
}

void source_need(Source *source, Helper helper) {
    source->helpers |= HELPER_BIT(helper);
}

void source_report(Source *source, Severity severity, Rule rule, size_t index, const char *message,
                   const char *advice) {
    Reach reach = source->branches.reach[index];
    if (reach == REACH_NEVER || (reach == REACH_UNLIKELY && severity == SEVERITY_ERROR))
        return;
    bool is_sure = reach == REACH_SURE && source->tokens.items[index].directive != DIRECTIVE_DEFINE;
    Location location = token_location(&source->tokens, index, source->file->path);
    Diagnostic *finding =
        severity == SEVERITY_ERROR && !is_sure
            ? diag_warning(source->diags, rule, location, "%s; the build fails if this is compiled", message)
            : diag_report(source->diags, severity, rule, location, "%s", message);
    if (*advice)
        diag_advise(source->diags, finding, "%s", advice);
}
