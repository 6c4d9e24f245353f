// Launches are found by their tokens, so those in macro bodies and inactive branches are rewritten too.
// The callee moves behind the configuration, which stays where it is with its comments:
//   (cu2port::configure(grid, block), kernel(arguments))
// Where the arguments are out of sight, as at the end of a macro, a form that needs no parenthesis serves:
//   cu2port::configure(grid, block) ? void() : kernel
// A macro whose body starts with <<< is a configuration macro, and each of its uses is a launch.
#include "opencl/host/launches.h"

static const char *const statement_words[] = {"if",   "else",   "for",       "while",     "do",
                                              "case", "switch", "constexpr", "return",    "void",
                                              "try",  "throw",  "co_return", "__global__"};

static bool is_name(const Tokens *tokens, size_t index) {
    for (size_t i = 0; i < COUNT_OF(statement_words); i++)
        if (token_is(tokens, index, statement_words[i]))
            return false;
    return token_get(tokens, index)->kind == TOKEN_IDENTIFIER;
}

static size_t closing_angles(const Tokens *tokens, size_t index) {
    return token_is(tokens, index, ">")     ? 1
           : token_is(tokens, index, ">>")  ? 2
           : token_is(tokens, index, ">>>") ? 3
                                            : 0;
}

static bool is_closing_bracket(const Tokens *tokens, size_t index) {
    return token_is(tokens, index, ")") || token_is(tokens, index, "]");
}

// The `<` that the angle brackets at `index` close.
static size_t opening_angle(const Tokens *tokens, size_t index, size_t limit) {
    for (size_t depth = 0; index != TOKEN_NOT_FOUND && index >= limit; index--) {
        depth += closing_angles(tokens, index);
        if (is_closing_bracket(tokens, index) || token_is(tokens, index, "}"))
            index = token_partner(tokens, index);
        else if (token_is(tokens, index, "<") && --depth == 0)
            return index;
        if (index == TOKEN_NOT_FOUND)
            break;
    }
    return TOKEN_NOT_FOUND;
}

// Whether an operand ends here, and not, say, the condition of an `if`.
static bool ends_operand(const Tokens *tokens, size_t index, size_t limit) {
    while (index != TOKEN_NOT_FOUND && index >= limit && token_is(tokens, index, ")")) {
        index = token_partner(tokens, index);
        index -= index != TOKEN_NOT_FOUND;
    }
    return index != TOKEN_NOT_FOUND && index >= limit &&
           (is_name(tokens, index) || closing_angles(tokens, index) || token_is(tokens, index, "]"));
}

static bool joins_names(const Tokens *tokens, size_t index) {
    return token_is(tokens, index, ".") || token_is(tokens, index, "->") || token_is(tokens, index, "##");
}

size_t launches_callee_start(Place end) {
    const Tokens *tokens = &end.source->tokens;
    size_t limit = place_context_start(end);
    for (size_t at = end.index; at != TOKEN_NOT_FOUND && at > limit;) {
        if (closing_angles(tokens, at - 1)) {
            at = opening_angle(tokens, at - 1, limit);
            continue;
        }
        if (is_closing_bracket(tokens, at - 1)) {
            at = token_partner(tokens, at - 1);
            if (at == TOKEN_NOT_FOUND || (token_is(tokens, at, "(") && !ends_operand(tokens, at - 1, limit)))
                return at;
            continue;
        }
        at--;
        if (!is_name(tokens, at) && !token_is(tokens, at - 1, "##"))
            break;
        at -= at > limit && token_is(tokens, at - 1, "template");
        if (at == limit || !(joins_names(tokens, at - 1) || token_is(tokens, at - 1, "::")))
            return at;
        at--;
        if (token_is(tokens, at, "::") &&
            (at == limit || !(is_name(tokens, at - 1) || closing_angles(tokens, at - 1))))
            return at;
    }
    return TOKEN_NOT_FOUND;
}

// The number of tokens that make an opening chevron here: nvcc takes `<< <` too.
static size_t opening_chevron(const Tokens *tokens, size_t index) {
    if (token_is(tokens, index - 1, "operator"))
        return 0;
    if (token_is(tokens, index, "<<<"))
        return 1;
    return token_is(tokens, index, "<<") && token_is(tokens, index + 1, "<") ? 2 : 0;
}

typedef struct {
    size_t offset; // of its first `>`, which may lie inside a token that also closes a template's arguments
    size_t end;    // the token after it
} Closing;

static size_t third_angle_before(const Tokens *tokens, size_t end) {
    size_t wanted = 3;
    while (closing_angles(tokens, --end) < wanted)
        wanted -= closing_angles(tokens, end);
    return token_end(tokens, end) - wanted;
}

static bool find_closing(Place open, Closing *closing) {
    const Tokens *tokens = &open.source->tokens;
    size_t end = place_is_in_macro(open) ? place_macro(open).body.end : tokens->count;
    for (size_t at = open.index + 1; at < end && !token_is(tokens, at, ";"); at++) {
        size_t angles = 0;
        size_t after = at;
        for (; after < end && closing_angles(tokens, after); after++)
            angles += closing_angles(tokens, after);
        if (angles >= 3) {
            *closing = (Closing){third_angle_before(tokens, after), after};
            return true;
        }
        if (token_is(tokens, at, "(") || token_is(tokens, at, "[") || token_is(tokens, at, "{"))
            at = token_partner(tokens, at);
        if (at == TOKEN_NOT_FOUND)
            break;
    }
    return false;
}

