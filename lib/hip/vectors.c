// CUDA's vectors are aggregates: missing elements are zero, and an array's inner braces may be left out.
// HIP's are classes, whose constructor repeats a lone value.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/strings.h"
#include "support/text.h"

static bool holds_name(const Source *source, TokenRange range, bool only_macros) {
    for (size_t at = range.first; at < range.end; at++)
        if (token_is_identifier(&source->tokens, at) &&
            (!only_macros || (source->words[at] && source->words[at]->macro)))
            return true;
    return false;
}

static void add_zeros(Source *source, TokenRange last, size_t count) {
    while (count--)
        source_insert_after(source, last.end - 1, ", 0");
}

typedef struct {
    const char *text;
    unsigned rank;
    bool is_sure; // otherwise it may have fewer elements, or be no vector
} VectorType;

static void complete(Source *source, size_t open, VectorType type) {
    const Tokens *tokens = &source->tokens;
    size_t close = token_partner(tokens, open);
    TokenRanges values = token_split(source->arena, tokens, open, close);
    if (!values.count || values.count >= type.rank)
        return;
    TokenRange all = {open + 1, values.items[values.count - 1].end};
    if (range_find(tokens, all, "; ... # cu2port_braced") != TOKEN_NOT_FOUND ||
        token_is_one_of(tokens, open + 1, "{ ."))
        return;
    bool repeats_zero = text_matches("0?(.*(0)?(f))", source_text(source, all)) &&
                        !token_is_one_of(tokens, open - 1, "= { ,");
    // A lone name may be a whole vector, and a macro may hold commas.
    if (type.is_sure && !holds_name(source, all, values.count > 1)) {
        add_zeros(source, all, type.rank - values.count);
    } else if (!repeats_zero) {
        source_need(source, HELPER_VECTORS);
        source_insert_after(source, open, arena_printf(source->arena, "cu2port_braced<%s>(", type.text));
        source_insert_before(source, all.end, ")");
    }
}

static void complete_elements(Source *source, size_t open, VectorType type, size_t dimensions) {
    const Tokens *tokens = &source->tokens;
    TokenRanges values = token_split(source->arena, tokens, open, token_partner(tokens, open));
    FOR_EACH (value, values)
        if (token_is(tokens, value->first, "{") && dimensions > 1)
            complete_elements(source, value->first, type, dimensions - 1);
        else if (token_is(tokens, value->first, "{"))
            complete(source, value->first, type);
    if (!type.is_sure || !values.count)
        return;
    size_t rank = type.rank;
    // Anything else may be a whole vector, and then hipcc stops at the numbers.
    TokenRange all = {open + 1, values.items[values.count - 1].end};
    if (holds_name(source, all, false) || range_find(tokens, all, "{ #") != TOKEN_NOT_FOUND)
        return;
    for (size_t first = 0; first < values.count; first += rank) {
        size_t count = values.count - first < rank ? values.count - first : rank;
        TokenRange last = values.items[first + count - 1];
        source_insert_before(source, values.items[first].first,
                             arena_printf(source->arena, "%s{", type.text));
        add_zeros(source, last, rank - count);
        source_insert_after(source, last.end - 1, "}");
    }
}

// With the names that qualify it.
static const char *type_text(const Source *source, size_t type) {
    const Tokens *tokens = &source->tokens;
    const Word *word = source->words[type];
    if (word && word->rank && word->row)
        return word->row->hip;
    size_t first = type;
    while (token_is_qualified(tokens, first)) {
        size_t end = first - 1;
        first -= 2;
        while (token_is(tokens, end - 1, ">") && first > 0 && end - first < LONGEST_HEAD &&
               !(token_is(tokens, first + 1, "<") && token_skip_angles(tokens, first + 1) == end))
            first--;
    }
    return source_text(source, (TokenRange){first - token_is(tokens, first - 1, "typename"), type + 1});
}

static VectorType type_at(Source *source, size_t index) {
    unsigned rank = types_rank(source, index);
    const Word *word = source->words[index];
    return (VectorType){rank ? type_text(source, index) : "", rank, word && word->rank};
}

// `T name{`, `T name = {` and their arrays, or a later declarator of the same statement.
static bool translate_declaration(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    size_t name = open - 1 - token_is(tokens, open - 1, "="), dimensions = 0, type;
    for (; token_is(tokens, name, "]"); dimensions++)
        name = token_partner(tokens, name) - 1;
    if (!token_is_identifier(tokens, name))
        return false;
    const Place *place = &source->outline.places[name];
    size_t statement = place->paren == TOKEN_NOT_FOUND ? place->statement : place->paren + 1;
    while (token_is(tokens, statement - 1, "}") && token_is(tokens, statement, ",") &&
           token_partner(tokens, statement - 1) != TOKEN_NOT_FOUND)
        statement = source->outline.places[token_partner(tokens, statement - 1)].statement;
    if (token_is_identifier(tokens, name - 1) && !token_is(tokens, name - 1, "const"))
        type = name - 1;
    else if (!token_is_one_of(tokens, name - 1, ", const") ||
             types_first_declarator(source, statement, &type) > name)
        return false;
    VectorType vector = type_at(source, type);
    if (!vector.rank)
        return false;
    if (dimensions)
        complete_elements(source, open, vector, dimensions);
    else
        complete(source, open, vector);
    return true;
}

void vectors_translate_braces(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    bool is_cast = token_is(tokens, open - 1, ")") && token_is(tokens, open - 3, "(") &&
                   (!token_is_identifier(tokens, open - 4) || token_is(tokens, open - 4, "return"));
    size_t name = open - 1 - is_cast;
    if (source->is_hip || source->is_c || !source_reaches_cuda(source) ||
        translate_declaration(source, open) || !token_is_identifier(tokens, name) ||
        token_is_one_of(tokens, name - 1, "-> struct class public"))
        return;
    VectorType vector = type_at(source, name);
    if (!vector.rank && token_is_one_of(tokens, name - 1, ": ,") &&
        source->outline.places[name].scope->kind < SCOPE_ENUM)
        vector = (VectorType){arena_printf(source->arena, "decltype(%s)", source_spelling(source, name)),
                              types_member_rank(source, name), false};
    if (vector.rank)
        complete(source, open, vector);
}

// HIP's are aliases, which no `struct` may precede.
static void translate_type(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    triples_note_type(source, index);
    if (token_is(tokens, index - 1, "struct") && !token_is_one_of(tokens, index + 1, "{ : ;") &&
        source_reaches_cuda(source))
        source_remove(source, index - 1);
}

static void note_copy_test(Source *source, size_t index) {
    (void)index;
    if (!source->is_hip && source_reaches_cuda(source))
        source_need(source, HELPER_VECTORS);
}

void vectors_register(HipProject *project) {
    Strings elements = strings_split(
        project->arena, "char uchar short ushort int uint long ulong longlong ulonglong float double", " ");
    FOR_EACH (element, elements)
        for (unsigned char rank = 2; rank <= 4; rank++) {
            Word *word = project_word(project, arena_printf(project->arena, "%s%d", *element, rank));
            word->handler = translate_type;
            word->rank = rank;
        }
    Strings pairs = strings_split(
        project->arena, "cuComplex cuFloatComplex cuDoubleComplex cufftComplex cufftDoubleComplex", " ");
    FOR_EACH (pair, pairs)
        project_word(project, *pair)->rank = 2;
    project_handle_words(project, "is_trivially_copyable is_trivially_copyable_v", note_copy_test);
}
