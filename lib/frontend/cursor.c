#include "frontend/cursor.h"

#include "support/text.h"

const char *cursor_take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    const char *copy = arena_strdup(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

const char *cursor_name(Arena *arena, CXCursor cursor) {
    return cursor_take_string(arena, clang_getCursorSpelling(cursor));
}

typedef struct {
    Arena *arena;
    Cursors children;
} Collector;

static enum CXChildVisitResult collect_child(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    Collector *collector = data;
    VECTOR_PUSH(collector->arena, &collector->children, child);
    return CXChildVisit_Continue;
}

Cursors cursor_children(Arena *arena, CXCursor cursor) {
    Collector collector = {.arena = arena};
    clang_visitChildren(cursor, collect_child, &collector);
    return collector.children;
}

static enum CXChildVisitResult stop_at_kind(CXCursor child, CXCursor parent, CXClientData kind) {
    (void)parent;
    return child.kind == *(enum CXCursorKind *)kind ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind) {
    return clang_visitChildren(cursor, stop_at_kind, &kind) != 0;
}

bool cursor_has_annotation(Arena *arena, CXCursor cursor, const char *text) {
    Cursors children = cursor_children(arena, cursor);
    FOR_EACH (child, children)
        if (child->kind == CXCursor_AnnotateAttr && text_equal(cursor_name(arena, *child), text))
            return true;
    return false;
}

Location cursor_location(Arena *arena, CXCursor cursor) {
    CXFile file = NULL;
    Location location = {0};
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, &location.line, &location.column, NULL);
    if (file)
        location.path = cursor_take_string(arena, clang_getFileName(file));
    return location;
}

bool cursor_is_in_system_header(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data) {
    Collector *list = data;
    VECTOR_PUSH(list->arena, &list->children, field);
    return CXVisit_Continue;
}

Cursors cursor_fields(Arena *arena, CXType record) {
    Collector list = {.arena = arena};
    clang_Type_visitFields(record, collect_field, &list);
    return list.children;
}
