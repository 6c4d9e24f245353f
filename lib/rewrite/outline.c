// Finds scopes and statements. Each branch of an #if starts from the state before it, so branches that each
// open the same brace count once.
#include "rewrite/outline.h"

#include "support/text.h"

typedef struct {
    Arena *arena;
    const Tokens *tokens;
    Place *places;
} Builder;

static void add_name(const Builder *builder, Scope *scope, size_t index) {
    VECTOR_PUSH(builder->arena, &scope->names, token_spelling(builder->arena, builder->tokens, index));
}

// Reads the tokens before a brace that is not inside a function.
static void classify(const Builder *builder, Scope *scope) {
    const Tokens *tokens = builder->tokens;
    for (size_t at = scope->head; at < scope->open; at++) {
        if (tokens->items[at].directive || builder->places[at].paren != TOKEN_NOT_FOUND)
            continue;
        if (token_is(tokens, at, "template") && token_skip_angles(tokens, at + 1) <= scope->open) {
            at = token_skip_angles(tokens, at + 1) - 1;
        } else if (token_is_one_of(tokens, at, "__global__ __device__")) {
            scope->is_device = true;
        } else if (token_is(tokens, at, "namespace")) {
            scope->kind = at + 1 == scope->open ? SCOPE_FILE : SCOPE_NAMESPACE;
        } else if (token_is(tokens, at, "extern") && at + 2 == scope->open) {
            scope->kind = SCOPE_FILE;
        } else if (token_is_one_of(tokens, at, "class struct union enum")) {
            if (scope->kind == SCOPE_CODE)
                scope->kind = token_is(tokens, at, "enum") ? SCOPE_ENUM : SCOPE_CLASS;
        } else if (token_is(tokens, at, "=") ||
                   (token_is(tokens, at, "(") &&
                    !token_is_one_of(tokens, at - 1, "__align__ alignas __attribute__ __declspec"))) {
            if (scope->kind != SCOPE_NAMESPACE)
                scope->kind = SCOPE_CODE;
        } else if (token_is_identifier(tokens, at) &&
                   (scope->kind != SCOPE_CODE || token_is_one_of(tokens, at + 1, ":: <"))) {
            add_name(builder, scope, at);
        }
    }
}

static Place open_scope(const Builder *builder, Place outer, size_t index) {
    Scope *scope = ARENA_NEW(builder->arena, Scope);
    *scope = (Scope){.kind = SCOPE_CODE,
                     .parent = outer.scope,
                     .head = outer.statement,
                     .open = index,
                     .close = builder->tokens->count,
                     .outer_paren = outer.paren,
                     .is_device = outer.scope->is_device};
    if (outer.scope->kind < SCOPE_CODE && outer.paren == TOKEN_NOT_FOUND)
        classify(builder, scope);
    return (Place){scope, index + 1, TOKEN_NOT_FOUND};
}

static Place close_scope(Place inner, size_t index) {
    Scope *scope = (Scope *)inner.scope;
    if (!scope->parent || scope->kind == SCOPE_DIRECTIVE)
        return (Place){scope, index + 1, TOKEN_NOT_FOUND};
    scope->close = index;
    bool goes_on = scope->outer_paren != TOKEN_NOT_FOUND;
    return (Place){scope->parent, goes_on ? scope->head : index + 1, scope->outer_paren};
}

static Place step(const Builder *builder, Place place, size_t index) {
    const Tokens *tokens = builder->tokens;
    builder->places[index] = place;
    if (tokens->items[index].kind != TOKEN_PUNCTUATOR)
        return place;
    switch (tokens->text[tokens->items[index].offset]) {
    case '{':
        return open_scope(builder, place, index);
    case '}':
        return close_scope(place, index);
    case '(':
        place.paren = index;
        break;
    case ')':
        if (place.paren != TOKEN_NOT_FOUND)
            place.paren = builder->places[place.paren].paren;
        break;
    case ';':
        if (place.paren == TOKEN_NOT_FOUND)
            place.statement = index + 1;
        break;
    case ':':
        if (token_is_one_of(tokens, index - 1, "public private protected"))
            place.statement = index + 1;
        break;
    }
    return place;
}

