// Loops in which a thread waits for another. A lane that has left a loop stands still until its whole
// wavefront has, so a lock's holder never gets to release it. Lanes take such a lock in turn; a wait for
// shared memory is refused; and any other wait is watched, since only a run shows whom it waits for.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/text.h"

#define EXCHANGES "atomicCAS atomicExch atomicCAS_block atomicExch_block atomicCAS_system atomicExch_system"

typedef struct {
    size_t first; // `while`, `do` or `for`
    TokenRange condition, step, body;
    size_t end;
} Loop;

// Whether the last declaration of this name before the token has that qualifier.
static bool is_declared_with(const Source *source, size_t index, const char *qualifier) {
    const Tokens *tokens = &source->tokens;
    const char *name = source_spelling(source, index);
    for (size_t at = index; at-- > 0;) {
        if (!token_is(tokens, at, name) || !outline_declares(&source->outline, at))
            continue;
        const Place *place = &source->outline.places[at];
        size_t first = place->paren == TOKEN_NOT_FOUND ? place->statement : at;
        while (place->paren != TOKEN_NOT_FOUND && first > place->paren && !token_is(tokens, first, ","))
            first--;
        return range_find(tokens, (TokenRange){first, at}, qualifier) != TOKEN_NOT_FOUND;
    }
    return false;
}

static size_t first_name(const Tokens *tokens, TokenRange range) {
    for (size_t at = range.first; at < range.end; at++) {
        size_t close = token_is(tokens, at, "(") ? token_partner(tokens, at) : TOKEN_NOT_FOUND;
        if (close < range.end && token_is(tokens, close - 1, "*")) // a cast
            at = close;
        else if (token_is_identifier(tokens, at))
            return at;
    }
    return TOKEN_NOT_FOUND;
}

// The name of the memory that the range reads again and again, or TOKEN_NOT_FOUND.
static size_t find_polled(const Source *source, TokenRange range) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = range.first; at < range.end; at++) {
        if (!token_is_identifier(tokens, at))
            continue;
        if (token_is(tokens, at, "volatile"))
            return first_name(tokens, (TokenRange){at - 1 - token_is_identifier(tokens, at - 1), range.end});
        if (token_is(tokens, at + 1, "(") &&
            text_matches("@(atomic[A-Z]*|__ldcv)", source_spelling(source, at)))
            return first_name(tokens, (TokenRange){at + 2, range.end});
        if (token_is_member(tokens, at) && token_is_one_of(tokens, at, "load exchange test_and_set"))
            return at - 2;
        if (is_declared_with(source, at, "volatile"))
            return at;
    }
    return TOKEN_NOT_FOUND;
}

// The tokens of the body that do more than fence and sleep; one statement at most, or else `first` is past
// `end`.
static TokenRange busy_part(const Tokens *tokens, TokenRange body) {
    bool is_braced = token_is(tokens, body.first, "{");
    TokenRange busy = {0, 0};
    for (size_t at = body.first + is_braced, end; at < body.end - is_braced; at = end) {
        end = statement_end(tokens, at);
        bool is_idle = token_is_one_of(
            tokens, at, "; continue __nanosleep __threadfence __threadfence_block __threadfence_system");
        if (end == TOKEN_NOT_FOUND || end <= at || (!is_idle && busy.end))
            return (TokenRange){1, 0};
        busy = is_idle ? busy : (TokenRange){at, end};
    }
    return busy;
}

// A compare-and-swap that is tried again with what it saw, and a search, both end by themselves.
static bool makes_progress(const Tokens *tokens, TokenRange range) {
    size_t exchange = range_find(tokens, range, EXCHANGES);
    return range_find(tokens, range, "++ -- += -=") != TOKEN_NOT_FOUND ||
           (exchange != TOKEN_NOT_FOUND && range_find(tokens, range, "=") != TOKEN_NOT_FOUND);
}

static size_t find_awaited(const Source *source, const Loop *loop) {
    const Tokens *tokens = &source->tokens;
    TokenRange busy = busy_part(tokens, loop->body);
    if (busy.first > busy.end || makes_progress(tokens, busy) || makes_progress(tokens, loop->condition))
        return TOKEN_NOT_FOUND;
    if (!busy.end)
        return find_polled(source, loop->condition);
    bool is_tested =
        token_is_identifier(tokens, busy.first) && token_is(tokens, busy.first + 1, "=") &&
        range_find(tokens, loop->condition, source_spelling(source, busy.first)) != TOKEN_NOT_FOUND;
    busy.first += 2;
    bool is_chase =
        is_tested && range_find(tokens, busy, source_spelling(source, busy.first - 2)) != TOKEN_NOT_FOUND;
    return is_tested && !is_chase ? find_polled(source, busy) : TOKEN_NOT_FOUND;
}

