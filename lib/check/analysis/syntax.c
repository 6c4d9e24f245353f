#include "check/analysis/syntax.h"

#include "support/text.h"

#include <strings.h>

// What lies deeper is not analysed, so that no input can overflow the stack.
enum { MAX_DEPTH = 400 };

static bool is_kept(CXCursor cursor) {
    return clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind) ||
           cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl;
}

static Syntax read_node(Arena *arena, CXCursor cursor, unsigned depth) {
    Cursors children = depth < MAX_DEPTH ? cursor_children(arena, cursor) : (Cursors){0};
    Syntax node = {.cursor = cursor, .children = ARENA_ARRAY(arena, Syntax, children.count)};
    FOR_EACH (child, children)
        if (is_kept(*child))
            node.children[node.count++] = read_node(arena, *child, depth + 1);
    bool is_wrapper = cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr;
    return is_wrapper && node.count == 1 ? node.children[0] : node;
}

Syntax syntax_read(Arena *arena, CXCursor cursor) {
    return read_node(arena, cursor, 0);
}

CXType syntax_type(const Syntax *node) {
    return clang_getCanonicalType(clang_getCursorType(node->cursor));
}

const void *syntax_variable(const Syntax *node) {
    return syntax_kind(node) == CXCursor_DeclRefExpr ? clang_getCursorReferenced(node->cursor).data[0] : NULL;
}

const char *syntax_callee_name(Arena *arena, const Syntax *call) {
    const char *name = cursor_name(arena, call->cursor);
    if (*name || !call->count)
        return name;
    return cursor_name(arena, clang_getCursorReferenced(call->children[0].cursor));
}

const Syntax *syntax_arguments(const Syntax *call, size_t *count) {
    int declared = clang_Cursor_getNumArguments(call->cursor);
    *count = declared < 0 || (size_t)declared > call->count ? call->count : (size_t)declared;
    return call->children + (call->count - *count);
}

bool syntax_is_default_argument(const Syntax *argument) {
    return syntax_kind(argument) == CXCursor_UnexposedExpr && !argument->count;
}

static bool same_literal(const Syntax *a, const Syntax *b) {
    CXEvalResult first = clang_Cursor_Evaluate(a->cursor);
    CXEvalResult second = clang_Cursor_Evaluate(b->cursor);
    bool same =
        first && second && clang_EvalResult_getAsLongLong(first) == clang_EvalResult_getAsLongLong(second);
    clang_EvalResult_dispose(first);
    clang_EvalResult_dispose(second);
    return same;
}

bool syntax_equal(Arena *arena, const Syntax *a, const Syntax *b) {
    if (syntax_kind(a) != syntax_kind(b) || a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!syntax_equal(arena, &a->children[i], &b->children[i]))
            return false;
    if (syntax_kind(a) == CXCursor_IntegerLiteral)
        return same_literal(a, b);
    return clang_getCursorBinaryOperatorKind(a->cursor) == clang_getCursorBinaryOperatorKind(b->cursor) &&
           text_equal(cursor_name(arena, a->cursor), cursor_name(arena, b->cursor));
}

bool syntax_line_mentions(CXCursor cursor, const char *word) {
    CXFile file = NULL;
    unsigned column = 0;
    unsigned offset = 0;
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, &column, &offset);
    size_t size = 0;
    const char *text =
        file ? clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &size) : NULL;
    size_t length = strlen(word);
    for (size_t at = offset + 1 - column; text && at + length <= size && text[at] != '\n'; at++)
        if (strncasecmp(text + at, word, length) == 0)
            return true;
    return false;
}
