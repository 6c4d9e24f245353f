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

static bool is_all_ones(const char *mask) {
    return text_matches("*([( ])@(0[xX][fF][fF][fF][fF][fF][fF][fF][fF]|[~-]?( )[01])*([uUlL) ])", mask) &&
           !text_matches("*@(~?( )1|-?( )0)*", mask);
}

static bool stands_for_all_ones(const Word *word) {
    return word && word->macro && !word->macro->earlier && is_all_ones(word->macro->body);
}

// Whether the last thing that was done to the variable gave it all ones.
static bool holds_all_ones(const Source *source, size_t name) {
    const Tokens *tokens = &source->tokens;
    const char *spelling = source_spelling(source, name);
    for (size_t at = name - 1; at < name && name - at < LONGEST_HEAD; at--)
        if (token_is(tokens, at, spelling) &&
            (outline_declares(&source->outline, at) || token_is_one_of(tokens, at + 1, "= &= ^= <<= >>=")))
            return outline_declares(&source->outline, at) && token_is(tokens, at + 1, "=") &&
                   token_is(tokens, range_find(tokens, (TokenRange){at, name}, ", ; )"), ";") &&
                   is_all_ones(source_text(
                       source, (TokenRange){at + 2, range_find(tokens, (TokenRange){at, name}, ";")}));
    return false;
}

// As far as the mask's spelling tells.
static bool names_all_lanes(const Source *source, size_t call) {
    const Tokens *tokens = &source->tokens;
    size_t close;
    TokenRanges arguments = source_arguments(source, call, &close);
    if (!arguments.count)
        return close != TOKEN_NOT_FOUND;
    const char *mask = source_text(source, arguments.items[0]);
    if (!token_is_identifier(tokens, call + 2) || arguments.items[0].end != call + 3)
        return is_all_ones(mask);
    return text_matches("*@(FULL|[Ff]ull|ALL|FINAL)*", mask) ||
           stands_for_all_ones(source->words[call + 2]) || holds_all_ones(source, call + 2);
}

static bool waits(const TypeFact *fact) {
    return fact->kind == FACT_WAITS || fact->kind == FACT_WAITS_FOR_ALL;
}

static bool waits_for_warp(const TypeFact *fact) {
    return fact->kind == FACT_WAITS_FOR_ALL || (fact->kind == FACT_WAITS && stands_for_all_ones(fact->type));
}

size_t meetings_find_wait(Source *source, TokenRange range, bool of_all_lanes) {
    CallerSearch search = {.wants = of_all_lanes ? waits_for_warp : waits};
    for (size_t at = range.first; at < range.end; at++) {
        const Word *word = source->words[at];
        if (word && (is_warp_wait(word) ? !of_all_lanes || names_all_lanes(source, at)
                                        : (word->macro || token_is_one_of(&source->tokens, at + 1, "( <")) &&
                                              callers_reach(source, word, &search)))
            return at;
    }
    return TOKEN_NOT_FOUND;
}

