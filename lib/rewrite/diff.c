// Line differences by Myers's greedy algorithm ("An O(ND) Difference Algorithm and Its Variations", 1986).
// The search is cut at a fixed number of edits and resumed from its furthest point, so that time and memory
// stay linear when a file changes throughout; the diff is then still right, though perhaps not the shortest.
#include "rewrite/diff.h"

#include "support/text.h"
#include "support/vector.h"

enum { CONTEXT = 3, MOST_EDITS = 256, DIAGONALS = (2 * MOST_EDITS) + 3 };

typedef struct {
    const char *bytes;
    size_t length; // with its line end
    bool changed;
} Line;

typedef VECTOR(Line) Lines;

typedef struct {
    long before, after;
} Point;

// The lines of `before` that have been passed, by the number of edits and by diagonal; -1 when out of bounds.
typedef long Trace[MOST_EDITS + 1][DIAGONALS];

static Lines split_lines(Arena *arena, DiffText text) {
    Lines lines = {0};
    for (size_t at = 0; at < text.length;) {
        const char *end = memchr(text.bytes + at, '\n', text.length - at);
        size_t length = end ? (size_t)(end - text.bytes) + 1 - at : text.length - at;
        VECTOR_PUSH(arena, &lines, (Line){text.bytes + at, length, false});
        at += length;
    }
    return lines;
}

static bool are_equal(const Line *a, const Line *b) {
    return a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

static long *cell(Trace trace, long edits, long diagonal) {
    return &trace[edits][diagonal + MOST_EDITS + 1];
}

static bool comes_by_insertion(Trace trace, long edits, long diagonal) {
    return diagonal == -edits || (diagonal != edits && *cell(trace, edits - 1, diagonal - 1) <
                                                           *cell(trace, edits - 1, diagonal + 1));
}

static void mark_path(Trace trace, long edits, long diagonal, Line *before, Line *after) {
    for (; edits > 0; edits--) {
        bool inserted = comes_by_insertion(trace, edits, diagonal);
        diagonal += inserted ? 1 : -1;
        long x = *cell(trace, edits - 1, diagonal);
        (inserted ? &after[x - diagonal] : &before[x])->changed = true;
    }
}

static long path_start(Trace trace, long edits, long diagonal) {
    if (edits == 0)
        return 0;
    if (comes_by_insertion(trace, edits, diagonal))
        return *cell(trace, edits - 1, diagonal + 1);
    long x = *cell(trace, edits - 1, diagonal - 1);
    return x < 0 ? x : x + 1;
}

// Marks the changes along the path that gets furthest, and returns its end.
static Point search(Trace trace, Line *before, Line *after, Point size) {
    Point best = {0, 0};
    long best_edits = 0;
    for (long edits = 0; edits <= MOST_EDITS && best.before + best.after < size.before + size.after;
         edits++) {
        for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
            long x = path_start(trace, edits, diagonal);
            if (x < 0 || x > size.before || x - diagonal > size.after) {
                *cell(trace, edits, diagonal) = -1;
                continue;
            }
            while (x < size.before && x - diagonal < size.after &&
                   are_equal(&before[x], &after[x - diagonal]))
                x++;
            *cell(trace, edits, diagonal) = x;
            if (x + x - diagonal > best.before + best.after) {
                best = (Point){x, x - diagonal};
                best_edits = edits;
            }
        }
    }
    mark_path(trace, best_edits, best.before - best.after, before, after);
    return best;
}

static void mark_changes(Arena *arena, Lines before, Lines after) {
    Trace *trace = ARENA_NEW(arena, Trace);
    size_t x = 0, y = 0;
    while (x < before.count && y < after.count) {
        Point left = {(long)(before.count - x), (long)(after.count - y)};
        Point passed = search(*trace, before.items + x, after.items + y, left);
        x += (size_t)passed.before;
        y += (size_t)passed.after;
    }
    while (x < before.count)
        before.items[x++].changed = true;
    while (y < after.count)
        after.items[y++].changed = true;
}

