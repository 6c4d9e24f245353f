#include "frontend/opening.h"

#include "rewrite/tokens.h"
#include "support/buffer.h"
#include "support/file.h"
#include "support/path.h"
#include "support/text.h"

enum { MAX_DEPTH = 8 };

// Each may be included twice, and holds no kernel or device variable, which libclang would not list.
static const char quick_headers[] =
    "@(c@(assert|ctype|errno|float|inttypes|limits|math|stdarg|stddef|stdint|stdio|stdlib|string|time)|"
    "@(assert|ctype|errno|fcntl|float|getopt|inttypes|limits|math|omp|stdarg|stdbool|stddef|stdint|stdio|"
    "stdlib|string|time|unistd|sys/stat|sys/time|sys/types|cuda|cuda_runtime|cuda_runtime_api|"
    "device_launch_parameters).h)";
static const char slow_headers[] =
    "@(algorithm|array|atomic|bitset|chrono|complex|deque|exception|filesystem|fstream|functional|iomanip|"
    "iostream|iterator|limits|list|map|memory|mutex|numeric|optional|queue|random|set|sstream|stack|"
    "stdexcept|string|string_view|thread|tuple|type_traits|unordered_map|unordered_set|utility|vector)";

typedef struct {
    Arena *arena;
    Buffer lines, undone;
    const char *worthwhile; // both, up to the last slow header
} Opening;

// The guard is defined while the headers are read, and then left for the file itself to define.
static size_t pass_guard(Opening *opening, const Tokens *tokens, size_t at) {
    const char *guard = token_spelling(opening->arena, tokens, at + 2);
    if (token_get(tokens, at)->directive != DIRECTIVE_IFNDEF ||
        token_get(tokens, at + 3)->directive != DIRECTIVE_DEFINE || !token_is(tokens, at + 5, guard) ||
        token_directive_end(tokens, at + 3) != at + 6)
        return at;
    buffer_printf(&opening->lines, "#ifdef %s\n#error\n#endif\n#define %s\n", guard, guard);
    buffer_printf(&opening->undone, "#undef %s\n", guard);
    return at + 6;
}

// Gives the user's header with which the opening goes on, or NULL.
static const char *read_opening(Opening *opening, const char *path, const Tokens *tokens) {
    Arena *arena = opening->arena;
    size_t at = token_is(tokens, 0, "#") && token_is(tokens, 1, "line") ? token_directive_end(tokens, 0) : 0;
    if (token_get(tokens, at)->directive == DIRECTIVE_PRAGMA && token_is(tokens, at + 2, "once"))
        at = token_directive_end(tokens, at);
    for (at = pass_guard(opening, tokens, at);
         token_get(tokens, at)->starts_directive && token_is(tokens, at + 1, "include") &&
         token_get(tokens, at + 2)->kind == TOKEN_HEADER_NAME;
         at = token_directive_end(tokens, at)) {
        const char *spelled = token_spelling(arena, tokens, at + 2);
        const char *name = arena_strndup(arena, spelled + 1, strcspn(spelled + 1, "\">"));
        const char *beside = path_join(arena, path_folder(arena, path), name);
        if (*spelled == '"')
            return file_exists(beside) ? beside : NULL;
        bool is_slow = text_matches(slow_headers, name);
        if (!is_slow && !text_matches(quick_headers, name))
            break;
        buffer_printf(&opening->lines, "#include <%s>\n", name);
        if (is_slow)
            opening->worthwhile =
                arena_printf(arena, "%s%s", buffer_text(&opening->lines), buffer_text(&opening->undone));
    }
    return NULL;
}

const char *opening_find(Arena *arena, const char *source) {
    Opening opening = {.arena = arena_new(), .worthwhile = ""};
    FileText text;
    for (int depth = 0; source && depth < MAX_DEPTH && file_read(opening.arena, source, &text); depth++) {
        Tokens tokens = lexer_scan(opening.arena, text.bytes, text.length);
        source = read_opening(&opening, source, &tokens);
    }
    const char *found = arena_strdup(arena, opening.worthwhile);
    buffer_free(&opening.lines);
    buffer_free(&opening.undone);
    arena_free(opening.arena);
    return found;
}
