// Walks the host side's declarations. A kernel's body becomes its stub. The body of a __device__ function
// or lambda becomes a loud failure, unless the host compiler needs it for a constant or a deduced result.
#include "opencl/host/declarations.h"

#include "opencl/host/lambdas.h"
#include "opencl/host/spelling.h"
#include "opencl/host/stubs.h"
#include "opencl/host/variables.h"
#include "support/text.h"

static const char device_only[] = "cu2port::device_only();";

// One body as it is written, which a macro or a twice-included file may make into several functions.
typedef struct {
    Place open;
    size_t close;      // TOKEN_NOT_FOUND when another macro holds it
    bool is_macro_use; // from `open` to `close`, and not braces
    const char *text;  // NULL to keep it
} Body;

typedef struct {
    Sources *sources;
    bool relocatable;
    Declarations found;
    VECTOR(Body *) bodies;
    Map body_at;
    Map visited;
} Walk;

static CXCursor body_of(Arena *arena, CXCursor function) {
    Cursors children = cursor_children(arena, function);
    FOR_EACH (child, children)
        if (child->kind == CXCursor_CompoundStmt || child->kind == CXCursor_CXXTryStmt)
            return *child;
    return clang_getNullCursor();
}

// An instantiation has its pattern's location, and comes after it.
static bool is_first_visit(Walk *walk, CXCursor body) {
    unsigned key = clang_getCursorLocation(body).int_data;
    if (map_get_bytes(&walk->visited, &key, sizeof key))
        return false;
    map_put_bytes(walk->sources->arena, &walk->visited, &key, sizeof key, walk);
    return true;
}

static Body locate_body(Sources *sources, CXCursor function, CXCursor statement) {
    CXSourceLocation start = clang_getCursorLocation(statement);
    Place open = place_spelled(sources, start);
    Place use = place_expanded(sources, start);
    Span span = span_of(sources, statement);
    if (!open.source)
        return (Body){0};
    if (place_equal(open, use) && span.source && token_is(&span.source->tokens, span.end - 1, "}"))
        return (Body){.open = open, .close = span.end - 1};
    bool signature_is_apart = !place_equal(use, place_expanded(sources, clang_getCursorLocation(function)));
    if (span.source && signature_is_apart && place_is_in_macro(open) &&
        place_macro(open).body.first == open.index && place_is(place_at(use.source, use.index - 1), ")"))
        return (Body){.open = use, .close = span.end - 1, .is_macro_use = true};
    if (place_equal(open, use))
        return (Body){.open = open, .close = TOKEN_NOT_FOUND};
    return (Body){.open = open, .close = token_partner(&open.source->tokens, open.index)};
}

static void note_body(Walk *walk, CXCursor function, Body body) {
    Sources *sources = walk->sources;
    Body *earlier = map_get_bytes(&walk->body_at, &body.open, sizeof body.open);
    if (!earlier) {
        Body *copy = arena_copy(sources->arena, &body, sizeof body);
        map_put_bytes(sources->arena, &walk->body_at, &body.open, sizeof body.open, copy);
        VECTOR_PUSH(sources->arena, &walk->bodies, copy);
        return;
    }
    const char *first = earlier->text ? earlier->text : device_only;
    if (!text_equal(first, body.text ? body.text : device_only)) {
        Diagnostic *error =
            diag_error(sources->diags, RULE_UNSUPPORTED_LAUNCH, cursor_location(sources->arena, function),
                       "kernels with different names or parameters share the text of this body");
        diag_advise(sources->diags, error,
                    "write the kernel's name and each parameter's name in the macro that holds the body");
    } else if (!body.text) {
        earlier->text = NULL;
    }
}

static enum CXChildVisitResult find_returned_value(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)data;
    if (parent.kind == CXCursor_ReturnStmt)
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static bool returns_value(CXCursor statement) {
    return clang_visitChildren(statement, find_returned_value, NULL) != 0;
}

static bool has_deduced_result(Arena *arena, CXCursor function) {
    CXType type = clang_getCursorResultType(function);
    while (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
           type.kind == CXType_RValueReference)
        type = clang_getPointeeType(type);
    const char *spelling = spelling_of_type(arena, type);
    return type.kind == CXType_Auto || text_equal(spelling, "auto") || text_equal(spelling, "decltype(auto)");
}

// Whether the qualifier is a macro that means something else to a plain C++ compiler, which then needs the
// body.
static bool is_also_plain_code(Sources *sources, CXCursor function) {
    Cursors children = cursor_children(sources->arena, function);
    FOR_EACH (child, children) {
        Place qualifier = place_expanded(sources, clang_getCursorLocation(*child));
        if (child->kind != CXCursor_CUDADeviceAttr || !qualifier.source)
            continue;
        const char *name = token_spelling(sources->arena, &qualifier.source->tokens, qualifier.index);
        Macros macros = sources_macros(sources, name);
        FOR_EACH (macro, macros)
            if (!span_has(macro->body, "__device__") && (macros.count > 1 || text_equal(name, "__device__")))
                return true;
    }
    return false;
}

