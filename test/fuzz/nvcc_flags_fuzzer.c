// A command line is either taken or refused with an error, and quoting its words loses nothing.
#include "fuzz.h"
#include "mapping/nvcc_flags.h"
#include "support/quote.h"
#include "support/text.h"

void fuzz_one(Arena *arena, FileText input) {
    // With no slash and no such folder, the flags can name no file.
    char *line = arena_strdup(arena, input.bytes);
    for (char *slash; (slash = strchr(line, '/'));)
        *slash = '_';
    Strings words = quote_split_words(arena, line);
    Strings again = quote_split_words(arena, quote_line(arena, words));
    REQUIRE(again.count == words.count);
    for (size_t i = 0; i < words.count; i++)
        REQUIRE(text_equal(again.items[i], words.items[i]));

    NvccCommand command = {0};
    Diagnostics diags = {.arena = arena};
    bool ok = nvcc_parse(arena, words, "no-such-folder", &command, &diags);
    REQUIRE(ok == !diags.error_count);
    Strings flags = nvcc_parser_flags(arena, &command);
    FOR_EACH (flag, flags)
        REQUIRE(**flag);
}
