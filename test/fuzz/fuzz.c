#include "fuzz.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    // On the heap and of just this size, so that ASan sees a read past the end.
    char *text = malloc(length + 1);
    REQUIRE(text);
    memcpy(text, bytes, length);
    text[length] = '\0';
    Arena *arena = arena_new();
    fuzz_one(arena, (FileText){text, length});
    arena_free(arena);
    free(text);
    return 0;
}

#ifndef CU2PORT_FUZZ
// Replays each file, cut short at every length too.
int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    Arena *arena = arena_new();
    for (int i = 1; i < argc; i++) {
        FileText text;
        REQUIRE(file_read(arena, argv[i], &text));
        puts(argv[i]);
        for (size_t length = 0; length <= text.length; length++)
            LLVMFuzzerTestOneInput((const uint8_t *)text.bytes, length);
    }
    arena_free(arena);
}
#endif
