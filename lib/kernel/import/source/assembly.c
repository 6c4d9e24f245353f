// Each statement of inline PTX becomes a call of a function that means the same, which is written as C++ and
// imported like any other. libclang does not give a statement's strings, so they are read from the function
// as clang prints it, where macros and templates have had their say.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"
#include "mapping/ptx.h"
#include "support/strings.h"

#include <ctype.h>

typedef struct {
    CXCursor wanted;
    size_t count, index;
} Counter;

static enum CXChildVisitResult count_statement(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Counter *counter = data;
    if (cursor.kind == CXCursor_GCCAsmStmt && cursor.data[1] == counter->wanted.data[1])
        counter->index = counter->count;
    counter->count += cursor.kind == CXCursor_GCCAsmStmt;
    return CXChildVisit_Recurse;
}

// The statement's text, and then each operand's constraint.
static Strings read_strings(SourceImporter *importer, CXCursor cursor, size_t operands) {
    Arena *arena = importer->arena;
    Frame *frame = importer->frame;
    Counter counter = {.wanted = cursor};
    clang_visitChildren(frame->body, count_statement, &counter);
    if (!frame->printed) {
        const char *text = cursor_take_string(arena, clang_getCursorPrettyPrinted(frame->definition, NULL));
        Tokens scanned = lexer_scan(arena, text, strlen(text));
        frame->printed = arena_copy(arena, &scanned, sizeof scanned);
    }
    const Tokens *tokens = frame->printed;
    size_t count = 0, open = TOKEN_NOT_FOUND;
    for (size_t i = 0; i < tokens->count; i++)
        if (token_is(tokens, i, "asm") && count++ == counter.index)
            open = i + 1 + token_is(tokens, i + 1, "volatile");
    Strings strings = {0};
    size_t close = count == counter.count && token_is(tokens, open, "(") ? token_partner(tokens, open) : 0;
    for (size_t at = open + 1; at < close && strings.count <= operands; at++) {
        const char *text = token_spelling(arena, tokens, at);
        if (*text == '"')
            VECTOR_PUSH(arena, &strings, string_from_literal(arena, text)->text);
        else if (*text == '(')
            at = token_partner(tokens, at);
        else if (*text == '[')
            break;
    }
    if (strings.count != operands + 1)
        decline(importer, cursor, "inline PTX of an unusual shape");
    return strings;
}

// After its first instruction, such as "ptx shfl.sync.down.b32".
static const char *twin_name(Arena *arena, const char *text) {
    Strings statements = strings_split(arena, text, ";{}\n");
    FOR_EACH (statement, statements) {
        Strings words = strings_split(arena, *statement, " \t");
        size_t first = words.count && *words.items[0] == '@';
        if (first < words.count && isalpha((unsigned char)*words.items[first]))
            return arena_printf(arena, "ptx %s", words.items[first]);
    }
    return "ptx";
}

// A lone output is the result. Several are passed by address.
typedef struct {
    Exprs arguments;
    Strings parameters;
    PtxOperands operands;
    Expr *result;
    bool reads_result;
} Call;

static void add_operand(SourceImporter *importer, Call *call, CXCursor cursor, const char *constraint,
                        bool is_lone) {
    Arena *arena = importer->arena;
    Expr *value = import_expr(importer, cursor);
    bool is_output = strpbrk(constraint, "=+");
    if (value->type->kind == TYPE_ARRAY && !is_output)
        value = expr_decay(arena, as_lvalue(importer, value));
    if (!type_is_scalar(value->type) || strpbrk(constraint, "m0123456789") ||
        (is_output && value->type->kind == TYPE_POINTER))
        decline(importer, cursor, "inline PTX with an operand that is not a number in a register");
    const char *name = arena_printf(arena, "operand_%zu", call->operands.count);
    VECTOR_PUSH(arena, &call->operands, (PtxOperand){constraint, name});
    if (is_output && is_lone && !expr_has_effects(value)) {
        call->result = as_target(importer, value);
        call->reads_result = strchr(constraint, '+');
        if (!call->reads_result)
            return;
        value = expr_clone(arena, call->result);
        is_output = false;
    }
    VECTOR_PUSH(arena, &call->parameters,
                arena_printf(arena, "%s %s%s", twin_type_spelling(value->type), is_output ? "&" : "", name));
    if (is_output)
        value = expr_convert(arena, type_pointer(arena, value->type, 0),
                             expr_address(arena, as_target(importer, value)));
    else if (value->type->kind == TYPE_POINTER)
        value = expr_cast(arena, type_pointer(arena, type_scalar(TYPE_I8), 0), value);
    VECTOR_PUSH(arena, &call->arguments, value);
}

Expr *import_assembly(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    Cursors operands = expression_children(importer, cursor);
    Strings strings = read_strings(importer, cursor, operands.count);
    bool is_lone = strings.count < 3 || !strpbrk(strings.items[2], "=+");
    Call call = {0};
    for (size_t i = 0; i < operands.count; i++)
        add_operand(importer, &call, operands.items[i], strings.items[i + 1], is_lone);
    PtxTranslation body = ptx_translate(arena, strings.items[0], call.operands);
    if (!body.code)
        decline(importer, cursor, arena_printf(arena, "inline PTX in which %s", body.refusal));
    if (strstr(body.code, PTX_SET_CARRY)) {
        importer->passes_carry |= body.takes_carry;
        VECTOR_PUSH(arena, &call.parameters, "bool *carry");
        VECTOR_PUSH(arena, &call.arguments,
                    expr_variable(arena, carry_of(importer, importer->frame->function)));
    }
    const Type *result = call.result ? call.result->type : type_scalar(TYPE_VOID);
    const char *code = arena_printf(arena, "%s%s; %s",
                                    call.result && !call.reads_result
                                        ? arena_printf(arena, "%s operand_0; ", twin_type_spelling(result))
                                        : "",
                                    body.code, call.result ? "return operand_0;" : "");
    Expr *value = call_twin(importer, twin_name(arena, strings.items[0]), result,
                            strings_join(arena, call.parameters, ", "), code, call.arguments);
    return call.result ? expr_assign(arena, call.result, value) : value;
}
