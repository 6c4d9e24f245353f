#include "project/host_names.h"

#include "mapping/headers.h"
#include "rewrite/tokens.h"

static bool defines_macro(Arena *arena, const ProjectFile *file, const char *name) {
    FileText text;
    if (!file_read(arena, file->path, &text))
        return false;
    Tokens tokens = lexer_scan(arena, text.bytes, text.length);
    for (size_t i = 0; i < tokens.count; i++)
        if (token_is(&tokens, i, "define") && token_is(&tokens, i + 1, name))
            return true;
    return false;
}

// A program that includes no header of the library may have declared the name itself.
static bool is_cudas(const Project *project, const ProjectFile *source, const NameRow *row) {
    Arena *arena = arena_new();
    ProjectFiles closure = project_closure(arena, project, source);
    bool is_declared = false, is_macro = false;
    FOR_EACH (file, closure) {
        is_macro |= defines_macro(arena, *file, row->cuda);
        FOR_EACH (include, (*file)->includes) {
            const HeaderRow *header =
                include->file || include->is_conditional ? NULL : header_find(include->name);
            is_declared |= header && header->library == row->library;
        }
    }
    arena_free(arena);
    return is_declared && !is_macro;
}

static int change_of_depth(const Token *token) {
    if (!token->starts_directive)
        return 0;
    return (token->directive >= DIRECTIVE_IF && token->directive <= DIRECTIVE_IFNDEF) -
           (token->directive == DIRECTIVE_ENDIF);
}

void host_names_report(const Project *project, const ProjectFile *file, Diagnostics *diags) {
    Arena *arena = arena_new();
    FileText text = {"", 0};
    project_read(arena, file, &text, diags);
    Tokens tokens = lexer_scan(arena, text.bytes, text.length);
    int depth = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = token_get(&tokens, i);
        depth += change_of_depth(token);
        if (token->kind != TOKEN_IDENTIFIER || (token->directive && token->directive != DIRECTIVE_DEFINE) ||
            token_is_one_of(&tokens, i - 1, ". -> case"))
            continue;
        const NameRow *row = name_find(token_spelling(arena, &tokens, i));
        if (!row || row->on_opencl || row->library == LIBRARY_DEVICE)
            continue;
        Location location = token_location(&tokens, i, file->shown);
        // Under `cc` the compiler is about to give the verdict.
        if (!depth && !token->directive && !project->options.is_literal && is_cudas(project, file, row))
            diag_error(diags, RULE_UNSUPPORTED_API, location, "'%s' is not supported on OpenCL", row->cuda);
        else
            diag_warning(diags, RULE_UNSUPPORTED_API, location,
                         "'%s' is not supported on OpenCL; the build fails if this is compiled", row->cuda);
    }
    arena_free(arena);
}
