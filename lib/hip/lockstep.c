// After a function's last wait, its lanes can share __shared__ memory only by running in step. They do on
// AMD's devices, but the compiler does not know it. So where a statement there may use what another lane's
// earlier one did, a wait that costs no instruction goes between them.
#include "hip/source.h"

#include "rewrite/statements.h"
#include "support/text.h"

#define WAIT "CU2PORT_LOCKSTEP;"

enum { DEEPEST = 16, MOST_ACCESSES = 256 };

typedef struct {
    const char *root; // the variable that it is, or points into
    bool is_volatile;
} SharedName;

typedef struct {
    SharedName name;
    const char *text; // NULL unless each lane may have this place to itself
    bool reads, writes;
} Access;

typedef VECTOR(Access) Accesses;

typedef struct {
    Source *source;
    Map names;
} Function;

static const SharedName *name_at(const Function *function, size_t index) {
    const Tokens *tokens = &function->source->tokens;
    return token_is_identifier(tokens, index) && !token_is_member(tokens, index)
               ? map_get_bytes(&function->names, tokens->text + tokens->items[index].offset,
                               tokens->items[index].length)
               : NULL;
}

static void add_name(Function *function, size_t index, const char *root) {
    Source *source = function->source;
    TokenRange head = {source->outline.places[index].statement, index};
    SharedName name = {root, range_find(&source->tokens, head, "volatile") != TOKEN_NOT_FOUND};
    map_put(source->arena, &function->names, source_spelling(source, index),
            arena_copy(source->arena, &name, sizeof name));
}

static void find_names(Function *function, TokenRange body) {
    Source *source = function->source;
    const Tokens *tokens = &source->tokens;
    for (size_t at = body.first; at < body.end; at++) {
        if (!token_is_identifier(tokens, at) || !token_is_one_of(tokens, at + 1, "[ , ; =") ||
            !outline_declares(&source->outline, at))
            continue;
        TokenRange head = {source->outline.places[at].statement, at};
        if (range_find(tokens, head, "__shared__") != TOKEN_NOT_FOUND) {
            if (range_find(tokens, head, "TempStorage ::") == TOKEN_NOT_FOUND)
                add_name(function, at, source_spelling(source, at));
        } else if (token_is(tokens, at - 1 - token_is_one_of(tokens, at - 1, "const __restrict__"), "*")) {
            size_t use = at + 1;
            while (use < body.end && !token_is_one_of(tokens, use, "; ,") && !name_at(function, use))
                use++;
            if (name_at(function, use))
                add_name(function, at, name_at(function, use)->root);
        }
    }
}

static size_t place_end(const Tokens *tokens, size_t at) {
    for (at++; at < tokens->count && token_is_one_of(tokens, at, "[ . ->");)
        at = token_is(tokens, at, "[") && token_partner(tokens, at) != TOKEN_NOT_FOUND
                 ? token_partner(tokens, at) + 1
                 : at + 2;
    return at;
}

// Whether the statement only computes an address from the name here.
static bool gives_a_name(const Function *function, size_t use) {
    const Source *source = function->source;
    for (size_t at = source->outline.places[use].statement; at <= use; at++)
        if (name_at(function, at) && outline_declares(&source->outline, at))
            return true;
    return false;
}

static Access access_at(const Function *function, size_t index) {
    const Source *source = function->source;
    const Tokens *tokens = &source->tokens;
    const Place *place = &source->outline.places[index];
    size_t end = place_end(tokens, index), after = end;
    bool is_element = token_is(tokens, index + 1, "[") && !token_is(tokens, index - 1, "&");
    while (token_is(tokens, after, ")"))
        after++;
    bool is_set = token_is(tokens, after, "=");
    bool is_updated = token_is_one_of(tokens, after, "+= -= *= /= %= &= |= ^= <<= >>= ++ --") ||
                      token_is_one_of(tokens, index - 1, "++ --");
    // A call for its effects may take a reference.
    bool is_lent = place->paren != TOKEN_NOT_FOUND && place->paren == place->statement + 1 &&
                   token_is(tokens, token_partner(tokens, place->paren) + 1, ";") &&
                   !token_is_one_of(tokens, place->statement, "printf assert return") &&
                   !text_starts_with(source_spelling(source, place->statement), "atomic");
    bool varies = false;
    for (size_t at = index + 1; at < end; at++)
        varies |= token_is_identifier(tokens, at) && !token_is_member(tokens, at);
    return (Access){*name_at(function, index),
                    is_element && varies ? source_text(source, (TokenRange){index, end}) : NULL, !is_set,
                    is_set || is_updated || is_lent};
}

static void add_accesses(const Function *function, TokenRange range, Accesses *accesses) {
    for (size_t at = range.first; at < range.end && accesses->count < MOST_ACCESSES; at++)
        if (name_at(function, at) && !gives_a_name(function, at))
            VECTOR_PUSH(function->source->arena, accesses, access_at(function, at));
}

