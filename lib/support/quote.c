#include "support/quote.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static const char *read_word(const char *at, Buffer *word) {
    char quote = 0;
    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
            buffer_putc(word, *++at);
        else
            buffer_putc(word, *at);
    }
    return at;
}

Strings quote_split_words(Arena *arena, const char *line) {
    Strings words = {0};
    while (*(line += strspn(line, " \t\r\n\v\f"))) {
        Buffer word = {0};
        line = read_word(line, &word);
        VECTOR_PUSH(arena, &words, buffer_finish(&word, arena));
    }
    return words;
}

const char *quote_for_shell(Arena *arena, const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-+=./,:@", *at);
    if (is_plain)
        return word;
    Buffer quoted = {0};
    buffer_putc(&quoted, '\'');
    for (; *word; word++)
        buffer_append(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    buffer_putc(&quoted, '\'');
    return buffer_finish(&quoted, arena);
}

const char *quote_line(Arena *arena, Strings words) {
    Buffer line = {0};
    FOR_EACH (word, words)
        buffer_printf(&line, "%s%s", line.length ? " " : "", quote_for_shell(arena, *word));
    return buffer_finish(&line, arena);
}

static const char *escape_for_make(Arena *arena, const char *text, const char *backslashed) {
    Buffer escaped = {0};
    for (; *text; text++) {
        if (*text == '$' || strchr(backslashed, *text))
            buffer_putc(&escaped, *text == '$' ? '$' : '\\');
        buffer_putc(&escaped, *text);
    }
    return buffer_finish(&escaped, arena);
}

const char *quote_for_recipe(Arena *arena, const char *word) {
    return escape_for_make(arena, quote_for_shell(arena, word), "");
}

const char *quote_for_rule(Arena *arena, const char *path) {
    Buffer rule = {0};
    while (*path) {
        size_t length = strcspn(path, MAKE_UNSPELLABLE);
        buffer_puts(&rule, escape_for_make(arena, arena_strndup(arena, path, length), " #:*?["));
        buffer_puts(&rule, path[length] ? "?" : "");
        path += length + (path[length] != '\0');
    }
    return buffer_finish(&rule, arena);
}
