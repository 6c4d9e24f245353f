#include "project/check/cause.h"

#include "rewrite/outline.h"
#include "support/text.h"

#include <ctype.h>

// Later errors mostly follow from earlier ones.
enum { ERRORS_TRIED = 3 };

const char *cause_quoted_name(Arena *arena, const Diagnostic *error) {
    const char *quote = strchr(error->message, '\'');
    return quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "'")) : "";
}

const char *cause_advice(Arena *arena, const char *flag) {
    return arena_printf(arena, "if the build has %s, give it after '--' or in cu2port.json, or use -p BUILD",
                        flag);
}

static Tokens tokens_of(Arena *arena, const ProjectFile *file) {
    FileText text = {"", 0};
    project_read(arena, file, &text, &(Diagnostics){.arena = arena});
    return lexer_scan(arena, text.bytes, text.length);
}

// The #if that an #else belongs to.
static size_t opening_of(const Tokens *tokens, size_t hash) {
    for (size_t at = hash, depth = 0; at-- > 0;) {
        const Token *token = &tokens->items[at];
        bool opens = token->directive >= DIRECTIVE_IF && token->directive <= DIRECTIVE_IFNDEF;
        if (token->starts_directive && opens && !depth--)
            return at;
        depth += token->starts_directive && token->directive == DIRECTIVE_ENDIF;
    }
    return hash;
}

// The first macro of the program's own that the condition wants set, or with `inverts` unset.
static const char *wanted_macro(Arena *arena, const Tokens *tokens, size_t hash, bool inverts) {
    bool is_negated = token_get(tokens, hash)->directive == DIRECTIVE_IFNDEF;
    for (size_t i = hash + 2, end = token_directive_end(tokens, hash); i < end; i++) {
        const char *name = token_spelling(arena, tokens, i);
        is_negated = text_equal(name, "!") || (is_negated && !token_is_one_of(tokens, i, "&& ||"));
        if (token_is_identifier(tokens, i) && is_negated == inverts && *name != '_' &&
            !text_equal(name, "defined"))
            return name;
    }
    return NULL;
}

// The parser skips a run of branches as one, so the line's own is looked for from the first of them.
static Condition condition_at(Arena *arena, const ProjectFile *file, unsigned first, unsigned line) {
    Tokens tokens = tokens_of(arena, file);
    size_t hash = TOKEN_NOT_FOUND;
    int depth = 0;
    for (size_t i = 0; i < tokens.count && tokens.items[i].line < line; i++) {
        Directive directive = tokens.items[i].directive;
        if (!tokens.items[i].starts_directive || tokens.items[i].line < first)
            continue;
        if (hash == TOKEN_NOT_FOUND ||
            (!depth && (directive == DIRECTIVE_ELIF || directive == DIRECTIVE_ELSE)))
            hash = i;
        else
            depth +=
                (directive >= DIRECTIVE_IF && directive <= DIRECTIVE_IFNDEF) - (directive == DIRECTIVE_ENDIF);
    }
    if (hash == TOKEN_NOT_FOUND)
        return (Condition){0};
    Location location = token_location(&tokens, hash, file->shown);
    bool is_else = tokens.items[hash].directive == DIRECTIVE_ELSE;
    hash = is_else ? opening_of(&tokens, hash) : hash;
    const char *start = tokens.text + tokens.items[hash].offset;
    size_t length = token_end(&tokens, token_directive_end(&tokens, hash) - 1) - tokens.items[hash].offset;
    const char *text = arena_strndup(arena, start, length);
    return (Condition){
        location,
        arena_printf(arena, "%.*s%s", (int)strcspn(text, "\\\r\n"), text, is_else ? " ... #else" : ""),
        wanted_macro(arena, &tokens, hash, is_else)};
}

static Condition find_omission(Arena *arena, ProjectFiles files, const Coverage *coverage,
                               const ProjectFile *file, unsigned line, Map *seen) {
    if (coverage_has_file(coverage, file->path)) {
        unsigned directive = coverage_condition(coverage, file->path, line);
        return directive ? condition_at(arena, file, directive, line) : (Condition){0};
    }
    if (map_get_pointer(seen, file))
        return (Condition){0};
    map_put_pointer(arena, seen, file, file);
    FOR_EACH (includer, files) {
        FOR_EACH (include, (*includer)->includes) {
            FileText text;
            if (include->file != file ||
                !project_read(arena, *includer, &text, &(Diagnostics){.arena = arena}) ||
                include->offset > text.length)
                continue;
            Condition condition =
                find_omission(arena, files, coverage, *includer,
                              location_in_text(NULL, text.bytes, include->offset).line, seen);
            if (condition.location.path)
                return condition;
        }
    }
    return (Condition){0};
}

