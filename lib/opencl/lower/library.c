// Expands the built-ins that stand for the C library and for the runtime's services.
// Leaves: built-ins that OpenCL C or lib/opencl/targets defines, those that wait, and cu_space_of.
#include "opencl/lower/library.h"

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"
#include "support/text.h"

enum { LONGEST_UNROLLED_COPY = 16 };
Stmt *library_count_up(Arena *arena, Variable *index, Expr *count, Stmt *body) {
    Stmt *loop = stmt_loop(arena, expr_binary(arena, OP_LESS, expr_variable(arena, index), count), body);
    loop->init = stmt_as_block(arena, stmt_declare(arena, index, expr_zero(arena, index->type)));
    loop->step = expr_unary(arena, OP_POST_INCREMENT, expr_variable(arena, index));
    return loop;
}

Expr *library_call(Arena *arena, Function *function, Exprs arguments) {
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = expr_convert(arena, function->parameters.items[i]->type, arguments.items[i]);
    return expr_call(arena, function, arguments);
}

static Expr *byte_at(Arena *arena, Variable *bytes, Expr *index) {
    return expr_index(arena, expr_variable(arena, bytes), index);
}

static Stmt *byte_loop(Arena *arena, const Function *function, bool runs_backward) {
    Variable *to = function->parameters.items[0];
    Variable *from = function->parameters.items[1];
    Variable *size = function->parameters.items[2];
    Variable *counter = variable_new(arena, "i", size->type);
    Expr *index = expr_variable(arena, counter);
    if (runs_backward)
        index = expr_binary(arena, OP_SUBTRACT,
                            expr_binary(arena, OP_SUBTRACT, expr_variable(arena, size), expr_ulong(arena, 1)),
                            index);
    Expr *value = from->type->kind == TYPE_POINTER ? byte_at(arena, from, expr_clone(arena, index))
                                                   : expr_variable(arena, from);
    return library_count_up(arena, counter, expr_variable(arena, size),
                            stmt_expr(arena, expr_assign(arena, byte_at(arena, to, index), value)));
}

Function *library_bytes_function(Library *library, Builtin builtin) {
    Arena *arena = library->arena;
    const char *name = builtin_operation(builtin)->name;
    Function *function = map_get(&library->functions, name);
    if (function)
        return function;
    const Type *byte = type_scalar(TYPE_U8);
    bool sets = builtin == BUILTIN_MEMSET;
    function =
        function_new_helper(arena, arena_printf(arena, "$%s", name + strlen("cu_")), type_scalar(TYPE_VOID));
    Variable *to = function_add_parameter(arena, function, "to", type_pointer(arena, byte, 0));
    Variable *from = function_add_parameter(arena, function, sets ? "value" : "from",
                                            sets ? byte : type_pointer(arena, byte, QUALIFIER_CONST));
    function_add_parameter(arena, function, "size", type_scalar(TYPE_U64));
    Stmt *body = byte_loop(arena, function, false);
    if (builtin == BUILTIN_MEMMOVE)
        body =
            stmt_if(arena, expr_binary(arena, OP_LESS, expr_variable(arena, to), expr_variable(arena, from)),
                    body, byte_loop(arena, function, true));
    block_append(arena, function->body, body);
    map_put(arena, &library->functions, name, function);
    return function;
}

// A memcpy that only retypes a value. As a loop it is slow, and PoCL 7.1 miscompiles it.
static Function *short_copy_function(Library *library, int size) {
    Arena *arena = library->arena;
    const char *name = arena_printf(arena, "$copy_%d_bytes", size);
    Function *function = map_get(&library->functions, name);
    if (function)
        return function;
    const Type *byte = type_scalar(TYPE_U8);
    function = function_new_helper(arena, name, type_scalar(TYPE_VOID));
    Variable *to = function_add_parameter(arena, function, "to", type_pointer(arena, byte, 0));
    Variable *from =
        function_add_parameter(arena, function, "from", type_pointer(arena, byte, QUALIFIER_CONST));
    for (int i = 0; i < size; i++) {
        Expr *copy = expr_assign(arena, byte_at(arena, to, expr_int(arena, i)),
                                 byte_at(arena, from, expr_int(arena, i)));
        block_append(arena, function->body, stmt_expr(arena, copy));
    }
    map_put(arena, &library->functions, name, function);
    return function;
}

static bool is_short_copy(const Expr *call) {
    return expr_is_builtin(call, BUILTIN_MEMCPY) && operand(call, 2)->kind == EXPR_INTEGER &&
           operand(call, 2)->integer <= LONGEST_UNROLLED_COPY;
}

static Expr *fault(Library *library, Expr *error) {
    Arena *arena = library->arena;
    return expr_operation(arena, BUILTIN_FAULT, type_scalar(TYPE_VOID),
                          EXPRS(arena, expr_variable(arena, library->tree->context), error));
}

static Expr *fail(Library *library, Exprs message, int error) {
    return expr_binary(library->arena, OP_COMMA, library_print(library, STREAM_ERROR, message),
                       fault(library, expr_int(library->arena, error)));
}

static Exprs assertion_message(Arena *arena, const Expr *call) {
    static const char format[] = "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n";
    Exprs message = EXPRS(arena, expr_decay(arena, expr_string(arena, format, strlen(format))),
                          operand(call, 1), operand(call, 2), operand(call, 3));
    for (unsigned i = 0; i < 6; i++)
        VECTOR_PUSH(arena, &message, builtin_coordinate(arena, i < 3 ? "blockIdx" : "threadIdx", i % 3));
    VECTOR_PUSH(arena, &message, operand(call, 0));
    return message;
}

static void expand(Expr *call, void *data) {
    Library *library = data;
    Arena *arena = library->arena;
    if (is_short_copy(call))
        *call = *library_call(arena, short_copy_function(library, (int)operand(call, 2)->integer),
                              EXPRS(arena, operand(call, 0), operand(call, 1)));
    else if (expr_is_builtin(call, BUILTIN_MEMCPY) || expr_is_builtin(call, BUILTIN_MEMMOVE) ||
             expr_is_builtin(call, BUILTIN_MEMSET))
        *call = *library_call(arena, library_bytes_function(library, call->builtin), call->operands);
    else if (expr_is_builtin(call, BUILTIN_PRINTF))
        *call = *library_print(library, STREAM_OUTPUT, call->operands);
    else if (expr_is_builtin(call, BUILTIN_FAIL))
        *call = *fail(library, call->operands, CUDA_ERROR_LAUNCH_FAILURE);
    else if (expr_is_builtin(call, BUILTIN_FAIL_ASSERTION))
        *call = *fail(library, assertion_message(arena, call), CUDA_ERROR_ASSERT);
    else if (expr_is_builtin(call, BUILTIN_FAULT) || expr_is_builtin(call, BUILTIN_TRAP))
        *call = *fault(library, operand(call, 0));
    else if (expr_is_builtin(call, BUILTIN_CONTEXT))
        *call = *expr_variable(arena, library->tree->context);
}

static Variable *runtime_pointer(Arena *arena, const char *name, TypeKind element, unsigned qualifiers) {
    Variable *variable = variable_new(arena, name, type_pointer(arena, type_scalar(element), qualifiers));
    variable->storage = STORAGE_RUNTIME;
    return variable;
}

void expand_library_calls(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    tree->context = runtime_pointer(tree->arena, "$context", TYPE_U32, 0);
    tree->scratch = runtime_pointer(tree->arena, "$scratch", TYPE_U64, QUALIFIER_SCRATCH);
    Library library = {.tree = tree, .arena = tree->arena};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        walk_exprs((*function)->body, expand, &library);
}
