#include "support/strings.h"

#include "support/buffer.h"
#include "support/text.h"

#include <stdlib.h>

void strings_add_array(Arena *arena, Strings *strings, const char *const *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(arena, strings, items[i]);
}

void strings_add_all(Arena *arena, Strings *strings, Strings more) {
    strings_add_array(arena, strings, more.items, more.count);
}

void strings_add_once(Arena *arena, Strings *strings, const char *item) {
    if (!strings_contain(*strings, item))
        VECTOR_PUSH(arena, strings, item);
}

bool strings_contain(Strings strings, const char *item) {
    FOR_EACH (candidate, strings)
        if (text_equal(*candidate, item))
            return true;
    return false;
}

Strings strings_split(Arena *arena, const char *text, const char *separators) {
    Strings parts = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        VECTOR_PUSH(arena, &parts, arena_strndup(arena, text, length));
        text += length;
    }
    return parts;
}

const char *strings_join(Arena *arena, Strings strings, const char *separator) {
    Buffer joined = {0};
    FOR_EACH (item, strings)
        buffer_printf(&joined, "%s%s", item == strings.items ? "" : separator, *item);
    return buffer_finish(&joined, arena);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings strings) {
    if (strings.count)
        qsort((void *)strings.items, strings.count, sizeof *strings.items, compare_names);
}
