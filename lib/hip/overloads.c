// Programs fill CUDA's gaps with their own atomicMin(float *) or operator+=(float4 &), and HIP has filled
// the same gaps. CU2PORT_PREFERRED makes the program's a separate overload, and the one that is chosen.
#include "hip/source.h"
#include "support/text.h"

static void prefer(Source *source, size_t open) {
    const Tokens *tokens = &source->tokens;
    size_t close = token_partner(tokens, open);
    if (close == TOKEN_NOT_FOUND || source->is_hip || !token_is_one_of(tokens, close + 1, "{ ;"))
        return;
    // Plain C++ may have a float4 of its own, which HIP's header would clash with.
    if (!source_reaches_cuda(source))
        return;
    source_need(source, HELPER_COMPAT);
    source_insert_after(source, close, " CU2PORT_PREFERRED");
}

static bool is_plain_function(const Source *source, size_t index) {
    const Place *place = &source->outline.places[index];
    return (place->scope->kind <= SCOPE_NAMESPACE || place->scope->kind == SCOPE_DIRECTIVE) &&
           place->paren == TOKEN_NOT_FOUND && !token_is(&source->tokens, place->statement, "template") &&
           !token_is_qualified(&source->tokens, index);
}

void overloads_prefer_function(Source *source, size_t index) {
    const Tokens *tokens = &source->tokens;
    if (token_is(tokens, index + 1, "(") && is_plain_function(source, index) &&
        source->outline.places[index].scope->kind != SCOPE_NAMESPACE &&
        !token_get(tokens, index - 2)->starts_directive && outline_declares(&source->outline, index))
        prefer(source, index + 1);
}

void overloads_prefer_operator(Source *source, size_t index) {
    static const char types[] =
        "@(?(u)@(char|short|int|long|longlong)[1-4]|@(float|double)[1-4]|"
        "?(__)half?(2)|?(__)nv_bfloat16?(2)|cu?(Float|Double)Complex|cufft?(Double)Complex)";
    const Tokens *tokens = &source->tokens;
    if (!token_is(tokens, index + 2, "(") || !is_plain_function(source, index))
        return;
    size_t close = token_partner(tokens, index + 2);
    for (size_t at = index + 3; close != TOKEN_NOT_FOUND && at < close; at++)
        if (text_matches(types, source_spelling(source, at))) {
            prefer(source, index + 2);
            return;
        }
}