// As in `while (!done) if (atomicCAS(...) == 0) { ...; atomicExch(...); done = true; }`.
static bool tries_lock_in_body(const Tokens *tokens, const Loop *loop) {
    size_t taken = range_find(tokens, loop->body, EXCHANGES);
    return taken != TOKEN_NOT_FOUND && range_find(tokens, (TokenRange){taken + 1, loop->body.end},
                                                  "atomicExch atomicExch_block") != TOKEN_NOT_FOUND;
}

// Whether the range assigns to a name of `names`, from what `polls` other threads or from anything.
static bool assigns(const Source *source, TokenRange range, TokenRange names, bool polls) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = range.first; at < range.end; at++) {
        if (!token_is_identifier(tokens, at) || !token_is(tokens, at + 1, "=") ||
            range_find(tokens, names, source_spelling(source, at)) == TOKEN_NOT_FOUND)
            continue;
        size_t end = range_find(tokens, (TokenRange){at, range.end}, ";");
        if (!polls ||
            find_polled(source, (TokenRange){at + 2, end < range.end ? end : range.end}) != TOKEN_NOT_FOUND)
            return true;
    }
    return false;
}

static bool retries_swap(const Source *source, const Loop *loop) {
    TokenRange all = {loop->first, loop->end};
    size_t close, swap = range_find(&source->tokens, all, "atomicCAS atomicCAS_block atomicCAS_system");
    TokenRanges arguments = swap < all.end ? source_arguments(source, swap, &close) : (TokenRanges){0};
    return arguments.count > 1 && assigns(source, all, arguments.items[1], false);
}

// As in `while (parent[i] != i) i = parent[i];`, where it never polls one place twice.
static bool searches(const Source *source, const Loop *loop) {
    const Tokens *tokens = &source->tokens;
    size_t open = range_find(tokens, loop->condition, "[");
    TokenRange place = {open, token_partner(tokens, open)};
    return place.end != TOKEN_NOT_FOUND &&
           (makes_progress(tokens, place) || assigns(source, loop->body, place, false));
}

// Whether another thread may decide when it ends. Saying yes too often only costs a count.
static bool may_wait(const Source *source, const Loop *loop) {
    const Tokens *tokens = &source->tokens;
    if (retries_swap(source, loop) || searches(source, loop))
        return false;
    if (text_matches("?(1|true)", source_text(source, loop->condition)))
        return find_polled(source, loop->body) != TOKEN_NOT_FOUND;
    TokenRange busy = busy_part(tokens, loop->body);
    // With nothing else to do, it waits through a function or through a macro's argument.
    bool is_idle =
        !busy.first && loop->step.first == loop->step.end && !makes_progress(tokens, loop->condition);
    return (is_idle && (tokens->items[loop->first].directive ||
                        range_find(tokens, loop->condition, "(") != TOKEN_NOT_FOUND)) ||
           find_polled(source, loop->condition) != TOKEN_NOT_FOUND ||
           assigns(source, loop->body, loop->condition, true) ||
           assigns(source, loop->step, loop->condition, true);
}

// As in `for (int i = 0; i < n; i++)` and `do { ... } while (0)`.
static bool is_bounded(const Source *source, const Loop *loop) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = loop->step.first; at < loop->step.end; at++)
        if (token_is_identifier(tokens, at) &&
            range_find(tokens, loop->condition, source_spelling(source, at)) != TOKEN_NOT_FOUND)
            return !assigns(source, loop->step, loop->condition, true);
    return loop->condition.end == loop->condition.first + 1 &&
           token_is_one_of(tokens, loop->condition.first, "0 false");
}

static bool is_released_in_block(const Source *source, const Loop *loop, size_t lock) {
    const Tokens *tokens = &source->tokens;
    const Scope *block = source->outline.places[loop->first].scope;
    TokenRange rest = {loop->end, block->close};
    return lock != TOKEN_NOT_FOUND && range_find(tokens, loop->condition, EXCHANGES) != TOKEN_NOT_FOUND &&
           token_is_one_of(tokens, loop->first - 1, "{ } ;") && block->kind == SCOPE_CODE &&
           block->close < tokens->count &&
           range_find(tokens, rest, source_spelling(source, lock)) != TOKEN_NOT_FOUND &&
           range_find(tokens, rest, "break continue return goto case default # __syncthreads") ==
               TOKEN_NOT_FOUND;
}

