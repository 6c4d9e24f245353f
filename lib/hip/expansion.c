// PTX that macros put together can be read only once they are expanded ([cpp.replace]). So each use of such
// a macro is written out, where the file itself surely defines it.
#include "hip/source.h"

#include "hip/pieces.h"
#include "support/text.h"

#include <ctype.h>

enum { DEEPEST_EXPANSION = 16, MOST_PIECES = 1 << 16 };

typedef struct {
    Source *source;
    size_t use;
    size_t budget;
    bool has_expanded, has_failed;
} Expansion;

static Pieces pieces_of(const Source *source, TokenRange range) {
    const Tokens *tokens = &source->tokens;
    Pieces pieces = {0};
    for (size_t at = range.first; at < range.end; at++)
        VECTOR_PUSH(source->arena, &pieces,
                    (Piece){.text = source_spelling(source, at),
                            .follows_blank = token_end(tokens, at - 1) != tokens->items[at].offset});
    return pieces;
}

static const char *text_of(Arena *arena, Pieces pieces) {
    Buffer text = {0};
    FOR_EACH (piece, pieces) {
        bool would_join = text.length && isalnum((unsigned char)text.bytes[text.length - 1]) &&
                          (isalnum((unsigned char)*piece->text) || strchr("_\"", *piece->text));
        buffer_printf(&text, "%s%s", text.length && (piece->follows_blank || would_join) ? " " : "",
                      piece->text);
    }
    return buffer_finish(&text, arena);
}

// The name in the definition that holds at the use, or TOKEN_NOT_FOUND.
static size_t find_definition(const Source *source, const char *name, size_t use) {
    const Tokens *tokens = &source->tokens;
    const Word *word = map_get(&source->project->words, name);
    for (size_t at = use - 1; word && word->macro && at < use; at--)
        if (source->words[at] == word && token_get(tokens, at - 2)->starts_directive &&
            token_is_one_of(tokens, at - 1, "define undef") && source->branches.reach[at] != REACH_NEVER)
            return token_is(tokens, at - 1, "define") && source->branches.reach[at] == REACH_SURE
                       ? at
                       : TOKEN_NOT_FOUND;
    return TOKEN_NOT_FOUND;
}

static bool hides_ptx(Source *source, size_t name, size_t use, int depth) {
    size_t end = token_directive_end(&source->tokens, name);
    for (size_t at = name + 1; at < end && depth < DEEPEST_EXPANSION / 4; at++) {
        const Word *word = source->words[at];
        size_t inner = word && word->macro ? find_definition(source, word->spelling, use) : TOKEN_NOT_FOUND;
        if (word && (inner == TOKEN_NOT_FOUND ? assembly_is_hidden(source, at)
                                              : hides_ptx(source, inner, use, depth + 1)))
            return true;
    }
    return false;
}

static Pieces substitute(Expansion *expansion, TokenRanges parameters, TokenRange body,
                         const Pieces *arguments) {
    const Source *source = expansion->source;
    Arena *arena = source->arena;
    Pieces out = {0}, written = pieces_of(source, body);
    for (size_t at = body.first; at < body.end; at++) {
        Piece *own = &written.items[at - body.first];
        Pieces pieces = {own, 1, 1};
        FOR_EACH (parameter, parameters)
            if (token_is(&source->tokens, parameter->first,
                         text_equal(own->text, "__VA_ARGS__") ? "..." : own->text))
                pieces = arguments[parameter - parameters.items];
        if (token_is(&source->tokens, at - 1, "#") && out.count) {
            const char *text = text_of(arena, pieces);
            expansion->has_failed |= strpbrk(text, "\"\\") != NULL;
            out.items[out.count - 1].text = arena_printf(arena, "\"%s\"", text);
            continue;
        }
        bool is_pasted = token_is(&source->tokens, at - 1, "##");
        expansion->has_failed |= !pieces.count && (is_pasted || token_is(&source->tokens, at + 1, "##"));
        for (size_t i = 0; i < pieces.count && !token_is(&source->tokens, at, "##"); i++) {
            if (!i && is_pasted && out.count)
                out.items[out.count - 1].text =
                    arena_printf(arena, "%s%s", out.items[out.count - 1].text, pieces.items->text);
            else
                VECTOR_PUSH(arena, &out,
                            (Piece){.text = pieces.items[i].text,
                                    .follows_blank = i ? pieces.items[i].follows_blank : own->follows_blank});
        }
    }
    return out;
}

// Inside an asm statement every macro is expanded, and outside one only those that hide PTX.
static void expand(Expansion *expansion, Pieces input, bool is_inside, int depth, Pieces *out) {
    Source *source = expansion->source;
    const Tokens *tokens = &source->tokens;
    expansion->has_failed |= depth > DEEPEST_EXPANSION || (expansion->budget += input.count) > MOST_PIECES;
    for (size_t at = 0, inside_end = 0; at < input.count && !expansion->has_failed;) {
        if (text_matches("@(asm|__asm|__asm__)", input.items[at].text) && at + 1 < input.count)
            inside_end = pieces_read_arguments(
                source->arena, input, at + 1 + !text_equal(input.items[at + 1].text, "("), &(Pieces){0}, 1);
        bool wants_all = is_inside || at < inside_end;
        size_t name = find_definition(source, input.items[at].text, expansion->use), close = name,
               end = at + 1;
        bool expands = name != TOKEN_NOT_FOUND && (wants_all || hides_ptx(source, name, expansion->use, 0));
        bool is_function = expands && source_macro_has_parameters(source, name);
        TokenRanges parameters = is_function ? source_arguments(source, name, &close) : (TokenRanges){0};
        Pieces *arguments = ARENA_ARRAY(source->arena, Pieces, parameters.count + 1);
        if (is_function)
            end = pieces_read_arguments(source->arena, input, at + 1, arguments, parameters.count);
        if (!expands || !end || close == TOKEN_NOT_FOUND) {
            VECTOR_PUSH(source->arena, out, input.items[at++]);
            continue;
        }
        Pieces replaced = substitute(expansion, parameters,
                                     (TokenRange){close + 1, token_directive_end(tokens, name)}, arguments);
        if (replaced.count)
            replaced.items->follows_blank = true;
        expand(expansion, replaced, wants_all, depth + 1, out);
        expansion->has_expanded = true;
        at = end;
    }
}

bool expansion_write_out(Source *source, TokenRange range) {
    const Tokens *tokens = &source->tokens;
    Expansion expansion = {.source = source, .use = range.first};
    Pieces pieces = {0};
    for (size_t at = range.first; at < range.end; at++)
        if (tokens->items[at].directive)
            return false;
    expand(&expansion, pieces_of(source, range), false, 0, &pieces);
    if (!expansion.has_expanded || expansion.has_failed)
        return false;
    const char *text = translate_fragment(source, range.first, text_of(source->arena, pieces));
    if (text)
        source_replace_range(source, range, text);
    memset(source->is_settled + range.first, true, range.end - range.first);
    return true;
}

void expansion_translate_use(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    size_t name = tokens->items[index].directive
                      ? TOKEN_NOT_FOUND
                      : find_definition(source, source->words[index]->spelling, index);
    if (name == TOKEN_NOT_FOUND || !hides_ptx(source, name, index, 0))
        return;
    size_t last = source_macro_has_parameters(source, name) ? token_partner(tokens, index + 1) : index;
    if (last == TOKEN_NOT_FOUND || !expansion_write_out(source, (TokenRange){index, last + 1}))
        assembly_refuse_hidden(source, index);
}
