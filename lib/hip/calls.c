// Adjusts the arguments of calls whose HIP function has fewer overloads or defaults than CUDA's.
#include "hip/source.h"

#include "support/text.h"

typedef enum { CAST_KERNEL, CAST_RESULT, APPEND, APPEND_IN_C, RENAME } Adjustment;

typedef struct {
    const char *function;
    size_t count;
    Adjustment adjustment;
    size_t argument;
    const char *text;
} CallRow;

static const CallRow calls[] = {
#define CALL(function, ...) {#function, __VA_ARGS__},
#include "hip/calls.def"
#undef CALL
};

// Commas between a template's arguments separate nothing.
static TokenRanges join_template_arguments(const Source *source, TokenRanges pieces) {
    TokenRanges arguments = {0};
    size_t angles_end = 0;
    FOR_EACH (piece, pieces) {
        if (piece->first < angles_end)
            arguments.items[arguments.count - 1].end = piece->end;
        else
            VECTOR_PUSH(source->arena, &arguments, *piece);
        for (size_t at = piece->first; at < piece->end; at++) {
            bool opens = token_is(&source->tokens, at, "<") && token_is_identifier(&source->tokens, at - 1);
            size_t end = opens ? token_skip_angles(&source->tokens, at) : TOKEN_NOT_FOUND;
            if (end != TOKEN_NOT_FOUND && end > angles_end)
                angles_end = end;
        }
    }
    return arguments;
}

static void cast(Source *source, TokenRange argument, const char *type) {
    const Tokens *tokens = &source->tokens;
    bool is_simple = true;
    for (size_t at = argument.first; at < argument.end; at++) {
        if (token_is(tokens, at, "void"))
            return;
        is_simple &= !token_is_one_of(tokens, at, "? + -");
    }
    if (argument.first == argument.end)
        return;
    source_insert_before(source, argument.first,
                         arena_printf(source->arena, "(%s)%s", type, is_simple ? "" : "("));
    if (!is_simple)
        source_insert_after(source, argument.end - 1, ")");
}

static void adjust(Source *source, size_t index, const CallRow *row, TokenRanges arguments, size_t close) {
    if (row->adjustment == RENAME)
        source_replace(source, index, row->text);
    else if (row->adjustment == APPEND || (row->adjustment == APPEND_IN_C && source->is_c))
        source_insert_after(source, close - 1, row->text);
    else if (row->adjustment != APPEND_IN_C && row->argument < arguments.count)
        cast(source, arguments.items[row->argument],
             row->adjustment == CAST_KERNEL ? "const void *" : "void **");
}

static void translate_call(Source *source, size_t index) {
    size_t close;
    TokenRanges arguments = join_template_arguments(source, source_arguments(source, index, &close));
    if (!arguments.count || token_is(&source->tokens, close - 1, "__VA_ARGS__") ||
        ownership_is_programs(source, index) || outline_declares(&source->outline, index))
        return;
    for (const CallRow *row = calls; row < calls + COUNT_OF(calls); row++)
        if (text_equal(row->function, source->words[index]->spelling) &&
            (!row->count || row->count == arguments.count))
            adjust(source, index, row, arguments, close);
}

void calls_register(HipProject *project) {
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        project_word(project, calls[i].function)->handler = translate_call;
}