typedef struct {
    char mark;
    const Line *line;
    size_t before, after; // the lines of each text that precede it
} Row;

typedef VECTOR(Row) Rows;

static Rows interleave(Arena *arena, Lines before, Lines after) {
    Rows rows = {0};
    for (size_t x = 0, y = 0; x < before.count || y < after.count;) {
        char mark = x < before.count && before.items[x].changed ? '-'
                    : y < after.count && after.items[y].changed ? '+'
                                                                : ' ';
        VECTOR_PUSH(arena, &rows, (Row){mark, mark == '+' ? &after.items[y] : &before.items[x], x, y});
        x += mark != '+';
        y += mark != '-';
    }
    return rows;
}

static void put_hunk(const Row *first, const Row *end, Buffer *out) {
    size_t removed = end[-1].before + (end[-1].mark != '+') - first->before;
    size_t added = end[-1].after + (end[-1].mark != '-') - first->after;
    buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", first->before + (removed > 0), removed,
                  first->after + (added > 0), added);
    for (const Row *row = first; row < end; row++) {
        buffer_putc(out, row->mark);
        buffer_append(out, row->line->bytes, row->line->length);
        if (row->line->bytes[row->line->length - 1] != '\n')
            buffer_puts(out, "\n\\ No newline at end of file\n");
    }
}

// As git writes it: quoted when it holds special bytes, and followed by a tab when it holds a space.
static void put_label(const char *prefix, const char *path, bool ends_line, Buffer *out) {
    bool is_plain = true;
    for (const char *at = path; *at; at++)
        is_plain &= (unsigned char)*at >= ' ' && *at != '"' && *at != '\\';
    buffer_printf(out, "%s%s", is_plain ? "" : "\"", prefix);
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            buffer_printf(out, "\\%03o", (unsigned char)*at);
        else
            buffer_putc(out, *at);
    }
    buffer_puts(out, !is_plain ? "\"" : ends_line && strchr(path, ' ') ? "\t" : "");
}

static void put_header(const char *path, DiffText before, DiffText after, Buffer *out) {
    buffer_puts(out, "diff --git ");
    put_label("a/", path, false, out);
    buffer_putc(out, ' ');
    put_label("b/", path, false, out);
    if (!before.bytes || !after.bytes)
        buffer_printf(out, "\n%s file mode %s", before.bytes ? "deleted" : "new",
                      before.is_executable || after.is_executable ? "100755" : "100644");
    buffer_puts(out, "\n--- ");
    put_label(before.bytes ? "a/" : "", before.bytes ? path : "/dev/null", true, out);
    buffer_puts(out, "\n+++ ");
    put_label(after.bytes ? "b/" : "", after.bytes ? path : "/dev/null", true, out);
    buffer_putc(out, '\n');
}

void diff_unified(const char *path, DiffText before, DiffText after, Buffer *out) {
    if (before.length == after.length &&
        (!before.length || memcmp(before.bytes, after.bytes, after.length) == 0))
        return;
    Arena *arena = arena_new();
    Lines old_lines = split_lines(arena, before), new_lines = split_lines(arena, after);
    mark_changes(arena, old_lines, new_lines);
    Rows rows = interleave(arena, old_lines, new_lines);
    put_header(path, before, after, out);
    for (size_t at = 0; at < rows.count; at++) {
        if (rows.items[at].mark == ' ')
            continue;
        size_t first = at > CONTEXT ? at - CONTEXT : 0;
        for (size_t next = at; next < rows.count && next <= at + (2 * CONTEXT) + 1; next++)
            at = rows.items[next].mark == ' ' ? at : next;
        size_t end = at + 1 + CONTEXT < rows.count ? at + 1 + CONTEXT : rows.count;
        put_hunk(rows.items + first, rows.items + end, out);
    }
    arena_free(arena);
}
