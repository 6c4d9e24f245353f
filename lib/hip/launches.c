// Closes up a launch that is written `<< <` and `>> >`, and refuses one in device code.
#include "hip/source.h"

#include <string.h>

void launches_note_device_code(Source *source, size_t index) {
    source->has_device_code |= source->tokens.items[index].directive == DIRECTIVE_NONE;
}

// The end of three such characters that start here, perhaps with blanks between them; or 0.
static size_t chevron_end(const Tokens *tokens, size_t index, const char *spellings) {
    size_t length = 0;
    while (length < 3 && token_is_one_of(tokens, index, spellings))
        length += tokens->items[index++].length;
    return length == 3 ? index : 0;
}

static void join_chevron(Source *source, size_t first, size_t end, const char *joined) {
    size_t offset = source->tokens.items[first].offset;
    if (end - first > 1)
        edits_replace(source->edits, source->file->path, offset, token_end(&source->tokens, end - 1) - offset,
                      joined);
    memset(source->is_settled + first, true, end - first);
}

void launches_translate(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t inside = chevron_end(tokens, index, "< << <<<");
    if (!inside || token_is(tokens, index - 1, "operator"))
        return;
    launches_note_device_code(source, index);
    errors_note_launch(source);
    dependent_declare_kernel(source, index - 1);
    if (!source->is_hip && source_is_device(source, index))
        source_report(source, SEVERITY_ERROR, RULE_UNSUPPORTED_LAUNCH, index,
                      "HIP kernels cannot launch kernels",
                      "launch it from the host, or call its body as a __device__ function");
    for (size_t at = inside;
         at < tokens->count && at - inside < LONGEST_HEAD && !token_is_one_of(tokens, at, "; # <<<"); at++) {
        size_t end = chevron_end(tokens, at, "> >> >>>");
        if (end && !token_is_one_of(tokens, end, "> >>")) {
            join_chevron(source, index, inside, "<<<");
            join_chevron(source, at, end, ">>>");
            return;
        }
    }
}
