// Without -rdc each unit has device variables of its own, so their shadows become static, as under nvcc.
// A __managed__ variable becomes a reference to managed memory:
//   static __managed__ int cu2port_first_n = 3; static decltype(cu2port_first_n) &n =
//   cu2port::managed<...>();
#include "opencl/host/variables.h"

#include "kernel/import/discover.h"
#include "opencl/host/spelling.h"
#include "support/text.h"

#include <stdlib.h>

// From the C++ run-time library. libclang has no other way to a variable template's arguments.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

bool variables_is_managed(Arena *arena, CXCursor variable) {
    return cursor_has_annotation(arena, variable, "cu2port.managed");
}

static const char *managed_memory(Arena *arena, const char *first) {
    return arena_printf(arena, "cu2port::managed<decltype(%s), &%s>()", first, first);
}

const char *variables_instance_name(Arena *arena, const char *mangled) {
    char *demangled = __cxa_demangle(mangled, NULL, NULL, NULL);
    const char *name = spelling_without_anonymous(arena, demangled ? demangled : mangled);
    free(demangled);
    return name;
}

const char *variables_shadow(Arena *arena, CXCursor variable) {
    const char *scope = spelling_scope(arena, variable);
    const char *name = cursor_name(arena, variable);
    if (variables_is_managed(arena, variable))
        return managed_memory(arena, arena_printf(arena, "%scu2port_first_%s", scope, name));
    return arena_printf(arena, "%s%s", scope, name);
}

static bool is_qualifier(Place place) {
    return place_is(place, "__device__") || place_is(place, "__constant__") ||
           place_is(place, "__managed__") || place_is(place, "__shared__");
}

// The tokens of the declaration that come before the variable's name.
static Span specifiers_before(Place name) {
    const Tokens *tokens = &name.source->tokens;
    Span span = {name.source, name.index, name.index};
    size_t start = place_context_start(name);
    while (span.first > start && !token_is(tokens, span.first - 1, ";") &&
           !token_is(tokens, span.first - 1, "{") && !token_is(tokens, span.first - 1, "}"))
        span.first--;
    return span;
}

static Place find_qualifier(Span span) {
    for (size_t i = span.first; i < span.end; i++)
        if (is_qualifier(place_at(span.source, i)))
            return place_at(span.source, i);
    return (Place){0};
}

static void refuse_managed(Sources *sources, CXCursor variable) {
    Diagnostic *error =
        diag_error(sources->diags, RULE_UNSUPPORTED_CONSTRUCT, cursor_location(sources->arena, variable),
                   "cannot rewrite a __managed__ variable that is a template or is declared by a macro");
    diag_advise(sources->diags, error, "declare it directly, or allocate it with cudaMallocManaged");
}

static void make_template_static(Sources *sources, CXCursor variable, bool relocatable) {
    Place name = place_spelled(sources, clang_getCursorLocation(variable));
    if (!name.source)
        return;
    Span specifiers = specifiers_before(name);
    Place qualifier = find_qualifier(specifiers);
    if (span_has(specifiers, "__managed__"))
        refuse_managed(sources, variable);
    bool is_specialization = place_is(place_at(name.source, name.index + 1), "<");
    if (qualifier.source && !relocatable && !is_specialization && span_has(specifiers, "template") &&
        !span_has(specifiers, "static") && !span_has(specifiers, "extern"))
        sources_insert_before(sources, qualifier, "static ");
}

// Nothing may come before an alignas, and the parse may have seen it moved: see frontend/repair.h.
static Place after_alignas(Place name) {
    Span span = name.source ? specifiers_before(name) : (Span){0};
    for (size_t i = span.first; i + 1 < span.end; i++) {
        size_t close = token_is(&span.source->tokens, i, "alignas")
                           ? token_partner(&span.source->tokens, i + 1)
                           : span.end;
        if (close < span.end - 1)
            return place_at(span.source, close + 1);
    }
    return (Place){0};
}

// Where `static` goes: at the declaration's start, or beside the qualifier in the macro that writes it.
static Place specifier_place(Sources *sources, CXCursor variable) {
    Place aligned = after_alignas(place_expanded(sources, clang_getCursorLocation(variable)));
    if (aligned.source)
        return aligned;
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(variable));
    Place use = place_expanded(sources, start);
    if (!place_equal(use, place_expanded(sources, clang_getCursorLocation(variable))))
        return use;
    Place name = place_spelled(sources, clang_getCursorLocation(variable));
    if (place_is_in_macro(name))
        return find_qualifier(specifiers_before(name));
    Macros macros = sources_macros(sources, token_spelling(sources->arena, &use.source->tokens, use.index));
    FOR_EACH (macro, macros)
        if (macro->body.first < macro->body.end &&
            is_qualifier(place_at(macro->body.source, macro->body.first)))
            return use;
    return (Place){0};
}

static size_t declaration_end(Place name) {
    const Tokens *tokens = &name.source->tokens;
    size_t at = name.index;
    while (at < tokens->count && !token_is(tokens, at, ";")) {
        size_t close = token_is(tokens, at, "{") ? token_partner(tokens, at) : at;
        at = close == TOKEN_NOT_FOUND ? close : close + 1;
    }
    return at;
}

static void rewrite_managed(Sources *sources, CXCursor variable, bool is_static) {
    Arena *arena = sources->arena;
    Place name = place_spelled(sources, clang_getCursorLocation(variable));
    if (!place_equal(name, place_expanded(sources, clang_getCursorLocation(variable))) ||
        declaration_end(name) >= name.source->tokens.count) {
        refuse_managed(sources, variable);
        return;
    }
    const char *own = cursor_name(arena, variable);
    const char *first = arena_printf(arena, "cu2port_first_%s", own);
    sources_replace(sources, (Span){name.source, name.index, name.index + 1}, first);
    const char *reference = clang_isCursorDefinition(variable)
                                ? arena_printf(arena, " %sdecltype(%s) &%s = %s;", is_static ? "static " : "",
                                               first, own, managed_memory(arena, first))
                                : arena_printf(arena, " extern decltype(%s) &%s;", first, own);
    sources_insert_after(sources, place_at(name.source, declaration_end(name)), reference);
}

void variables_rewrite(Sources *sources, CXCursor variable, bool relocatable) {
    if (variable.kind != CXCursor_VarDecl) {
        make_template_static(sources, variable, relocatable);
        return;
    }
    if (!cursor_is_device_symbol(variable) && !cursor_has_child(variable, CXCursor_CUDASharedAttr))
        return;
    bool is_static = clang_Cursor_getStorageClass(variable) == CX_SC_Static;
    bool may_be_static = !relocatable && clang_Cursor_getStorageClass(variable) == CX_SC_None &&
                         clang_equalCursors(variable, clang_getCanonicalCursor(variable));
    Place place = may_be_static ? specifier_place(sources, variable) : (Place){0};
    // `extern "C" int x = 1` has no storage class, and may not be given one.
    if (place.source && token_get(&place.source->tokens, place.index - 1)->kind != TOKEN_STRING) {
        sources_insert_before(sources, place, "static ");
        is_static = true;
    }
    if (variables_is_managed(sources->arena, variable))
        rewrite_managed(sources, variable, is_static);
}
