// Decides whether a line in a branch or a macro is compiled, with the flags at hand.
#include "project/check/steps.h"

#include "project/check/cause.h"
#include "rewrite/tokens.h"
#include "support/path.h"
#include "support/text.h"

static const char doubt[] = "; the build fails if this is compiled";

bool doubts_concern(const Diagnostic *diagnostic) {
    return diagnostic->severity == SEVERITY_WARNING && diagnostic->location.path &&
           (diagnostic->rule == RULE_UNSUPPORTED_API || diagnostic->rule == RULE_NATIVE_WARP ||
            text_ends_with(diagnostic->message, doubt));
}

static void use(Arena *arena, Map *used, const Map *bodies, const char *name) {
    Strings pending = {0};
    VECTOR_PUSH(arena, &pending, name);
    while (pending.count) {
        const char *next = pending.items[--pending.count];
        const Strings *body = map_get(bodies, next);
        if (!body || map_get(used, next))
            continue;
        map_put(arena, used, next, used);
        FOR_EACH (word, *body)
            VECTOR_PUSH(arena, &pending, *word);
    }
}

// The macros that compiled code names, and those that these name in turn.
static void find_used_macros(Check *check) {
    Arena *arena = check->project->arena;
    Map bodies = {0}, seen = {0};
    Strings in_code = {0};
    FOR_EACH (file, check->sources) {
        Arena *scratch = arena_new();
        FileText text = {"", 0};
        if (coverage_has_file(&check->coverage, (*file)->path))
            project_read(scratch, *file, &text, &(Diagnostics){.arena = scratch});
        Tokens tokens = lexer_scan(scratch, text.bytes, text.length);
        Strings *body = NULL;
        for (size_t i = 0; i < tokens.count; i++) {
            const Token *token = &tokens.items[i];
            if (token->kind != TOKEN_IDENTIFIER ||
                (token->directive && token->directive != DIRECTIVE_DEFINE) ||
                token_get(&tokens, i - 1)->starts_directive ||
                !coverage_has_line(&check->coverage, (*file)->path, token->line))
                continue;
            const char *name = token_spelling(scratch, &tokens, i);
            if (token->directive && token_get(&tokens, i - 2)->starts_directive) {
                if (!(body = map_get(&bodies, name)))
                    map_put(arena, &bodies, name, body = ARENA_NEW(arena, Strings));
            } else if (token->directive && body) {
                VECTOR_PUSH(arena, body, arena_strdup(arena, name));
            } else if (!map_get(&seen, name)) {
                VECTOR_PUSH(arena, &in_code, map_intern(arena, &seen, name));
            }
        }
        arena_free(scratch);
    }
    map_put(arena, &check->used_names, "", check); // so that it is not empty
    FOR_EACH (name, in_code)
        use(arena, &check->used_names, &bodies, *name);
}

static bool is_compiled(Check *check, Location location) {
    Arena *arena = check->project->arena;
    if (!coverage_has_line(&check->coverage, path_real(arena, location.path), location.line))
        return false;
    const ReportFile *file = report_file(check->report, location.path);
    size_t at = report_token_at(file, location);
    if (token_get(&file->tokens, at)->directive != DIRECTIVE_DEFINE)
        return true;
    while (!file->tokens.items[at].starts_directive)
        at--;
    if (!check->used_names.count)
        find_used_macros(check);
    return map_get(&check->used_names, token_spelling(arena, &file->tokens, at + 2));
}

static bool is_defined_anywhere(const Check *check, const char *macro) {
    bool is_defined = false;
    FOR_EACH (file, check->sources) {
        Arena *arena = arena_new();
        FileText text = {"", 0};
        project_read(arena, *file, &text, &(Diagnostics){.arena = arena});
        Tokens tokens = lexer_scan(arena, text.bytes, strstr(text.bytes, macro) ? text.length : 0);
        for (size_t i = 0; i < tokens.count; i++)
            is_defined |= token_is(&tokens, i, "define") && token_is(&tokens, i + 1, macro);
        arena_free(arena);
    }
    return is_defined;
}

// The parser is no HIP compiler, so it shows only that a branch for HIP waits for a flag.
static bool may_be_compiled_for_hip(const Check *check, Location location) {
    Arena *arena = check->project->arena;
    const ProjectFile *file = map_get(&check->project->by_path, path_real(arena, location.path));
    if (!file)
        return true;
    Condition condition = cause_of_omission(arena, check->sources, &check->coverage, file, location.line);
    if (!condition.location.path)
        return coverage_has_file(&check->coverage, file->path);
    return !condition.macro || strstr(condition.text, "__HIP") || is_defined_anywhere(check, condition.macro);
}

// Whether an #if around the place tests a macro that the parser has and HIP lacks, such as CUBLAS_VER_MAJOR.
static bool differs_on_hip(Check *check, Location location) {
    const ReportFile *file = report_file(check->report, location.path);
    const Tokens *tokens = &file->tokens;
    size_t depth = 0;
    for (size_t at = report_token_at(file, location); at-- > 0;) {
        const Token *token = &tokens->items[at];
        bool opens = token->directive >= DIRECTIVE_IF && token->directive <= DIRECTIVE_IFNDEF;
        bool tests = !depth && (opens || token->directive == DIRECTIVE_ELIF);
        const NameRow *row = tests ? name_find(token_spelling(check->project->arena, tokens, at)) : NULL;
        if (row && row->hip_status == HIP_NONE)
            return true;
        depth += token->starts_directive && token->directive == DIRECTIVE_ENDIF;
        depth -= token->starts_directive && opens && depth;
    }
    return false;
}

void doubts_settle(Check *check, Diagnostic diagnostic, Targets target) {
    if (target == FOR_HIP && differs_on_hip(check, diagnostic.location)) {
        diagnostic.severity = SEVERITY_NOTE;
        report_add_refusal(check->report, &diagnostic, target);
        return;
    }
    if (diagnostic.rule == RULE_NATIVE_WARP ? !may_be_compiled_for_hip(check, diagnostic.location)
                                            : !is_compiled(check, diagnostic.location)) {
        report_add_refusal(check->report, &diagnostic, target)->is_harmless = true;
        return;
    }
    if (text_ends_with(diagnostic.message, doubt)) {
        diagnostic.severity = SEVERITY_ERROR;
        diagnostic.message = arena_strndup(check->project->arena, diagnostic.message,
                                           strlen(diagnostic.message) - strlen(doubt));
    }
    report_add_refusal(check->report, &diagnostic, target);
}
