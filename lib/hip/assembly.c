// Replaces inline PTX with the portable C++ that lib/mapping/ptx.h gives for it.
#include "hip/source.h"

#include "mapping/ptx.h"
#include "support/text.h"

// Stands for an operand in the translation, so that the operand's own tokens are translated where they are.
#define OPERAND_PREFIX "cu2port_operand"

typedef struct {
    const char *text; // NULL when more than string literals make it up
    PtxOperands operands;
    VECTOR(TokenRange) expressions;
} Statement;

static void append_literal(Buffer *out, const char *literal) {
    const char *at = strchr(literal, '"') + 1;
    if (at - literal > 1 && at[-2] == 'R') {
        const char *open = strchr(at, '('), *close = strrchr(at, ')');
        if (open && close > open)
            buffer_append(out, open + 1, (size_t)(close - open - 1));
        return;
    }
    for (; *at && *at != '"'; at++) {
        bool is_escaped = *at == '\\' && at[1];
        at += is_escaped;
        buffer_putc(out, is_escaped && strchr("ntr", *at) ? '\n' : *at);
    }
}

static const char *read_strings(const Source *source, size_t *at) {
    Buffer text = {0};
    for (; token_get(&source->tokens, *at)->kind == TOKEN_STRING; ++*at)
        append_literal(&text, source_spelling(source, *at));
    return buffer_finish(&text, source->arena);
}

static Statement read_statement(const Source *source, size_t open, size_t close) {
    const Tokens *tokens = &source->tokens;
    size_t at = open + 1;
    Statement statement = {.text = read_strings(source, &at)};
    while (at < close) {
        if (token_is_one_of(tokens, at, ": :: ,")) {
            at++;
            continue;
        }
        if (token_get(tokens, at)->kind != TOKEN_STRING)
            return (Statement){0};
        const char *constraint = read_strings(source, &at);
        size_t end = token_is(tokens, at, "(") ? token_partner(tokens, at) : TOKEN_NOT_FOUND;
        if (end >= close) // a clobber
            continue;
        const char *name = arena_printf(source->arena, OPERAND_PREFIX "%zu_", statement.operands.count);
        VECTOR_PUSH(source->arena, &statement.operands, (PtxOperand){constraint, name});
        VECTOR_PUSH(source->arena, &statement.expressions, (TokenRange){at + 1, end});
        at = end + 1;
    }
    return statement;
}

static const char *translate_expression(Source *source, TokenRange range) {
    Buffer text = {0};
    for (size_t at = range.first; at < range.end; at++) {
        if (at > range.first && token_end(&source->tokens, at - 1) != source->tokens.items[at].offset)
            buffer_putc(&text, ' ');
        const Word *word = source->words[at];
        const char *name = word && word->row && !ownership_is_programs(source, at)
                               ? rename_row(source, at, word->row)
                               : NULL;
        buffer_puts(&text, name ? name : source_spelling(source, at));
    }
    return buffer_finish(&text, source->arena);
}

static const char *fill_in_operands(Source *source, const Statement *statement, const char *code) {
    Buffer text = {0};
    for (const char *mark; (mark = strstr(code, OPERAND_PREFIX));) {
        buffer_append(&text, code, (size_t)(mark - code));
        size_t i = 0;
        while (i < statement->operands.count &&
               !text_starts_with(mark, statement->operands.items[i].expression))
            i++;
        bool is_ours = i < statement->operands.count;
        buffer_puts(&text,
                    is_ours ? translate_expression(source, statement->expressions.items[i]) : OPERAND_PREFIX);
        code = mark + strlen(is_ours ? statement->operands.items[i].expression : OPERAND_PREFIX);
    }
    buffer_puts(&text, code);
    return buffer_finish(&text, source->arena);
}

// Outside a device function it may be the host's assembly, which has no `.u32` or the like.
static bool is_ptx(Source *source, size_t index, size_t close) {
    static const char *const marks[] = {".b16", ".b32",  ".b64",    ".u8",    ".u16",    ".u32",
                                        ".u64", "mma.",  ".s32",    ".s64",   ".f16",    ".f32",
                                        ".f64", ".sync", ".global", "membar", "cp.async"};
    const char *text = source_text(source, (TokenRange){index, close});
    bool has_amd_register = strstr(text, "v\"(") || strstr(text, "v\" (");

    if (has_amd_register || !source_reaches_cuda(source))
        return false;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(text, marks[i]))
            return true;
    return outline_is_device_only(&source->outline, index);
}

// The `)` of the PTX statement that starts here, or TOKEN_NOT_FOUND.
static size_t find_statement(Source *source, size_t index, Statement *statement) {
    const Tokens *tokens = &source->tokens;
    size_t open = index + 1 + token_is_one_of(tokens, index + 1, "volatile __volatile__ __volatile");
    size_t close = token_is(tokens, open, "(") ? token_partner(tokens, open) : TOKEN_NOT_FOUND;
    if (close == TOKEN_NOT_FOUND || source->is_hip || !is_ptx(source, index, close))
        return TOKEN_NOT_FOUND;
    *statement = read_statement(source, open, close);
    return close;
}

bool assembly_is_hidden(Source *source, size_t index) {
    Statement statement;
    return source->words[index]->handler == assembly_translate &&
           find_statement(source, index, &statement) != TOKEN_NOT_FOUND && !statement.text;
}

void assembly_refuse_hidden(Source *source, size_t index) {
    source_report(source, SEVERITY_ERROR, RULE_INLINE_PTX, index,
                  "this PTX is put together by macros, so it cannot be read",
                  "write it in C++ under #ifdef __HIPCC__");
}

void assembly_translate(Source *source, size_t index) {
    Statement statement;
    size_t close = find_statement(source, index, &statement);
    if (close == TOKEN_NOT_FOUND || (statement.text && !*statement.text && !statement.operands.count))
        return; // the second is a barrier to the compiler alone
    if (!statement.text) {
        bool is_in_macro = source->tokens.items[index].directive;
        // A unit's macros have all their uses in sight.
        bool is_written_out = is_in_macro
                                  ? source->file->is_cuda_unit && source->branches.reach[index] == REACH_SURE
                                  : expansion_write_out(source, (TokenRange){index, close + 1});
        source->hides_ptx |= is_in_macro;
        if (!is_written_out)
            assembly_refuse_hidden(source, index);
        return;
    }
    PtxTranslation translation = ptx_translate(source->arena, statement.text, statement.operands);
    if (!translation.code) {
        source_report(source, SEVERITY_ERROR, RULE_INLINE_PTX, index, translation.refusal,
                      "write it in C++ under #ifdef __HIPCC__");
        return;
    }
    if (source->project->options.native_warps) {
        source_report(source, SEVERITY_ERROR, RULE_INLINE_PTX, index, "PTX is defined for warps of 32 lanes",
                      "write it in C++, or drop --native-warps");
        return;
    }
    source_need(source, strstr(translation.code, "cu2port::tensor::") ? HELPER_TENSOR : HELPER_PTX);
    source_replace_range(source, (TokenRange){index, close + 1},
                         fill_in_operands(source, &statement, translation.code));
}