Condition cause_of_omission(Arena *arena, ProjectFiles files, const Coverage *coverage,
                            const ProjectFile *file, unsigned line) {
    return find_omission(arena, files, coverage, file, line, &(Map){0});
}

// The condition that a macro would turn on, and under which the name is declared outside any function.
// `__global__` stands for any kernel.
static Condition find_declaration(Arena *arena, ProjectFiles files, const Coverage *coverage,
                                  const char *name) {
    FOR_EACH (file, files) {
        Tokens tokens = tokens_of(arena, *file);
        if (!memmem(tokens.text, tokens.length, name, strlen(name)))
            continue;
        Outline outline = outline_build(arena, &tokens);
        for (size_t i = 0; i < tokens.count; i++) {
            if (!token_is(&tokens, i, name))
                continue;
            bool declares = outline_declares(&outline, i) &&
                            (tokens.items[i].directive || !outline_local_end(&outline, i));
            if (!declares && !text_equal(name, "__global__"))
                continue;
            Condition condition = cause_of_omission(arena, files, coverage, *file, tokens.items[i].line);
            if (condition.macro)
                return condition;
        }
    }
    return (Condition){0};
}

bool cause_is_missing_header(const Diagnostic *error) {
    return strstr(error->message, "' file not found");
}

Diagnostic cause_of_missing_header(Arena *arena, const Diagnostic *error) {
    Diagnostic cause = *error;
    cause.advice =
        arena_printf(arena, "install or generate the header; %s", cause_advice(arena, "an -I for it"));
    return cause;
}

static bool is_spelled_as_macro(const char *name) {
    for (const char *at = name; *at; at++)
        if (!isupper((unsigned char)*at) && !isdigit((unsigned char)*at) && *at != '_')
            return false;
    return *name;
}

Diagnostic cause_of_errors(Arena *arena, const Project *project, const ProjectFile *source, Passes passes,
                           const Diagnostics *errors) {
    Diagnostic cause = *errors->list.items[0];
    if (cause.rule != RULE_PARSE && cause.rule != RULE_UNSUPPORTED_API)
        return cause;
    if (cause_is_missing_header(&cause))
        return cause.rule == RULE_PARSE ? cause_of_missing_header(arena, &cause) : cause;
    Coverage coverage = {.arena = arena};
    coverage_add(&coverage, passes);
    ProjectFiles files = project_closure(arena, project, source);
    for (size_t i = 0; i < errors->list.count && i < ERRORS_TRIED; i++) {
        const char *name = cause_quoted_name(arena, errors->list.items[i]);
        Condition condition = *name ? find_declaration(arena, files, &coverage, name) : (Condition){0};
        if (!condition.macro)
            continue;
        return (Diagnostic){
            SEVERITY_ERROR, RULE_PARSE, errors->list.items[i]->location,
            arena_printf(arena, "this needs code that is left out unless '%s' is set", condition.macro),
            arena_printf(arena, "'%s' is declared under '%s', at %s:%u; %s", name, condition.text,
                         condition.location.path, condition.location.line,
                         cause_advice(arena, arena_printf(arena, "-D%s", condition.macro)))};
    }
    const char *name = cause_quoted_name(arena, &cause);
    Condition kernels = find_declaration(arena, files, &coverage, "__global__");
    if (cause.rule == RULE_PARSE && is_spelled_as_macro(name))
        cause.advice = cause_advice(arena, arena_printf(arena, "a -D%s", name));
    else if (!cause.advice && kernels.macro)
        cause.advice = arena_printf(arena, "the unit also leaves out kernels, by '%s'; %s", kernels.text,
                                    cause_advice(arena, arena_printf(arena, "-D%s", kernels.macro)));
    else if (!cause.advice && errors->list.count > 1)
        cause.advice =
            arena_printf(arena, "this is the first of %zu errors; 'cu2port translate --to opencl' lists them",
                         errors->list.count);
    return cause;
}