// The parenthesis that ends the arguments, unless a directive might choose another.
static size_t arguments_end(Place context, size_t open) {
    const Tokens *tokens = &context.source->tokens;
    size_t close = token_is(tokens, open, "(") ? token_partner(tokens, open) : TOKEN_NOT_FOUND;
    for (size_t i = context.index; close != TOKEN_NOT_FOUND && i <= close; i++)
        if (token_get(tokens, i)->starts_directive ||
            token_get(tokens, i)->directive != token_get(tokens, context.index)->directive)
            return TOKEN_NOT_FOUND;
    return close;
}

static void refuse(Sources *sources, Place place, const char *problem) {
    if (place_is_skipped(sources, place))
        return;
    Diagnostic *error = diag_error(sources->diags, RULE_UNSUPPORTED_LAUNCH, place_location(place),
                                   "cannot rewrite this launch: %s", problem);
    diag_advise(sources->diags, error,
                "write the kernel's name and the whole <<<...>>> together, in one macro or #if branch");
}

// Removes the callee and closes the expression. Returns what follows the configuration, or NULL.
static const char *move_callee(Sources *sources, Place start, size_t arguments, size_t replaced_tokens,
                               const char *replacement) {
    Arena *arena = sources->arena;
    Span callee = {start.source, launches_callee_start(start), start.index};
    if (callee.first == TOKEN_NOT_FOUND) {
        refuse(sources, start, "the kernel's name does not come right before it");
        return NULL;
    }
    size_t close = arguments_end(start, arguments);
    bool enclosed = close != TOKEN_NOT_FOUND;
    const char *name = span_text(arena, callee);
    sources_replace(sources, (Span){start.source, callee.first, start.index + replaced_tokens},
                    arena_printf(arena, "%s%s", enclosed ? "(" : "", replacement));
    if (enclosed)
        sources_replace(sources, (Span){start.source, close, close + 1}, "))");
    return arena_printf(arena, "%s %s", enclosed ? "," : " ? void() :", name);
}

static bool starts_macro_body(Place place) {
    return place_is_in_macro(place) && place_macro(place).body.first == place.index;
}

static void rewrite_chevrons(Sources *sources, Place open) {
    const Tokens *tokens = &open.source->tokens;
    size_t width = opening_chevron(tokens, open.index);
    Closing closing;
    if (!find_closing(open, &closing)) {
        if (!place_is_in_macro(open) || starts_macro_body(open))
            refuse(sources, open, "its >>> is somewhere else");
        return;
    }
    const char *callee = "";
    if (!starts_macro_body(open))
        callee = move_callee(sources, open, closing.end, width, "cu2port::configure(");
    else if (closing.end == place_macro(open).body.end)
        sources_replace(sources, (Span){open.source, open.index, open.index + width}, "cu2port::configure(");
    else
        refuse(sources, open, "the macro holds the arguments but not the kernel's name");
    if (callee)
        sources_replace_bytes(sources, open, closing.offset, token_end(tokens, closing.end - 1),
                              arena_printf(sources->arena, ")%s", callee));
}

enum { MAX_MACRO_NESTING = 8 };

// The definition that makes the token the name of a configuration macro, or NULL.
static const Macro *configuration_macro(const Sources *sources, Place place, unsigned depth) {
    const Tokens *tokens = &place.source->tokens;
    if (token_get(tokens, place.index)->kind != TOKEN_IDENTIFIER || depth == MAX_MACRO_NESTING)
        return NULL;
    const Token *token = token_get(tokens, place.index);
    const Macros *macros = map_get_bytes(&sources->macros, tokens->text + token->offset, token->length);
    for (size_t i = 0; macros && i < macros->count; i++) {
        Span body = macros->items[i].body;
        if (body.first < body.end &&
            (opening_chevron(&body.source->tokens, body.first) ||
             configuration_macro(sources, place_at(body.source, body.first), depth + 1)))
            return &macros->items[i];
    }
    return NULL;
}

static void rewrite_macro_use(Sources *sources, Place use, const Macro *macro) {
    const Tokens *tokens = &use.source->tokens;
    if (place_is_in_macro(use) && use.index <= place_macro(use).body.first)
        return;
    size_t last = macro->takes_arguments ? token_partner(tokens, use.index + 1) : use.index;
    if (last == TOKEN_NOT_FOUND)
        return;
    const char *callee = move_callee(sources, use, last + 1, 0, "");
    if (callee)
        sources_insert_after(sources, place_at(use.source, last), callee);
}

void launches_rewrite(Sources *sources) {
    FOR_EACH (source, sources->list) {
        const Tokens *tokens = &(*source)->tokens;
        for (size_t i = 0; i < tokens->count; i++) {
            Place place = place_at(*source, i);
            if ((*source)->erased[i] || (token_get(tokens, i)->directive && !place_is_in_macro(place)))
                continue;
            const Macro *macro = configuration_macro(sources, place, 0);
            if (macro)
                rewrite_macro_use(sources, place, macro);
            else if (opening_chevron(tokens, i))
                rewrite_chevrons(sources, place);
        }
    }
}
