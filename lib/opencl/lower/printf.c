// Device printf writes a record that the host formats, as in CUDA. OpenCL's own printf has other
// conversions, takes only literal strings, and orders its output as it likes.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "opencl/lower/library.h"
#include "support/buffer.h"

#include <string.h>

static const Type *text_type(Arena *arena) {
    return type_pointer(arena, type_scalar(TYPE_I8), QUALIFIER_CONST);
}

static Function *text_size_function(Library *library) {
    Arena *arena = library->arena;
    Function *function = map_get(&library->functions, "text_size");
    if (function)
        return function;
    function = function_new_helper(arena, "$text_size", type_scalar(TYPE_U32));
    Variable *text = function_add_parameter(arena, function, "text", text_type(arena));
    Variable *size = variable_new(arena, "size", function->result);
    Expr *next = expr_index(arena, expr_variable(arena, text),
                            expr_unary(arena, OP_POST_INCREMENT, expr_variable(arena, size)));
    block_append(arena, function->body, stmt_declare(arena, size, expr_uint(arena, 0)));
    block_append(arena, function->body,
                 stmt_loop(arena, expr_cast(arena, type_scalar(TYPE_BOOL), next), stmt_block(arena)));
    block_append(arena, function->body, stmt_return(arena, expr_variable(arena, size)));
    map_put(arena, &library->functions, "text_size", function);
    return function;
}

static Expr *text_size(Library *library, Variable *text) {
    return library_call(library->arena, text_size_function(library),
                        EXPRS(library->arena, expr_variable(library->arena, text)));
}

static void append_texts(Library *library, Function *function, Expr *start) {
    Arena *arena = library->arena;
    Variable *end = variable_new(arena, "end", type_pointer(arena, type_scalar(TYPE_U8), 0));
    block_append(arena, function->body, stmt_declare(arena, end, expr_cast(arena, end->type, start)));
    FOR_EACH (text, function->parameters) {
        if ((*text)->type->kind != TYPE_POINTER)
            continue;
        Exprs copy =
            EXPRS(arena, expr_variable(arena, end), expr_variable(arena, *text), text_size(library, *text));
        block_append(
            arena, function->body,
            stmt_expr(arena, library_call(arena, library_bytes_function(library, BUILTIN_MEMCPY), copy)));
        block_append(arena, function->body,
                     stmt_expr(arena, expr_update(arena, OP_ADD, expr_variable(arena, end),
                                                  text_size(library, *text))));
    }
}

// `kinds` has an s for each text and an n for each number.
static Function *print_function(Library *library, Stream stream, const char *kinds) {
    Arena *arena = library->arena;
    const char *name =
        arena_printf(arena, "$%s %s", stream == STREAM_ERROR ? "print_error" : "printf", kinds);
    Function *function = map_get(&library->functions, name);
    if (function)
        return function;
    function = function_new_helper(arena, name, type_scalar(TYPE_I32));
    map_put(arena, &library->functions, name, function);
    size_t count = strlen(kinds);
    Expr *size = text_size(library, function_add_parameter(arena, function, "format", text_type(arena)));
    for (const char *kind = kinds; *kind; kind++)
        if (*kind == 's')
            size = expr_binary(
                arena, OP_ADD, size,
                text_size(library, function_add_parameter(arena, function, "text", text_type(arena))));
        else
            function_add_parameter(arena, function, "bits", type_scalar(TYPE_U64));

    Variable *record = variable_new(arena, "record", type_pointer(arena, type_scalar(TYPE_U64), 0));
    Exprs shape = EXPRS(arena, expr_variable(arena, library->tree->context), size, expr_uint(arena, count),
                        expr_uint(arena, stream));
    block_append(arena, function->body,
                 stmt_declare(arena, record, expr_builtin(arena, "cu_print_record", record->type, shape)));
    block_append(arena, function->body,
                 stmt_if(arena, expr_unary(arena, OP_NOT, expr_variable(arena, record)),
                         stmt_return(arena, expr_int(arena, -1)), NULL));
    for (size_t i = 0; i < count; i++) {
        Expr *bits =
            kinds[i] == 's' ? expr_ulong(arena, 0) : expr_variable(arena, function->parameters.items[i + 1]);
        block_append(arena, function->body,
                     stmt_expr(arena, expr_assign(arena,
                                                  expr_index(arena, expr_variable(arena, record),
                                                             expr_int(arena, (int)i)),
                                                  bits)));
    }
    append_texts(library, function,
                 expr_binary(arena, OP_ADD, expr_variable(arena, record), expr_int(arena, (int)count)));
    block_append(arena, function->body, stmt_return(arena, expr_int(arena, (int)count)));
    return function;
}

// A letter for each argument that the format takes; NULL when the format is not a literal.
static const char *conversions_of(Arena *arena, const Expr *format) {
    while (format->kind == EXPR_CAST || format->kind == EXPR_DECAY)
        format = operand(format, 0);
    if (format->kind != EXPR_STRING)
        return NULL;
    Buffer letters = {0};
    for (const char *at = strchr(format->text, '%'); at; at = *at ? strchr(at + 1, '%') : NULL) {
        for (at++; *at && strchr("-+ #.*0123456789hlLzjt", *at); at++)
            if (*at == '*')
                buffer_putc(&letters, 'd');
        if (*at && *at != '%')
            buffer_putc(&letters, *at);
    }
    return buffer_finish(&letters, arena);
}

static Expr *bits_of(Arena *arena, Expr *value) {
    const Type *bits = type_scalar(TYPE_U64);
    if (value->kind == EXPR_CAST && type_is_float(value->type) && operand(value, 0)->type->kind == TYPE_F32)
        value = operand(value, 0);
    if (value->type->kind == TYPE_F32)
        return expr_builtin(arena, "cu_double_bits", bits, EXPRS(arena, value));
    if (value->type->kind == TYPE_RECORD) // undefined in CUDA too
        return expr_binary(arena, OP_COMMA, value, expr_ulong(arena, 0));
    return type_is_float(value->type) ? builtin_reinterpret(arena, bits, value) : value;
}

Expr *library_print(Library *library, Stream stream, Exprs arguments) {
    Arena *arena = library->arena;
    const char *conversions = conversions_of(arena, arguments.items[0]);
    char *kinds = arena_alloc(arena, arguments.count);
    for (size_t i = 1; i < arguments.count; i++) {
        const Type *type = arguments.items[i]->type;
        bool is_text = conversions ? i <= strlen(conversions) && conversions[i - 1] == 's'
                                   : type->kind == TYPE_POINTER && type->element->kind == TYPE_I8;
        kinds[i - 1] = is_text ? 's' : 'n';
        if (!is_text)
            arguments.items[i] = bits_of(arena, arguments.items[i]);
    }
    return library_call(arena, print_function(library, stream, kinds), arguments);
}
