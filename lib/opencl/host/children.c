#include "opencl/host/children.h"

#include "support/text.h"

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Child *child = data;
    CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_CallExpr) {
        CXEvalResult value = clang_Cursor_Evaluate(cursor);
        child->key = value ? clang_EvalResult_getAsUnsigned(value) : 0;
        clang_EvalResult_dispose(value);
    } else if (cursor.kind == CXCursor_DeclRefExpr && cursor_has_child(named, CXCursor_CUDAGlobalAttr)) {
        child->kernel = named;
    }
    return CXChildVisit_Recurse;
}

Children children_find(Arena *arena, const Unit *unit) {
    Children children = {0};
    Cursors outermost = cursor_children(arena, clang_getTranslationUnitCursor(unit->device));
    FOR_EACH (cursor, outermost) {
        if (cursor->kind != CXCursor_FunctionDecl ||
            !text_equal(cursor_name(arena, *cursor), "cu2port_child_key"))
            continue;
        Child child = {.kernel = clang_getNullCursor()};
        clang_visitChildren(*cursor, read_child, &child);
        if (!clang_Cursor_isNull(child.kernel))
            VECTOR_PUSH(arena, &children, child);
    }
    return children;
}
