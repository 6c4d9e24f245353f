// Branches whose arms both wait for the whole warp. Lanes that part there would meet in CUDA, and cannot on
// AMD's devices. It is refused where they surely part, and otherwise checked when it runs.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_warp_wait(const Word *word) {
    return word->row && word->row->hip_status == HIP_WARP &&
           (text_ends_with(word->spelling, "_sync") || text_equal(word->spelling, "__syncwarp"));
}

// As far as the mask's spelling tells.
static bool names_all_lanes(const Source *source, size_t call) {
    const Tokens *tokens = &source->tokens;
    size_t close;
    TokenRanges arguments = source_arguments(source, call, &close);
    if (!arguments.count)
        return close != TOKEN_NOT_FOUND;
    const char *mask = source_text(source, arguments.items[0]);
    if (token_is_identifier(tokens, call + 2) && arguments.items[0].end == call + 3)
        return text_matches("*@(FULL|[Ff]ull|ALL|FINAL)*", mask);
    return text_matches("@(0[xX][fF][fF][fF][fF][fF][fF][fF][fF]|~0|-1)*([uUlL])", mask);
}

static bool calls_wait(Source *source, const Word *word, bool of_all_lanes) {
    for (const TypeFact *fact = word->facts; fact; fact = fact->earlier)
        if ((fact->kind == FACT_WAITS_FOR_ALL || (fact->kind == FACT_WAITS && !of_all_lanes)) &&
            source_is_compiled_with(source, fact->file))
            return true;
    return false;
}

size_t meetings_find_wait(Source *source, TokenRange range, bool of_all_lanes) {
    for (size_t at = range.first; at < range.end; at++) {
        const Word *word = source->words[at];
        if (word && (is_warp_wait(word) ? !of_all_lanes || names_all_lanes(source, at)
                                        : token_is_one_of(&source->tokens, at + 1, "( <") &&
                                              calls_wait(source, word, of_all_lanes)))
            return at;
    }
    return TOKEN_NOT_FOUND;
}

static size_t function_name(const Source *source, const Scope *body) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = body->head; at < body->open; at++)
        if (token_is_identifier(tokens, at) && token_is(tokens, at + 1, "(") &&
            !tokens->items[at].directive &&
            !token_is_one_of(tokens, at, "__launch_bounds__ __attribute__ decltype"))
            return at;
    return TOKEN_NOT_FOUND;
}

void meetings_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    const Word *word = source->words[index];
    if (!is_warp_wait(word) && !text_equal(word->spelling, "__syncthreads"))
        return;
    project->has_warp_waits |= is_warp_wait(word);
    const Scope *body = statement_function(&source->outline, index);
    size_t name = body ? function_name(source, body) : TOKEN_NOT_FOUND;
    if (name != TOKEN_NOT_FOUND)
        types_add_fact(project, project_word(project, source_spelling(source, name)),
                       is_warp_wait(word) && names_all_lanes(source, index) ? FACT_WAITS_FOR_ALL : FACT_WAITS,
                       file, NULL);
}

// Whether the tokens from here to `end` are threadIdx.x, perhaps modulo 32, or a variable that starts as
// that.
static bool is_lane(const Source *source, TokenRange range, bool follows_names) {
    const Tokens *tokens = &source->tokens;
    if (text_matches("threadIdx.x?(*( )@(%*( )@(32|warpSize)|&*( )@(31|0x1[fF])))",
                     source_text(source, range)))
        return true;
    const Scope *body = statement_function(&source->outline, range.first);
    if (!follows_names || !body || range.end != range.first + 1)
        return false;
    size_t name =
        range_find(tokens, (TokenRange){body->open, range.first}, source_spelling(source, range.first));
    return name != TOKEN_NOT_FOUND && token_is(tokens, name + 1, "=") &&
           is_lane(source, (TokenRange){name + 2, range_find(tokens, (TokenRange){name, range.first}, ", ;")},
                   false);
}

