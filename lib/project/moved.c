#include "project/moved.h"

#include "support/text.h"

typedef struct {
    const char *place;
    bool keeps_lines;
} Move;

static Move find_move(Arena *arena, const Translation *translation, const ProjectFile *file) {
    Move move = {0};
    const TranslatedUnit *holder = NULL;
    size_t holders = 0;
    FOR_EACH (unit, translation->units) {
        FOR_EACH (read, unit->files) {
            move.keeps_lines |= *read == file && unit->counts_lines;
            if (*read == file && unit->kernels && (!holder || holder->file != file)) {
                holders = unit->file == file ? 1 : holders + 1;
                holder = unit;
            }
        }
    }
    move.place = holders == 1 ? arena_printf(arena, "moved to %s", holder->kernels_name)
                 : holders    ? "moved to the .cl files of the units that use it"
                              : "left out: no kernel uses it";
    return move;
}

static const char *line_end(const char *line, const char *end) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

// In a macro, such a line still has its backslash.
static bool is_blank(const char *line) {
    line += strspn(line, " \t\\\r");
    return *line == '\n';
}

// What follows the statement that stands for a body, or NULL if the line has none.
static const char *after_stub(const char *line, const char *end) {
    static const char *const starts[] = {"cu2port::device_only(", "cu2port::launch(", "cu2port::stub<"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *start = memmem(line, (size_t)(end - line), starts[i], strlen(starts[i]));
        const char *semicolon = start ? memchr(start, ';', (size_t)(end - start)) : NULL;
        if (semicolon)
            return semicolon + 1;
    }
    return NULL;
}

void moved_close_up(Arena *arena, const Translation *translation, const ProjectFile *file, Buffer *text) {
    Move move = find_move(arena, translation, file);
    const char *last = buffer_text(text) + text->length;
    Buffer out = {0};
    const char *waiting = buffer_text(text); // the blank lines since the last other one
    bool is_in_body = false;
    for (const char *line = waiting, *end = NULL; line < last; line = end) {
        end = line_end(line, last);
        if (is_blank(line) && !move.keeps_lines)
            continue;
        const char *rest = after_stub(line, end);
        const char *first = line + strspn(line, " \t");
        bool stands_alone = rest && text_starts_with(first, "cu2port::");
        if (!is_in_body && !stands_alone)
            buffer_append(&out, waiting, (size_t)(line - waiting));
        if (rest) {
            buffer_append(&out, line, (size_t)(rest - line));
            buffer_printf(&out, *rest == '\r' || *rest == '\n' ? " // %s" : " /* %s */", move.place);
        }
        const char *copied = rest ? rest : line;
        buffer_append(&out, copied, (size_t)(end - copied));
        is_in_body = rest ? is_blank(rest) : is_in_body && *first == '#';
        waiting = end;
    }
    buffer_append(&out, waiting, (size_t)(last - waiting));
    buffer_free(text);
    *text = out;
}
