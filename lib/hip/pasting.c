// Finds the names that exist only after macro expansion ([cpp.replace]). An argument that is pasted or only
// quoted must keep its spelling, and each CUDA name that comes of that gets a macro for its HIP name.
#include "hip/source.h"

#include "hip/pieces.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

// Where these are passed, the use is left as plain tokens, and hipcc names whatever stayed CUDA's.
enum { DEEPEST_EXPANSION = 48, PIECES_FOR_ONE_USE = 20000, PIECES_FOR_ONE_FILE = 4000000 };

// What a macro's name means in this file.
typedef struct {
    Strings parameters, body;
    bool is_function;
    bool is_judged, pastes_or_quotes;
} Definition;

typedef struct {
    Source *source;
    const SurveyedFile *file;
    Map definitions; // by Word
    Arena *arena;    // ends with each use
    VECTOR(size_t) pasted, quoted;
    const Definition *active[DEEPEST_EXPANSION];
    size_t depth;
    long budget;
} Expander;

static const Word *word_of(const Expander *expander, const char *text) {
    return map_get(&expander->source->project->words, text);
}

static Definition *definition_of(Expander *expander, const Word *word) {
    if (!word || !word->macro)
        return NULL;
    Definition *definition = map_get_pointer(&expander->definitions, word);
    if (definition)
        return definition;
    Arena *arena = expander->source->arena;
    const Macro *macro = project_nearest_macro(word, expander->file);
    definition = ARENA_NEW(arena, Definition);
    *definition = (Definition){.parameters = strings_split(arena, macro->parameters, " "),
                               .body = strings_split(arena, macro->body, " "),
                               .is_function = macro->is_function};
    map_put_pointer(arena, &expander->definitions, word, definition);
    return definition;
}

static bool pastes_or_quotes(Expander *expander, const Word *word, int depth) {
    Definition *macro = depth <= DEEPEST_EXPANSION ? definition_of(expander, word) : NULL;
    if (macro && !macro->is_judged) {
        macro->is_judged = true;
        FOR_EACH (text, macro->body)
            macro->pastes_or_quotes = macro->pastes_or_quotes || **text == '#' ||
                                      pastes_or_quotes(expander, word_of(expander, *text), depth + 1);
    }
    return macro && macro->pastes_or_quotes;
}

static void put(Expander *expander, Pieces *out, Piece piece) {
    if (expander->budget-- > 0)
        VECTOR_PUSH(expander->arena, out, piece);
}

static void expand(Expander *expander, Pieces input, Pieces *out);

static void paste(Expander *expander, Piece *left, Piece right) {
    if (text_equal(left->text, ",")) // GNU's `, ## __VA_ARGS__`
        return;
    VECTOR_PUSH(expander->arena, &expander->pasted, left->token);
    VECTOR_PUSH(expander->arena, &expander->pasted, right.token);
    expander->budget -= (long)strlen(left->text) / 8;
    *left = (Piece){.text = arena_printf(expander->arena, "%s%s", left->text, right.text),
                    .token = TOKEN_NOT_FOUND,
                    .is_pasted = true};
}

static const Pieces *argument_named(const Definition *macro, const Pieces *arguments, const char *name) {
    for (size_t i = 0; i < macro->parameters.count; i++)
        if (text_equal(macro->parameters.items[i], name))
            return &arguments[i];
    return NULL;
}

static Pieces substitute(Expander *expander, const Definition *macro, const Pieces *arguments) {
    Pieces out = {0};
    const char **body = macro->body.items;
    bool has_left = false; // an empty argument leaves nothing to paste to
    for (size_t i = 0; i < macro->body.count && expander->budget > 0; i++) {
        if (text_equal(body[i], "##") || text_equal(body[i], "#"))
            continue;
        const Pieces *argument = argument_named(macro, arguments, body[i]);
        Piece literal = {.text = body[i], .token = TOKEN_NOT_FOUND};
        Pieces pieces = argument ? *argument : (Pieces){&literal, 1, 1};
        bool follows_paste = i && text_equal(body[i - 1], "##");
        size_t count = out.count;
        if (i && text_equal(body[i - 1], "#")) {
            FOR_EACH (piece, pieces)
                VECTOR_PUSH(expander->arena, &expander->quoted, piece->token);
        } else if (argument && !follows_paste &&
                   !(i + 1 < macro->body.count && text_equal(body[i + 1], "##"))) {
            expand(expander, pieces, &out);
        } else {
            FOR_EACH (piece, pieces)
                if (piece == pieces.items && follows_paste && has_left && !text_equal(body[i - 2], ","))
                    paste(expander, &out.items[out.count - 1], *piece);
                else
                    put(expander, &out, *piece);
        }
        has_left = out.count > count || (has_left && follows_paste);
    }
    return out;
}

