#include "check/analysis/analysis.h"

#include "check/analysis/rules.h"
#include "kernel/import/discover.h"
#include "rewrite/tokens.h"

bool analysis_is_device_code(CXCursor function) {
    return clang_isDeclaration(function.kind) && function.kind != CXCursor_VarDecl &&
           (cursor_has_child(function, CXCursor_CUDAGlobalAttr) ||
            cursor_has_child(function, CXCursor_CUDADeviceAttr));
}

bool flow_first_time(Flow *flow, Rule rule, CXCursor place) {
    Analysis *analysis = flow->analysis;
    unsigned key[] = {rule, clang_isDeclaration(place.kind), clang_getCursorLocation(place).int_data};
    if (map_get_bytes(&analysis->said, key, sizeof key))
        return false;
    map_put_bytes(analysis->arena, &analysis->said, key, sizeof key, analysis);
    return true;
}

void flow_report(Flow *flow, Severity severity, Rule rule, const Syntax *place, const char *message,
                 const char *advice) {
    Analysis *analysis = flow->analysis;
    Location location = cursor_location(analysis->arena, place->cursor);
    const char *key = arena_printf(analysis->arena, "%d:%u:%u:%s", rule, location.line, location.column,
                                   location.path ? location.path : "");
    if (!location.path || cursor_is_in_system_header(place->cursor) || map_get(&analysis->said, key))
        return;
    map_put(analysis->arena, &analysis->said, key, key);
    diag_advise(analysis->diags, diag_report(analysis->diags, severity, rule, location, "%s", message), "%s",
                advice);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    if (!clang_isDeclaration(cursor.kind) || cursor_is_in_system_header(cursor))
        return CXChildVisit_Continue;
    if (!cursor_has_child(cursor, CXCursor_CompoundStmt))
        return CXChildVisit_Recurse;
    Analysis *analysis = data;
    if (cursor.kind == CXCursor_FunctionTemplate) {
        VECTOR_PUSH(analysis->arena, &analysis->templates, cursor);
        return CXChildVisit_Continue;
    }
    unsigned place = clang_getCursorLocation(cursor).int_data;
    map_put_bytes(analysis->arena, &analysis->walked, &place, sizeof place, analysis);
    (void)flow_function(analysis, cursor, NULL, 0);
    return CXChildVisit_Continue;
}

void analysis_of_unit(Reading *reading, const Unit *unit) {
    Analysis analysis = {.arena = arena_new(),
                         .reading = reading,
                         .targets = reading->aim.targets,
                         .diags = &reading->hazards};
    Cursors kernels = discover_device_entities(analysis.arena, unit->device).kernels;
    FOR_EACH (kernel, kernels)
        reading_kernel(reading, *kernel);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), visit, &analysis);
    // An instantiation has its template's place, and tells more than the template does.
    FOR_EACH (pattern, analysis.templates) {
        unsigned place = clang_getCursorLocation(*pattern).int_data;
        if (!map_get_bytes(&analysis.walked, &place, sizeof place))
            (void)flow_function(&analysis, *pattern, NULL, 0);
    }
    arena_free(analysis.arena);
}

static bool is_ordering(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index, "< > <= >= == !=");
}

// A comparison with zero only tells the device side from the host's.
static bool compares_architecture(const Tokens *tokens, size_t name) {
    size_t before = name - 1;
    size_t after = name + 1;
    while (token_is(tokens, before, "(") && token_is(tokens, after, ")"))
        before--, after++;
    return (is_ordering(tokens, after) && !token_is(tokens, after + 1, "0")) ||
           (is_ordering(tokens, before) && !token_is(tokens, before - 1, "0"));
}

void analysis_of_directives(const Tokens *tokens, const char *path, Diagnostics *diags) {
    for (size_t i = 0; i < tokens->count; i++) {
        Directive directive = token_get(tokens, i)->directive;
        if ((directive != DIRECTIVE_IF && directive != DIRECTIVE_ELIF) ||
            !token_is(tokens, i, "__CUDA_ARCH__") || !compares_architecture(tokens, i))
            continue;
        Diagnostic *warning = diag_warning(diags, RULE_ARCHITECTURE_BRANCH, token_location(tokens, i, path),
                                           "an NVIDIA architecture number says nothing of other devices");
        diag_advise(diags, warning, "test for the feature, or see that the newer branch suits every target");
        i = token_directive_end(tokens, i) - 1;
    }
}

void analysis_of_graphics(const Tokens *tokens, const char *path, Diagnostics *diags) {
    for (size_t i = 0; i < tokens->count; i++)
        if (token_is_one_of(tokens, i, "cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage"))
            diag_warning(diags, RULE_UNSUPPORTED_API, token_location(tokens, i, path),
                         "'%s' always fails on OpenCL", token_spelling(diags->arena, tokens, i));
}