static bool host_needs_body(Sources *sources, CXCursor function, CXCursor statement) {
    Arena *arena = sources->arena;
    // A device variable may have an empty constructor, which its shadow runs.
    if (cursor_children(arena, statement).count == 0 ||
        strstr(spelling_of_declaration(arena, function), "constexpr "))
        return true;
    if (has_deduced_result(arena, function) && returns_value(statement))
        return true;
    Span span = span_of(sources, statement);
    return is_also_plain_code(sources, function) && !span_has(span, "asm") && !span_has(span, "__asm__");
}

// What is left of the function may use device built-ins, which do not link. Unused inline code is dropped.
static void make_inline(Sources *sources, CXCursor function) {
    Span span = span_of(sources, function);
    Place name = place_spelled(sources, clang_getCursorLocation(function));
    if (!span.source || clang_Cursor_isFunctionInlined(function) || place_is_in_macro(name) ||
        !place_equal(name, place_expanded(sources, clang_getCursorLocation(function))) ||
        token_is(&span.source->tokens, span.first, "template") ||
        token_is(&span.source->tokens, span.first, "extern") || function.kind == CXCursor_FunctionTemplate)
        return;
    sources_insert_before(sources, place_at(span.source, span.first), "inline ");
}

static void note_name(Walk *walk, CXCursor cursor, bool is_device_side) {
    Arena *arena = walk->sources->arena;
    const char *scope = spelling_scope(arena, cursor);
    const char *name = cursor_name(arena, cursor);
    if (text_equal(scope, "::"))
        map_put(arena, &walk->found.global_objects, name, name);
    if (is_device_side)
        map_put(arena, &walk->found.visible, arena_printf(arena, "%s%s", scope, name), name);
}

// Returns whether the host compiler will see the body.
static bool visit_function(Walk *walk, CXCursor function) {
    Sources *sources = walk->sources;
    bool is_kernel = cursor_has_child(function, CXCursor_CUDAGlobalAttr);
    note_name(walk, function, is_kernel);
    CXCursor statement = body_of(sources->arena, function);
    if (clang_Cursor_isNull(statement) || !is_first_visit(walk, statement))
        return false;
    Body body = locate_body(sources, function, statement);
    if (!body.open.source)
        return true;
    if (is_kernel) {
        body.text = stubs_statement(sources, function, body.open);
    } else if (cursor_has_child(function, CXCursor_CUDADeviceAttr) &&
               !cursor_has_child(function, CXCursor_CUDAHostAttr)) {
        body.text = host_needs_body(sources, function, statement) ? NULL : device_only;
        if (!body.text || function.kind == CXCursor_Constructor)
            make_inline(sources, function);
    }
    note_body(walk, function, body);
    return !body.text;
}

static bool visit_lambda(Walk *walk, CXCursor lambda) {
    Sources *sources = walk->sources;
    CXCursor statement = body_of(sources->arena, lambda);
    if (clang_Cursor_isNull(statement))
        return true;
    Place start = place_spelled(sources, clang_getCursorLocation(lambda));
    Body body = locate_body(sources, lambda, statement);
    if (!start.source || start.source != body.open.source ||
        place_is_in_macro(start) != place_is_in_macro(body.open) || body.is_macro_use ||
        !place_equal(lambdas_body(start), body.open))
        return true;
    Span head = {start.source, start.index, body.open.index};
    if (!span_has(head, "__device__") || span_has(head, "__host__") ||
        (returns_value(statement) && (!span_has(head, "->") || span_has(head, "auto"))))
        return true;
    body.text = device_only;
    note_body(walk, lambda, body);
    return false;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Walk *walk = data;
    if (clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    bool is_outermost = parent.kind == CXCursor_TranslationUnit || parent.kind == CXCursor_Namespace ||
                        parent.kind == CXCursor_LinkageSpec;
    if (is_outermost && !place_expanded(walk->sources, clang_getCursorLocation(cursor)).source)
        return CXChildVisit_Continue;
    bool enter = true;
    if (spelling_is_function(cursor))
        enter = visit_function(walk, cursor);
    else if (cursor.kind == CXCursor_LambdaExpr)
        enter = visit_lambda(walk, cursor);
    else if (is_outermost && (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_UnexposedDecl)) {
        variables_rewrite(walk->sources, cursor, walk->relocatable);
        note_name(walk, cursor, true);
    }
    return enter ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static void replace_body(Sources *sources, const Body *body) {
    if (body->is_macro_use)
        sources_replace(sources, (Span){body->open.source, body->open.index, body->close + 1},
                        arena_printf(sources->arena, "{ %s }", body->text));
    else if (body->close != TOKEN_NOT_FOUND)
        sources_replace_between(sources, body->open, body->close, body->text);
    else if (body->text != device_only)
        sources_insert_after(sources, body->open, arena_printf(sources->arena, " return %s", body->text));
    else
        sources_insert_after(sources, body->open, arena_printf(sources->arena, " %s", body->text));
}

Declarations declarations_rewrite(Sources *sources, bool relocatable) {
    Walk walk = {.sources = sources, .relocatable = relocatable};
    clang_visitChildren(clang_getTranslationUnitCursor(sources->unit->host), visit, &walk);
    FOR_EACH (body, walk.bodies)
        if ((*body)->text && !(*body)->open.source->erased[(*body)->open.index])
            replace_body(sources, *body);
    return walk.found;
}