// As in `lane == 0`, `lane < 16` and `lane & 1`.
static bool surely_parts(const Source *source, TokenRange condition) {
    const Tokens *tokens = &source->tokens;
    size_t symbol = condition.end - 2;
    if (condition.end < condition.first + 3 || token_get(tokens, symbol + 1)->kind != TOKEN_NUMBER ||
        !is_lane(source, (TokenRange){condition.first, symbol}, true))
        return false;
    unsigned long number = strtoul(source_spelling(source, symbol + 1), NULL, 0);
    return number < 32 && (token_is_one_of(tokens, symbol, "== !=") ||
                           (token_is_one_of(tokens, symbol, "< >= &") && number) ||
                           (token_is(tokens, symbol, "%") && number > 1));
}

static bool may_part(const Source *source, TokenRange condition) {
    const Tokens *tokens = &source->tokens;
    const Scope *body = statement_function(&source->outline, condition.first);
    TokenRange head = {body->head, body->open};
    bool is_kernel = range_find(tokens, head, "__global__") != TOKEN_NOT_FOUND;
    for (size_t at = condition.first; at < condition.end; at++) {
        if (!token_is_identifier(tokens, at) ||
            isupper((unsigned char)tokens->text[tokens->items[at].offset]) || token_is_member(tokens, at) ||
            token_is(tokens, at + 1, "::") || token_is(tokens, at - 1, "::") ||
            token_is_one_of(tokens, at, "blockIdx blockDim gridDim warpSize sizeof true false"))
            continue;
        size_t declared = range_find(tokens, head, source_spelling(source, at));
        if (declared == TOKEN_NOT_FOUND || token_is(tokens, at + 1, "[") ||
            (!is_kernel && source->outline.places[declared].paren != TOKEN_NOT_FOUND))
            return true;
    }
    return false;
}

// Where those go that do not take the first arm: its `else`, or the rest of the block if that arm leaves.
static TokenRange other_arm(const Source *source, size_t index, TokenRange arm) {
    const Tokens *tokens = &source->tokens;
    if (token_is(tokens, arm.end, "else"))
        return (TokenRange){arm.end + 1, statement_end(tokens, arm.end + 1)};
    size_t last = source->outline.places[arm.end - 1 - token_is(tokens, arm.end - 1, "}")].statement;
    bool leaves = token_is(tokens, arm.first, "return") || token_is_one_of(tokens, last, "return continue");
    return (TokenRange){arm.end, leaves ? source->outline.places[index].scope->close : arm.end};
}

static void translate_branch(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (source->is_hip || tokens->items[index].directive || !token_is(tokens, index + 1, "(") ||
        !source->project->has_warp_waits || !source_is_device(source, index))
        return;
    TokenRange condition = {index + 2, token_partner(tokens, index + 1)};
    if (condition.end == TOKEN_NOT_FOUND || !statement_function(&source->outline, index))
        return;
    TokenRange arm = {condition.end + 1, statement_end(tokens, condition.end + 1)};
    if (arm.end == TOKEN_NOT_FOUND || meetings_find_wait(source, arm, true) == TOKEN_NOT_FOUND)
        return;
    TokenRange other = other_arm(source, index, arm);
    if (other.end == TOKEN_NOT_FOUND || meetings_find_wait(source, other, true) == TOKEN_NOT_FOUND)
        return;
    if (surely_parts(source, condition)) {
        source_report(
            source, SEVERITY_ERROR, RULE_UNSUPPORTED_CONSTRUCT, index,
            "the lanes of a warp part here and both arms wait for all of them, but on AMD's devices "
            "two branches cannot meet",
            "choose the operands in the branch, and make one call after it");
    } else if (may_part(source, condition) && range_find(tokens, condition, "= ;") == TOKEN_NOT_FOUND) {
        source_need(source, HELPER_WAITS);
        source_insert_after(source, index + 1, "CU2PORT_AGREED(");
        source_insert_before(source, condition.end, ")");
    }
}

void meetings_register(HipProject *project) {
    project_handle_words(project, "if", translate_branch);
}
