#include "kernel/import/source/spelling.h"

#include "support/buffer.h"
#include "support/text.h"

#include <ctype.h>

typedef struct {
    const char *file, *at; // clang keeps a NUL after a file's text
} Position;

typedef void Locator(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Position locate(CXCursor cursor, CXSourceLocation location, Locator *locator) {
    CXFile file = NULL;
    unsigned offset = 0;
    size_t size = 0;
    locator(location, &file, NULL, NULL, &offset);
    const char *text =
        file ? clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &size) : NULL;
    if (!text || offset > size) {
        text = "";
        offset = 0;
    }
    return (Position){text, text + offset};
}

static Position start_of(CXCursor cursor, Locator *locator) {
    return locate(cursor, clang_getRangeStart(clang_getCursorExtent(cursor)), locator);
}

const char *spelling_use(CXCursor cursor) {
    return start_of(cursor, clang_getExpansionLocation).at;
}

const char *spelling_token(CXCursor cursor) {
    return start_of(cursor, clang_getSpellingLocation).at;
}

static const char *line_start(const char *file, const char *at) {
    while (at > file && at[-1] != '\n')
        at--;
    return at;
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

// Drops what would continue a // comment onto the next line of the output.
static size_t trimmed_length(const char *line) {
    size_t length = strcspn(line, "\r\n");
    while (length && strchr(" \t\\", line[length - 1]))
        length--;
    return length;
}

// The line that opens the block comment which ends this line, if the comment has its lines to itself.
static const char *block_comment_start(const char *file, const char *line) {
    size_t length = trimmed_length(line);
    if (length < 2 || strncmp(line + length - 2, "*/", 2) != 0)
        return NULL;
    for (const char *at = line + length - 2; at > file;) {
        at--;
        if (text_starts_with(at, "*/"))
            return NULL;
        if (text_starts_with(at, "/*") && at + 2 <= line + length - 2)
            return skip_blanks(line_start(file, at)) == at ? line_start(file, at) : NULL;
    }
    return NULL;
}

static bool is_pragma_or_template(const char *text) {
    return text_starts_with(text, "#pragma") || text_starts_with(text, "template");
}

static const char *copy_comment_lines(Arena *arena, const char *first, const char *end) {
    Buffer comment = {0};
    for (const char *line = first; line < end;
         line = (const char *)memchr(line, '\n', (size_t)(end - line)) + 1) {
        const char *text = skip_blanks(line);
        size_t length = trimmed_length(text);
        if (length)
            buffer_printf(&comment, "%s%s%.*s", comment.length ? "\n" : "", *text == '*' ? " " : "",
                          (int)length, text);
    }
    const char *text = buffer_finish(&comment, arena);
    return *text ? text : NULL;
}

const char *spelling_comment_above(Arena *arena, CXCursor cursor, bool *follows_blank_line) {
    Position start = start_of(cursor, clang_getExpansionLocation);
    const char *end = line_start(start.file, start.at);
    if (cursor_is_in_system_header(cursor) ||
        (skip_blanks(end) != start.at && !clang_isDeclaration(cursor.kind)))
        return NULL;
    const char *first = end;
    while (first > start.file) {
        const char *line = line_start(start.file, first - 1);
        const char *text = skip_blanks(line);
        const char *opening = text_starts_with(text, "//") ? line : block_comment_start(start.file, line);
        bool is_blank = !trimmed_length(text);
        if (first == end && is_pragma_or_template(text) &&
            !strpbrk(arena_strndup(arena, text, trimmed_length(text)), ";}"))
            first = end = line;
        else if (opening)
            first = opening;
        else if (is_blank && follows_blank_line) { // a declaration takes only the comment that touches it
            *follows_blank_line = true;
            first = line;
        } else
            break;
    }
    return copy_comment_lines(arena, first, end);
}

const char *spelling_comment_after(Arena *arena, CXCursor cursor) {
    if (cursor_is_in_system_header(cursor))
        return NULL;
    const char *at =
        locate(cursor, clang_getRangeEnd(clang_getCursorExtent(cursor)), clang_getExpansionLocation).at;
    at += strspn(at, " \t;");
    const char *comment = arena_strndup(arena, at, trimmed_length(at));
    if (text_starts_with(comment, "//"))
        return comment;
    const char *close = text_starts_with(comment, "/*") ? strstr(comment + 2, "*/") : NULL;
    return close && !close[2] ? comment : NULL;
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

static Position place_of(CXCursor cursor) {
    return locate(cursor, clang_getCursorLocation(cursor), clang_getSpellingLocation);
}

const char *spelling_word(Arena *arena, CXCursor cursor) {
    const char *at = place_of(cursor).at;
    return arena_strndup(arena, at, *at == '*' ? 1 : word_length(at));
}

bool spelling_follows(CXCursor cursor, const char *text) {
    const char *at = place_of(cursor).at;
    return text_starts_with(skip_blanks(at + word_length(at)), text);
}

const char *spelling_assigned_name(Arena *arena, CXCursor cursor) {
    Position place = place_of(cursor);
    const char *end = place.at;
    bool has_equals = false;
    for (; end > place.file && (isspace((unsigned char)end[-1]) || end[-1] == '='); end--)
        has_equals |= end[-1] == '=';
    const char *start = end;
    while (has_equals && start > place.file && word_length(start - 1))
        start--;
    return arena_strndup(arena, start, (size_t)(end - start));
}

const char *spelling_macro_name(Arena *arena, CXCursor literal) {
    Position token = start_of(literal, clang_getSpellingLocation);
    const char *line = skip_blanks(line_start(token.file, token.at));
    if (!text_starts_with(line, "#define") || cursor_is_in_system_header(literal))
        return NULL;
    const char *name = skip_blanks(line + strlen("#define"));
    const char *after = skip_blanks(token.at + strspn(token.at, "0123456789abcdefABCDEFxXuUlL."));
    bool ends_the_line = !*after || strchr("\r\n", *after) || text_starts_with(after, "//");
    if (!ends_the_line || skip_blanks(name + word_length(name)) != token.at || *name == '_')
        return NULL;
    return arena_strndup(arena, name, word_length(name));
}

const char *spelling_unroll_pragma(Arena *arena, CXCursor hint) {
    Position start = start_of(hint, clang_getExpansionLocation);
    const char *at = skip_blanks(line_start(start.file, start.at));
    if (!text_starts_with(at, "#pragma") ||
        !text_starts_with(at = skip_blanks(at + strlen("#pragma")), "unroll"))
        return NULL;
    at = skip_blanks(at + strlen("unroll"));
    size_t length = trimmed_length(at);
    if (length == 0)
        return "unroll";
    return strspn(at, "0123456789") == length ? arena_printf(arena, "unroll %.*s", (int)length, at) : NULL;
}

// Steps over one comment, quoted literal or other character.
static const char *skip_piece(const char *at) {
    if (text_starts_with(at, "//"))
        return at + strcspn(at, "\n");
    if (text_starts_with(at, "/*")) {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : at + strlen(at);
    }
    if (*at == '"' || (*at == '\'' && !isalnum((unsigned char)at[-1]))) {
        char quote = *at++;
        while (*at && *at != quote)
            at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

static bool is_code(const char *at) {
    return !isspace((unsigned char)*at) && *at != '\\' && !text_starts_with(at, "//") &&
           !text_starts_with(at, "/*");
}

Clauses spelling_clauses(CXCursor statement) {
    const char *at = spelling_token(statement);
    while (*at && (!is_code(at) || word_length(at))) // the keyword, and `constexpr`
        at = skip_piece(at);
    if (*at != '(')
        return (Clauses){0};
    Clauses clauses = {.count = 1};
    unsigned depth = 1;
    for (at++; *at; at = skip_piece(at)) {
        if (strchr("([{", *at))
            depth++;
        else if (strchr(")]}", *at) && --depth == 0)
            return clauses;
        if (*at == ';' && depth == 1) {
            if (++clauses.count > COUNT_OF(clauses.is_written))
                break;
        } else if (is_code(at))
            clauses.is_written[clauses.count - 1] = true;
    }
    return (Clauses){0};
}

bool spelling_has_initializer(Arena *arena, CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    const char *whole = cursor_take_string(arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
    const char *bare = cursor_take_string(arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return !text_equal(whole, bare);
}

static const char *skip_to_code(const char *at) {
    while (*at && !is_code(at))
        at = skip_piece(at);
    return at;
}

static const char *skip_brackets(const char *at) {
    unsigned depth = 0;
    do {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        at = skip_piece(at);
    } while (*at && depth);
    return skip_to_code(at);
}

NewForm spelling_new_form(CXCursor expression) {
    const char *at = spelling_token(expression);
    at += strspn(at, ": ");
    if (!text_starts_with(at, "new"))
        return (NewForm){0};
    at = skip_to_code(at + strlen("new"));
    NewForm form = {.has_place = *at == '('};
    at = form.has_place ? skip_brackets(at) : at;
    form.is_known = word_length(at) || *at == ':'; // and not a type in parentheses
    for (unsigned angles = 0; *at && (angles || word_length(at) || strchr(":*<", *at));
         at = skip_to_code(at)) {
        angles += (*at == '<') - (*at == '>');
        at = *at == '(' ? skip_brackets(at) : skip_piece(at);
    }
    form.is_array = *at == '[';
    while (*at == '[')
        at = skip_brackets(at);
    form.has_value = *at == '(' || *at == '{';
    return form;
}

bool spelling_precedes(CXCursor cursor, const char *text) {
    Position end =
        locate(cursor, clang_getRangeEnd(clang_getCursorExtent(cursor)), clang_getSpellingLocation);
    return text_starts_with(skip_to_code(end.at), text);
}