void meetings_survey(HipProject *project, const Source *source, size_t index, const SurveyedFile *file) {
    const Word *word = source->words[index];
    if (!is_warp_wait(word) && !text_equal(word->spelling, "__syncthreads"))
        return;
    project->has_warp_waits |= is_warp_wait(word);
    // The mask may turn out to be a macro.
    size_t mask = token_is(&source->tokens, index + 3, ",") ? index + 2 : TOKEN_NOT_FOUND;
    callers_note(project, source, index,
                 is_warp_wait(word) && names_all_lanes(source, index) ? FACT_WAITS_FOR_ALL : FACT_WAITS, mask,
                 file);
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
    if (!body || tokens->items[condition.first].directive)
        return true;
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

// As `a < b` and `a >= b`, `a == 0` and `a == 1`, or `a` and `!a`.
static bool are_opposed(const Source *source, TokenRange one, TokenRange other) {
    const Tokens *tokens = &source->tokens;
    bool is_negated = token_is(tokens, one.first, "!") != token_is(tokens, other.first, "!");
    size_t a = one.first + token_is(tokens, one.first, "!"),
           b = other.first + token_is(tokens, other.first, "!");
    b += is_negated && token_is(tokens, b, "(") && !token_is(tokens, a, "(");
    a += is_negated && token_is(tokens, a, "(") && !token_is(tokens, b, "(");
    for (; a < one.end && b < other.end && token_is(tokens, a, source_spelling(source, b)); a++, b++)
        ;
    if (is_negated)
        return token_is(tokens, a, ")") && token_is(tokens, b, ")");
    bool are_values = token_is(tokens, a - 1, "==") && a < one.end && b < other.end;
    return are_values || (token_is_one_of(tokens, a, "< <= ==") && token_is_one_of(tokens, b, "> >= !=")) ||
           (token_is_one_of(tokens, b, "< <= ==") && token_is_one_of(tokens, a, "> >= !="));
}

// Where those go that do not take the first arm: its `else`, an `if` that asks the opposite, or the rest of
// the block if that arm leaves.
static TokenRange other_arm(const Source *source, TokenRange condition, TokenRange arm) {
    const Tokens *tokens = &source->tokens;
    if (token_is(tokens, arm.end, "else"))
        return (TokenRange){arm.end + 1, statement_end(tokens, arm.end + 1)};
    size_t last = source->outline.places[arm.end - 1 - token_is(tokens, arm.end - 1, "}")].statement;
    if (token_is(tokens, arm.first, "return") || token_is_one_of(tokens, last, "return continue"))
        return (TokenRange){arm.end, source->outline.places[condition.first].scope->close};
    bool is_opposed =
        token_is(tokens, arm.end, "if") && token_is(tokens, arm.end + 1, "(") &&
        are_opposed(source, condition, (TokenRange){arm.end + 2, token_partner(tokens, arm.end + 1)});
    return (TokenRange){arm.end, is_opposed ? statement_end(tokens, arm.end) : arm.end};
}

static bool waits_for_all(Source *source, TokenRange arm) {
    return arm.end != TOKEN_NOT_FOUND && meetings_find_wait(source, arm, true) != TOKEN_NOT_FOUND;
}

// `check` is the macro that takes the condition.
static void keep_together(Source *source, size_t index, TokenRange condition, bool parts, const char *check) {
    if (parts) {
        source_report(
            source, SEVERITY_ERROR, RULE_UNSUPPORTED_CONSTRUCT, index,
            "the lanes of a warp part here and both arms wait for all of them, but on AMD's devices "
            "two branches cannot meet",
            "choose the operands in the branch, and make one call after it");
    }
    // In a macro that is only a warning.
    if ((!parts || source->tokens.items[index].directive) && may_part(source, condition) &&
        range_find(&source->tokens, condition, ";") == TOKEN_NOT_FOUND &&
        !source_declares_in(source, condition)) {
        source_need(source, HELPER_WAITS);
        source_insert_before(source, condition.first, arena_printf(source->arena, "%s(", check));
        source_insert_after(source, condition.end - 1, ")");
    }
}

static bool may_meet(Source *source, size_t index) {
    return !source->is_hip && source->project->has_warp_waits && source_may_be_device(source, index);
}

// Of an `if` or a `switch`. False if there is none to look at.
static bool read_branch(Source *source, size_t index, TokenRange *condition, TokenRange *arm) {
    const Tokens *tokens = &source->tokens;
    if (!token_is(tokens, index + 1, "(") || !may_meet(source, index))
        return false;
    *condition = (TokenRange){index + 2, token_partner(tokens, index + 1)};
    *arm = (TokenRange){condition->end + 1, statement_end(tokens, condition->end + 1)};
    return condition->end != TOKEN_NOT_FOUND && condition->first < condition->end &&
           waits_for_all(source, *arm);
}

static void translate_branch(Source *source, size_t index) {
    TokenRange condition, arm;
    if (read_branch(source, index, &condition, &arm) &&
        waits_for_all(source, other_arm(source, condition, arm)))
        keep_together(source, index, condition, surely_parts(source, condition), "CU2PORT_AGREED");
}

static void translate_switch(Source *source, size_t index) {
    TokenRange value, body;
    if (!read_branch(source, index, &value, &body))
        return;
    const Scope *cases = source->outline.places[body.first + 1].scope;
    for (size_t at = meetings_find_wait(source, body, true); at < body.end; at++) {
        if (!token_is_one_of(&source->tokens, at, "case default") ||
            source->outline.places[at].scope != cases)
            continue;
        if (waits_for_all(source, (TokenRange){at, body.end}))
            keep_together(source, index, value, false, "CU2PORT_AGREED_ON");
        return;
    }
}

// The first token from here on, at this level of brackets, that ends an arm of `?:`.
static size_t operand_end(const Tokens *tokens, size_t at) {
    Directive directive = token_get(tokens, at)->directive;
    for (size_t open = 0; at < tokens->count && tokens->items[at].directive == directive &&
                          !tokens->items[at].starts_directive;
         at++) {
        bool is_template = token_is(tokens, at, "<") && token_is(tokens, token_skip_angles(tokens, at), "(");
        if (token_is_one_of(tokens, at, ") ] } ; ,") || (token_is(tokens, at, ":") && !open--))
            break;
        open += token_is(tokens, at, "?");
        if (is_template)
            at = token_skip_angles(tokens, at) - 1;
        else if (token_is_one_of(tokens, at, "( [ {") && (at = token_partner(tokens, at)) == TOKEN_NOT_FOUND)
            break;
    }
    return at;
}

void meetings_translate_choice(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (!may_meet(source, index))
        return;
    size_t colon = operand_end(tokens, index + 1);
    if (!token_is(tokens, colon, ":") || !waits_for_all(source, (TokenRange){index + 1, colon}) ||
        !waits_for_all(source, (TokenRange){colon + 1, operand_end(tokens, colon + 1)}))
        return;
    TokenRange condition = {index, index};
    size_t start = source->outline.places[index].statement;
    while (
        condition.first > start && condition.first <= index &&
        !token_is_one_of(tokens, condition.first - 1, "( [ { , ; ? : = += -= *= /= |= &= ^= return else")) {
        size_t before = condition.first - 1;
        size_t open = token_is_one_of(tokens, before, ") ]") ? token_partner(tokens, before) : before;
        if (token_is_one_of(tokens, open - 1, "if for while"))
            break;
        condition.first = open;
    }
    if (condition.first >= index)
        return;
    bool is_bracketed = token_partner(tokens, condition.first) == index - 1;
    TokenRange inside = {condition.first + is_bracketed, index - is_bracketed};
    keep_together(source, index, inside, surely_parts(source, inside), "CU2PORT_AGREED");
}

void meetings_register(HipProject *project) {
    project_handle_words(project, "if", translate_branch);
    project_handle_words(project, "switch", translate_switch);
}
