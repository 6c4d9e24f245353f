// A fingerprint hashes tokens, never spacing, comments, line numbers or folders. Baselines store it, so a
// change here needs a new BASELINE_VERSION.
#include "check/fingerprint.h"
#include "rewrite/tokens.h"

#include <string.h>
#include <xxhash.h>

// On each side of the finding, which bounds the work on a giant statement.
enum { MAX_TOKENS = 64 };

static bool is_control_word(const Tokens *tokens, size_t index) {
    return token_is_one_of(tokens, index, "if for while switch constexpr");
}

// The head of an `if` or a loop is apart from its body, so that adding braces changes nothing.
static bool is_boundary(const Tokens *tokens, size_t index, size_t inside) {
    const Token *token = token_get(tokens, index);
    return token->starts_directive || token->directive != token_get(tokens, inside)->directive ||
           token_is_one_of(tokens, index, "; { } else do") ||
           (token_is(tokens, index, ")") && is_control_word(tokens, token_partner(tokens, index) - 1));
}

// `> >` and `>>` hash alike.
static uint64_t hash_token(const Tokens *tokens, size_t index, uint64_t hash) {
    const Token *token = token_get(tokens, index);
    for (size_t i = 0; i < token->length; i++)
        hash = XXH64(tokens->text + token->offset + i, 1, hash);
    return hash;
}

static uint64_t hash_statement(const Tokens *tokens, size_t at, uint64_t hash) {
    size_t first = at;
    while (first > 0 && at - first < MAX_TOKENS && !is_boundary(tokens, first - 1, at))
        first--;
    for (size_t i = first;
         i < tokens->count && i < at + MAX_TOKENS && (i <= at || !is_boundary(tokens, i, at)); i++)
        hash = hash_token(tokens, i, i == at ? ~hash : hash);
    return hash;
}

static uint64_t hash_function_name(const Tokens *tokens, size_t at) {
    for (size_t depth = 0; at-- > 0;) {
        depth += token_is(tokens, at, "}");
        if (!token_is(tokens, at, "{"))
            continue;
        size_t close = at - 1 - token_is(tokens, at - 1, "const");
        size_t name =
            !depth && token_is(tokens, close, ")") ? token_partner(tokens, close) - 1 : TOKEN_NOT_FOUND;
        if (token_get(tokens, name)->kind == TOKEN_IDENTIFIER && !is_control_word(tokens, name))
            return hash_token(tokens, name, 0);
        depth -= depth > 0;
    }
    return 0;
}

void fingerprint_finding(Finding *finding) {
    const char *rule = rule_id(finding->diagnostic.rule);
    finding->fingerprint = XXH64(rule, strlen(rule), 0);
    const ReportFile *file = finding->file;
    Location location = finding->diagnostic.location;
    if (!file || location.line == 0 || location.line > file->line_starts.count)
        return;
    size_t at = report_token_at(file, location);
    finding->fingerprint = hash_statement(&file->tokens, at, finding->fingerprint);
    finding->scope = hash_function_name(&file->tokens, at);
}