static void step_over_directive(const Builder *builder, const Scope *outer, size_t first, size_t end) {
    Scope *scope = ARENA_NEW(builder->arena, Scope);
    *scope = (Scope){.kind = SCOPE_DIRECTIVE, .parent = outer, .head = first, .open = first, .close = end};
    const Tokens *tokens = builder->tokens;
    size_t body = first + 3;
    if (token_is(tokens, body, "(") && token_end(tokens, body - 1) == tokens->items[body].offset &&
        token_partner(tokens, body) < end)
        body = token_partner(tokens, body) + 1;
    Place place = {scope, body, TOKEN_NOT_FOUND};
    for (size_t at = first; at < end; at++)
        place = step(builder, place, at);
}

Outline outline_build(Arena *arena, const Tokens *tokens) {
    Builder builder = {arena, tokens, ARENA_ARRAY(arena, Place, tokens->count + 1)};
    Scope *file = ARENA_NEW(arena, Scope);
    file->close = tokens->count;
    Place place = {file, 0, TOKEN_NOT_FOUND};
    VECTOR(Place) conditions = {0};
    for (size_t at = 0; at < tokens->count;) {
        Directive directive = tokens->items[at].directive;
        if (!directive) {
            place = step(&builder, place, at++);
            continue;
        }
        size_t end = token_directive_end(tokens, at);
        step_over_directive(&builder, place.scope, at, end);
        bool between_statements = place.statement == at;
        if (directive == DIRECTIVE_IF || directive == DIRECTIVE_IFDEF || directive == DIRECTIVE_IFNDEF) {
            Place before = {place.scope, between_statements ? TOKEN_NOT_FOUND : place.statement, place.paren};
            VECTOR_PUSH(arena, &conditions, before);
        } else if ((directive == DIRECTIVE_ELIF || directive == DIRECTIVE_ELSE) && conditions.count) {
            place = conditions.items[conditions.count - 1];
            between_statements = place.statement == TOKEN_NOT_FOUND;
        } else if (directive == DIRECTIVE_ENDIF && conditions.count) {
            conditions.count--;
        }
        if (between_statements)
            place.statement = end;
        at = end;
    }
    builder.places[tokens->count] = place;
    return (Outline){tokens, builder.places};
}

// The { or ; that ends the head in which this token stands.
static size_t head_end(const Outline *outline, size_t index) {
    const Tokens *tokens = outline->tokens;
    size_t at = index;
    while (at < tokens->count && at - index < LONGEST_HEAD &&
           (tokens->items[at].directive != tokens->items[index].directive ||
            !token_is_one_of(tokens, at, "{ ; }")))
        at++;
    return at;
}

static const Scope *body_after(const Outline *outline, size_t index) {
    size_t end = head_end(outline, index);
    const Scope *body = token_is(outline->tokens, end, "{") ? outline->places[end + 1].scope : NULL;
    while (body && body->kind == SCOPE_DIRECTIVE)
        body = body->parent;
    return body;
}

size_t outline_local_end(const Outline *outline, size_t index) {
    const Tokens *tokens = outline->tokens;
    const Place *place = &outline->places[index];
    size_t head = place->paren == TOKEN_NOT_FOUND ? TOKEN_NOT_FOUND : token_partner(tokens, place->paren);
    if (token_is(tokens, place->statement, "template") && head == TOKEN_NOT_FOUND) {
        size_t after = token_skip_angles(tokens, place->statement + 1);
        head = after != TOKEN_NOT_FOUND && index < after ? after : head;
    }
    if (head == TOKEN_NOT_FOUND || head >= tokens->count)
        return place->scope->kind >= SCOPE_CODE ? place->scope->close : 0;
    const Scope *body = body_after(outline, head);
    return body ? body->close : head_end(outline, head);
}

const Scope *outline_lookup_scope(const Outline *outline, size_t index) {
    const Scope *scope = outline->places[index].scope;
    const Scope *body = scope->kind < SCOPE_ENUM ? body_after(outline, index) : NULL;
    return body && body->kind == SCOPE_CODE ? body : scope;
}

bool outline_is_device_only(const Outline *outline, size_t index) {
    const Scope *scope = outline->places[index].scope;
    while (scope->parent && scope->parent->kind >= SCOPE_CODE)
        scope = scope->parent;
    for (size_t at = scope->head; at < scope->open; at++)
        if (token_is(outline->tokens, at, "__host__"))
            return false;
    return scope->is_device;
}