// The rest of the block is the lane's turn, if the lock is released there and no other lane is needed.
static bool take_in_turn(Source *source, const Loop *loop, size_t lock) {
    const Scope *block = source->outline.places[loop->first].scope;
    if (!is_released_in_block(source, loop, lock) ||
        meetings_find_wait(source, (TokenRange){loop->end, block->close}, false) != TOKEN_NOT_FOUND)
        return false;
    source_insert_before(source, loop->first, "CU2PORT_IN_TURN { ");
    source_insert_after(source, block->close - 1, " }");
    return true;
}

static void watch(Source *source, const Loop *loop) {
    source_insert_before(source, loop->first, "CU2PORT_WATCHED ");
    source_insert_before(source, loop->condition.first,
                         loop->condition.first < loop->condition.end ? "CU2PORT_SPINS("
                                                                     : " CU2PORT_SPINS(true");
    source_insert_before(source, loop->condition.end, ")");
}

static bool read_loop(const Tokens *tokens, size_t index, Loop *loop) {
    bool is_do = token_is(tokens, index, "do");
    size_t keyword = is_do ? statement_end(tokens, index + 1) : index;
    if (!token_is_one_of(tokens, keyword, is_do ? "while" : "while for") ||
        !token_is(tokens, keyword + 1, "("))
        return false;
    size_t close = token_partner(tokens, keyword + 1), end = statement_end(tokens, index);
    if (close == TOKEN_NOT_FOUND || end == TOKEN_NOT_FOUND)
        return false;
    *loop = (Loop){.first = index,
                   .condition = {keyword + 2, close},
                   .body = is_do ? (TokenRange){index + 1, keyword} : (TokenRange){close + 1, end},
                   .end = end};
    if (!token_is(tokens, index, "for"))
        return true;
    size_t first = range_find(tokens, loop->condition, ";");
    size_t second = first < close ? range_find(tokens, (TokenRange){first + 1, close}, ";") : first;
    loop->condition = (TokenRange){first + 1, second};
    loop->step = (TokenRange){second + 1, close};
    return second != TOKEN_NOT_FOUND && range_find(tokens, loop->step, ";") == TOKEN_NOT_FOUND;
}

bool spins_awaits_lock(const Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    Loop loop;
    if (!source->words[index]->handler || !token_is_one_of(tokens, index, "while do for") ||
        !read_loop(tokens, index, &loop) || is_bounded(source, &loop))
        return false;
    size_t close, taking = range_find(tokens, (TokenRange){index, loop.end}, EXCHANGES " atomicOr");
    TokenRanges arguments = taking < loop.end ? source_arguments(source, taking, &close) : (TokenRanges){0};
    // One that sets no bit only reads, and one whose place moves on is a search.
    return arguments.count > 1 && !token_is(tokens, arguments.items[arguments.count - 1].first, "0") &&
           !assigns(source, loop.body, arguments.items[0], false) &&
           (may_wait(source, &loop) || tries_lock_in_body(tokens, &loop)) &&
           !is_released_in_block(source, &loop, find_awaited(source, &loop));
}

static void translate_loop(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    Loop loop;
    if (source->is_hip || !read_loop(tokens, index, &loop))
        return;
    if (token_is(tokens, index, "do"))
        source->is_settled[loop.body.end] = true; // its `while`
    if (is_bounded(source, &loop) || !source_may_be_device(source, index) ||
        source_declares_in(source, loop.condition))
        return;
    size_t awaited = find_awaited(source, &loop);
    if (awaited == TOKEN_NOT_FOUND && !tries_lock_in_body(tokens, &loop) && !may_wait(source, &loop))
        return;
    bool is_in_turn = awaited != TOKEN_NOT_FOUND && take_in_turn(source, &loop, awaited);
    if (!is_in_turn && awaited != TOKEN_NOT_FOUND && is_declared_with(source, awaited, "__shared__")) {
        source_report(
            source, SEVERITY_ERROR, RULE_UNSUPPORTED_CONSTRUCT, index,
            "this loop waits for another thread of its block, which on AMD's devices may be a lane of "
            "the same wavefront and then never runs",
            "wait with __syncthreads()");
        return;
    }
    source_need(source, HELPER_WAITS);
    if (!is_in_turn)
        watch(source, &loop);
}

void spins_register(HipProject *project) {
    project_handle_words(project, "while do for", translate_loop);
}
