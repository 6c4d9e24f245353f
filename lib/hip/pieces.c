#include "hip/pieces.h"

#include "support/text.h"

size_t pieces_read_arguments(Arena *arena, Pieces input, size_t open, Pieces *arguments, size_t most) {
    size_t depth = 0, count = 0;
    for (size_t at = open; at < input.count && text_equal(input.items[open].text, "("); at++) {
        const char *text = input.items[at].text;
        depth += text_equal(text, "(");
        if (text_equal(text, ")") && --depth == 0)
            return at + 1;
        if (depth == 1 && text_equal(text, ",") && count + 1 < most)
            count++;
        else if (at > open)
            VECTOR_PUSH(arena, &arguments[count], input.items[at]);
    }
    return 0;
}