static bool may_depend(Accesses earlier, Accesses later) {
    FOR_EACH (a, earlier)
        FOR_EACH (b, later)
            if (a->name.root == b->name.root && ((a->writes && b->reads) || (a->reads && b->writes)) &&
                !(a->name.is_volatile && b->name.is_volatile) &&
                !(a->text && b->text && text_equal(a->text, b->text)))
                return true;
    return false;
}

// A pragma stays with its loop.
static void insert_wait(Source *source, TokenRange statement, bool needs_braces) {
    source_need(source, HELPER_COMPAT);
    if (source->tokens.items[statement.first].directive)
        source_insert_after(source, statement.first - 1, needs_braces ? " { " WAIT : " " WAIT);
    else
        source_insert_before(source, statement.first, needs_braces ? "{ " WAIT " " : WAIT " ");
    if (needs_braces)
        source_insert_after(source, statement.end - 1, " }");
}

static size_t skip_directives(const Tokens *tokens, size_t at, bool stops_at_pragma) {
    while (token_get(tokens, at)->directive &&
           !(stops_at_pragma && tokens->items[at].directive == DIRECTIVE_PRAGMA &&
             !tokens->items[at - 1].directive))
        at = token_directive_end(tokens, at);
    return at;
}

static void visit(const Function *function, TokenRange statement, bool needs_braces, Accesses *open,
                  int depth);

static void visit_statements(const Function *function, TokenRange range, Accesses *open, int depth) {
    const Tokens *tokens = &function->source->tokens;
    for (size_t at = range.first, end; (at = skip_directives(tokens, at, true)) < range.end; at = end) {
        if ((end = statement_end(tokens, at)) > range.end)
            return;
        visit(function, (TokenRange){at, end}, false, open, depth);
    }
}

static void visit_parts(const Function *function, size_t first, Accesses open, int depth) {
    const Tokens *tokens = &function->source->tokens;
    size_t body = token_is(tokens, first, "do")
                      ? first + 1
                      : token_partner(tokens, first + 1 + token_is(tokens, first + 1, "constexpr")) + 1;
    size_t end = body ? statement_end(tokens, body) : TOKEN_NOT_FOUND;
    if (end == TOKEN_NOT_FOUND)
        return;
    Accesses before = {0};
    FOR_EACH (access, open)
        VECTOR_PUSH(function->source->arena, &before, *access);
    if (!token_is(tokens, first, "if"))
        add_accesses(function, (TokenRange){body, end}, &before); // of the turn before
    visit(function, (TokenRange){body, end}, true, &before, depth);
    if (token_is(tokens, first, "if") && token_is(tokens, end, "else"))
        visit(function, (TokenRange){end + 1, statement_end(tokens, end + 1)}, true, &(Accesses){0}, depth);
}

static void visit(const Function *function, TokenRange statement, bool needs_braces, Accesses *open,
                  int depth) {
    const Tokens *tokens = &function->source->tokens;
    size_t first = skip_directives(tokens, statement.first, false);
    if (depth > DEEPEST || token_is_one_of(tokens, first, "case default"))
        return;
    if (token_is(tokens, first, "{")) {
        visit_statements(function, (TokenRange){first + 1, statement.end - 1}, open, depth + 1);
        return;
    }
    Accesses own = {0};
    add_accesses(function, statement, &own);
    if (may_depend(*open, own)) {
        insert_wait(function->source, statement, needs_braces);
        *open = (Accesses){0};
    }
    if (token_is_one_of(tokens, first, "if for while do"))
        visit_parts(function, first, *open, depth + 1);
    if (token_is_one_of(tokens, first, "__threadfence_block __threadfence"))
        *open = (Accesses){0};
    add_accesses(function, statement, open);
}

void lockstep_translate(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    const Scope *scope =
        source->is_hip || open + 1 >= tokens->count ? NULL : source->outline.places[open + 1].scope;
    while (scope && scope->kind == SCOPE_DIRECTIVE)
        scope = scope->parent;
    if (!scope || scope->open != open || scope->kind != SCOPE_CODE || scope->parent->kind >= SCOPE_CODE ||
        !source_is_device(source, scope->close - 1) ||
        range_find(tokens, (TokenRange){open, scope->close}, "__shared__") == TOKEN_NOT_FOUND)
        return;
    TokenRange tail = {open + 1, scope->close};
    for (size_t at = tail.first, end; (at = skip_directives(tokens, at, false)) < tail.end; at = end) {
        if ((end = statement_end(tokens, at)) > tail.end)
            return;
        TokenRange statement = {at, end};
        if (meetings_find_wait(source, statement, false) != TOKEN_NOT_FOUND ||
            range_find(tokens, statement,
                       "sync wait arrive_and_wait asm __syncthreads __syncthreads_count __syncthreads_and "
                       "__syncthreads_or") != TOKEN_NOT_FOUND)
            tail.first = end;
    }
    Function function = {.source = source};
    find_names(&function, (TokenRange){open, scope->close});
    visit_statements(&function, tail, &(Accesses){0}, 0);
}
