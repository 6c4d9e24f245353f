// Each statement of inline PTX becomes a call of a function that means the same, which is written as C++ and
// imported like any other. libclang does not give a statement's strings, so they are read from the function
// as clang prints it, where macros and templates have had their say.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"
#include "mapping/ptx.h"
#include "support/buffer.h"
#include "support/file.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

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

static const char *type_spelling(const Type *type) {
    static const char *const names[] = {
        [TYPE_BOOL] = "bool",    [TYPE_I8] = "signed char",     [TYPE_U8] = "unsigned char",
        [TYPE_I16] = "short",    [TYPE_U16] = "unsigned short", [TYPE_I32] = "int",
        [TYPE_U32] = "unsigned", [TYPE_I64] = "long long",      [TYPE_U64] = "unsigned long long",
        [TYPE_F32] = "float",    [TYPE_F64] = "double",         [TYPE_POINTER] = "char *"};
    return names[type->kind];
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
                arena_printf(arena, "%s %s%s", type_spelling(value->type), is_output ? "&" : "", name));
    if (is_output)
        value = expr_convert(arena, type_pointer(arena, value->type, 0),
                             expr_address(arena, as_target(importer, value)));
    else if (value->type->kind == TYPE_POINTER)
        value = expr_cast(arena, type_pointer(arena, type_scalar(TYPE_I8), 0), value);
    VECTOR_PUSH(arena, &call->arguments, value);
}

static Function *twin_for(SourceImporter *importer, const Call *call, const char *text, const char *body) {
    Arena *arena = importer->arena;
    const char *result = call->result ? type_spelling(call->result->type) : "void";
    const char *code =
        arena_printf(arena, "(%s) -> %s { %s%s; %s}", strings_join(arena, call->parameters, ", "), result,
                     call->result && !call->reads_result ? arena_printf(arena, "%s operand_0; ", result) : "",
                     body, call->result ? "return operand_0; " : "");
    Function *twin = map_get(&importer->twins, code);
    if (twin)
        return twin;
    twin = function_new_helper(arena, twin_name(arena, text),
                               call->result ? call->result->type : type_scalar(TYPE_VOID));
    FOR_EACH (argument, call->arguments)
        function_add_parameter(arena, twin, "operand", (*argument)->type);
    defer_function(importer, twin)->code = code;
    map_put(arena, &importer->twins, code, twin);
    return twin;
}

Expr *import_assembly(SourceImporter *importer, CXCursor cursor) {
    Arena *arena = importer->arena;
    Cursors operands = expression_children(importer, cursor);
    Strings strings = read_strings(importer, cursor, operands.count);
    bool is_lone = strings.count < 3 || !strpbrk(strings.items[2], "=+");
    Call call = {0};
    for (size_t i = 0; i < operands.count; i++)
        add_operand(importer, &call, operands.items[i], strings.items[i + 1], is_lone);
    // This refuses a carry that comes from another statement, which the IR importer can follow.
    PtxTranslation body = ptx_translate(arena, strings.items[0], call.operands);
    if (!body.code)
        decline(importer, cursor, arena_printf(arena, "inline PTX in which %s", body.refusal));
    Expr *value = expr_call(arena, twin_for(importer, &call, strings.items[0], body.code), call.arguments);
    value->location = cursor_location(arena, importer->place);
    return call.result ? expr_assign(arena, call.result, value) : value;
}

static Unit *parse_twins(SourceImporter *importer, Deferred *const *twins, size_t count) {
    Arena *arena = importer->arena;
    Buffer source = {0};
    buffer_puts(&source, PTX_INCLUDES "# 1 \"inline PTX\" 3\n"); // which makes the rest a system header
    for (size_t i = 0; i < count; i++)
        buffer_printf(&source, "__device__ auto cu2port_twin_%zu%s\n", i, twins[i]->code);
    const char *folder = file_make_temporary_folder(arena);
    UnitOptions options = {.path = folder ? path_join(arena, folder, "twins.cu") : NULL,
                           .headers = importer->unit->options.headers,
                           .warp_size = importer->unit->options.warp_size,
                           .is_device_only = true};
    bool is_written = folder && file_write(options.path, source.bytes, source.length, 0);
    Unit *unit = is_written ? unit_parse(&options, &(Diagnostics){.arena = arena}) : NULL;
    buffer_free(&source);
    if (folder)
        file_remove_tree(folder);
    return unit;
}

void write_assembly_twins(SourceImporter *importer, Deferred *const *twins, size_t count) {
    Arena *arena = importer->arena;
    importer->twin_unit = parse_twins(importer, twins, count);
    if (!importer->twin_unit)
        decline(importer, twins[0]->place, "inline PTX whose meaning does not compile");
    Cursors declarations =
        cursor_children(arena, clang_getTranslationUnitCursor(importer->twin_unit->device));
    size_t next = 0;
    FOR_EACH (declaration, declarations) {
        if (declaration->kind != CXCursor_FunctionDecl ||
            !text_starts_with(cursor_name(arena, *declaration), "cu2port_twin_"))
            continue;
        Function *twin = twins[next]->function;
        importer->place = twins[next++]->place;
        const Function *imported = import_function(importer, *declaration);
        twin->parameters = imported->parameters;
        twin->body = imported->body;
    }
}
