// Breaks long lines of code after a comma or an operator, as far outside all brackets as the width allows.
#include "opencl/print/printer.h"
#include "support/text.h"

#include <limits.h>

enum { WIDTH = 120, SHORTEST_PIECE = 30, CONTINUATION = 8 };

static bool may_break_before(const char *blank) {
    return blank[-1] == ',' || (blank[-2] == ' ' && strchr("+-?:", blank[-1])) ||
           (blank[-1] == blank[-2] && strchr("&|", blank[-1]));
}

// The blank at which to break, or NULL.
static const char *find_break(const char *line, const char *end, size_t room) {
    const char *best = NULL;
    int depth = 0, best_depth = INT_MAX;
    for (const char *at = line; at < end && (!best || at <= line + room); at++) {
        if (text_starts_with(at, "//") || text_starts_with(at, "/*"))
            return at <= line + room ? NULL : best;
        if (*at == '"' || *at == '\'')
            for (char quote = *at++; at < end && *at != quote; at++)
                at += *at == '\\';
        depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        if (at < end && *at == ' ' && at >= line + SHORTEST_PIECE && may_break_before(at) &&
            depth <= best_depth) {
            best = at;
            best_depth = depth;
        }
    }
    return best;
}

void print_folded(Buffer *out, const char *text) {
    for (const char *line = text, *end = NULL; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        size_t indent = strspn(line, " "), column = indent;
        const char *rest = line + indent, *blank = NULL;
        buffer_append(out, line, indent);
        while (*rest != '#' && indent + CONTINUATION + SHORTEST_PIECE < WIDTH &&
               column + (size_t)(end - rest) > WIDTH && (blank = find_break(rest, end, WIDTH - column))) {
            column = indent + CONTINUATION;
            buffer_printf(out, "%.*s\n%*s", (int)(blank - rest), rest, (int)column, "");
            rest = blank + 1;
        }
        buffer_append(out, rest, (size_t)(end - rest) + (*end == '\n'));
    }
}
