// Tells a name that is being declared from one that is being used, by the tokens around it ([dcl.dcl]).
#include "rewrite/outline.h"

#include <ctype.h>

static const char number_types[] = "void bool char short int long float double signed unsigned auto size_t "
                                   "uint uint32_t int32_t uint64_t int64_t";
static const char qualifiers[] =
    "const volatile static extern inline constexpr typedef virtual friend mutable register thread_local "
    "struct "
    "class union enum typename __device__ __host__ __global__ __shared__ __constant__ __managed__ "
    "__forceinline__ __noinline__ __inline__ __inline __restrict__ __restrict";
static const char attributes[] = "__attribute__ __launch_bounds__ __align__ alignas __declspec";
static const char statement_words[] =
    "return else do case goto throw new delete sizeof using namespace operator and or not defined co_return";

static bool is_all_capitals(const Tokens *tokens, size_t index) {
    const Token *token = token_get(tokens, index);
    for (size_t i = 0; i < token->length; i++)
        if (islower((unsigned char)tokens->text[token->offset + i]))
            return false;
    return true;
}

// The first name that the tokens from `at` declare, or TOKEN_NOT_FOUND. Where an expression could stand,
// `a * b` and `a & b` declare only when `a` is known to be a type.
static size_t first_declarator(const Tokens *tokens, size_t at, size_t limit, bool may_be_expression) {
    bool has_type = false;
    while (at <= limit) {
        if (token_is_one_of(tokens, at, attributes)) {
            at = token_partner(tokens, at + 1);
            at += at != TOKEN_NOT_FOUND;
        } else if (token_is(tokens, at, "template")) {
            at = token_skip_angles(tokens, at + 1);
        } else if (token_is_one_of(tokens, at, qualifiers) || token_is_one_of(tokens, at, number_types)) {
            has_type |= token_is_one_of(tokens, at++, number_types);
            may_be_expression = false;
        } else if (token_is(tokens, at, "::") || token_is(tokens, at + 1, "::") ||
                   token_get(tokens, at)->kind == TOKEN_STRING ||
                   (has_type && !may_be_expression && token_is_one_of(tokens, at, "* & &&"))) {
            at++;
        } else if (!token_is_identifier(tokens, at) || token_is_one_of(tokens, at, statement_words)) {
            break;
        } else if (has_type && !token_is_identifier(tokens, at + 1) &&
                   !token_is_one_of(tokens, at + 1, "* & && <")) {
            return at;
        } else {
            has_type = true;
            at = token_is(tokens, at + 1, "<") ? token_skip_angles(tokens, at + 1) : at + 1;
        }
    }
    return TOKEN_NOT_FOUND;
}

static bool declares_parameter(const Outline *outline, size_t index) {
    const Place *place = &outline->places[index];
    size_t start = index;
    while (start > place->paren + 1 && !token_is_one_of(outline->tokens, start - 1, ", ;"))
        start--;
    bool may_be_expression = place->scope->kind >= SCOPE_ENUM || token_is(outline->tokens, index + 1, "(") ||
                             outline->places[place->paren].paren != TOKEN_NOT_FOUND;
    return first_declarator(outline->tokens, start, index, may_be_expression) == index;
}

bool outline_declares(const Outline *outline, size_t index) {
    const Tokens *tokens = outline->tokens;
    const Place *place = &outline->places[index];
    Directive directive = tokens->items[index].directive;
    if (directive == DIRECTIVE_DEFINE && token_get(tokens, index - 2)->starts_directive)
        return true;
    if (directive && directive != DIRECTIVE_DEFINE)
        return false;
    if (token_is_one_of(tokens, index - 1, "struct class union enum namespace"))
        return token_is_one_of(tokens, index + 1, "{ : final");
    if (!token_is_one_of(tokens, index + 1, "( ) ; = , [ { } : >"))
        return false;
    if (token_is_one_of(tokens, index - 1, number_types) || token_is(tokens, index - 1, "using"))
        return token_get(tokens, index - 1)->directive == directive;
    if (place->paren != TOKEN_NOT_FOUND)
        return declares_parameter(outline, index);
    if (place->scope->kind == SCOPE_ENUM)
        return token_is_one_of(tokens, index - 1, "{ ,");
    if (token_is(tokens, index - 1, "}") && place->scope->kind < SCOPE_CODE)
        return token_is_one_of(tokens, index + 1, "; ,");
    bool in_code = place->scope->kind >= SCOPE_CODE;
    if (in_code && token_is(tokens, index + 1, "(") && is_all_capitals(tokens, index - 1))
        return false; // a call after a macro that stands for a statement
    bool may_be_expression = in_code && !token_is_one_of(tokens, index + 1, "= ;");
    size_t first = first_declarator(tokens, place->statement, index, may_be_expression);
    size_t before = index - 1 - token_is(tokens, index - 1, "*");
    return first == index || (first < index && token_is(tokens, before, ",") &&
                              !token_is_one_of(tokens, first + 1, "(") && !token_is(tokens, index + 1, ">"));
}