// The index after the call's `)`, or 0 when there is no whole call.
static size_t collect_arguments(Expander *expander, const Definition *macro, Pieces input, size_t open,
                                Pieces *arguments) {
    size_t end = pieces_read_arguments(expander->arena, input, open, arguments, macro->parameters.count);
    for (size_t i = 0; i <= macro->parameters.count; i++)
        expander->budget -= (long)arguments[i].count;
    return end;
}

static const Definition *macro_to_expand(Expander *expander, const char *text) {
    const Definition *macro = definition_of(expander, word_of(expander, text));
    for (size_t i = 0; i < expander->depth; i++)
        if (expander->active[i] == macro)
            return NULL;
    return macro;
}

static void expand(Expander *expander, Pieces input, Pieces *out) {
    if (expander->depth + 1 >= DEEPEST_EXPANSION)
        expander->budget = 0;
    for (size_t at = 0; at < input.count && expander->budget > 0;) {
        const Definition *macro = macro_to_expand(expander, input.items[at].text);
        Pieces *arguments = macro ? ARENA_ARRAY(expander->arena, Pieces, macro->parameters.count + 1) : NULL;
        size_t end = macro && macro->is_function
                         ? collect_arguments(expander, macro, input, at + 1, arguments)
                         : at + 1;
        if (!macro || !end) {
            put(expander, out, input.items[at++]);
            continue;
        }
        expander->active[expander->depth++] = NULL;
        Pieces replaced = substitute(expander, macro, arguments);
        expander->active[expander->depth - 1] = macro;
        expand(expander, replaced, out);
        expander->depth--;
        at = end;
    }
}

static void add_alias(Source *source, size_t use, const Word *word) {
    if (!word || !word->row || ownership_is_global(source, word) ||
        (source->is_hip && (!rename_is_hips(word->row) || text_equal(word->row->cuda, word->row->hip))))
        return;
    const char *name = rename_row(source, use, word->row);
    if (name && !text_equal(name, word->spelling))
        strings_add_once(source->arena, &source->aliases,
                         arena_printf(source->arena, "#define %s %s", word->spelling, name));
}

static void settle(Expander *expander, size_t use, Pieces result) {
    Source *source = expander->source;
    Map survivors = {0};
    FOR_EACH (piece, result)
        map_put_bytes(expander->arena, &survivors, &piece->token, sizeof piece->token, piece);
    FOR_EACH (token, expander->quoted)
        if (!map_get_bytes(&survivors, token, sizeof *token))
            VECTOR_PUSH(expander->arena, &expander->pasted, *token);
    FOR_EACH (token, expander->pasted) {
        const Word *word = *token == TOKEN_NOT_FOUND ? NULL : source->words[*token];
        if (word && word->row)
            source->is_settled[*token] = true;
    }
    FOR_EACH (piece, result)
        if (piece->is_pasted || (piece->token != TOKEN_NOT_FOUND && source->is_settled[piece->token]))
            add_alias(source, use, word_of(expander, piece->text));
}

// The token after the use of a macro that starts here, when pasting or quoting may come of it; or 0.
static size_t use_end(Expander *expander, size_t index) {
    const Source *source = expander->source;
    const Tokens *tokens = &source->tokens;
    if (!source->words[index] || !source->words[index]->macro ||
        tokens->items[index].directive > DIRECTIVE_DEFINE || token_is(tokens, index - 1, "define") ||
        source->branches.reach[index] == REACH_HIP_ONLY)
        return 0;
    size_t last = token_is(tokens, index + 1, "(") ? token_partner(tokens, index + 1) : index;
    for (size_t at = index; last != TOKEN_NOT_FOUND && at <= last; at++)
        if (pastes_or_quotes(expander, source->words[at], 0))
            return last + 1;
    return 0;
}

void pasting_translate(Source *source) {
    const Tokens *tokens = &source->tokens;
    Expander expander = {.source = source, .file = source_surveyed(source)};
    long spent = 0;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens->items[index].directive == DIRECTIVE_DEFINE && token_is(tokens, index, "##") &&
            !token_is(tokens, index - 1, ","))
            source->is_settled[index - 1] = source->is_settled[index + 1] = true;
        size_t end = spent < PIECES_FOR_ONE_FILE ? use_end(&expander, index) : 0;
        if (!end)
            continue;
        expander = (Expander){source, expander.file, expander.definitions, arena_new(),
                              .budget = PIECES_FOR_ONE_USE};
        Pieces use = {0}, result = {0};
        for (size_t at = index; at < end && expander.budget > 0; at++)
            put(&expander, &use, (Piece){.text = token_spelling(expander.arena, tokens, at), .token = at});
        expand(&expander, use, &result);
        if (expander.budget > 0)
            settle(&expander, index, result);
        spent += PIECES_FOR_ONE_USE - expander.budget;
        arena_free(expander.arena);
    }
}
