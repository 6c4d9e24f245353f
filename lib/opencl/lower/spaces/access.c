#include "opencl/lower/spaces/access.h"

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "support/text.h"

static Expr *parameter(Arena *arena, const Function *function, size_t index) {
    return expr_variable(arena, function->parameters.items[index]);
}

static const char *type_key(Arena *arena, const Type *type) {
    return arena_printf(arena, "%d %d %p %zu %s", type->kind, type->space, (void *)type->record,
                        (size_t)type->count, type->element ? type_key(arena, type->element) : "");
}

// A call of the function with that name for that type. Its body is empty when it is new.
static Expr *call_accessor(Accessors *accessors, const char *name, const Type *subject, const Type *result,
                           Exprs arguments) {
    Arena *arena = accessors->arena;
    const char *key = arena_printf(arena, "%s %s", name, type_key(arena, subject));
    Function *function = map_get(&accessors->functions, key);
    if (!function) {
        const char *suffix = subject->record    ? subject->record->name
                             : subject->element ? "pointer"
                                                : type_scalar_name(subject);
        function = function_new_helper(arena, arena_printf(arena, "$%s %s", name, suffix), result);
        FOR_EACH (argument, arguments)
            function_add_parameter(arena, function, "value", (*argument)->type);
        map_put(arena, &accessors->functions, key, function);
    }
    return expr_call(arena, function, arguments);
}

static Expr *pointer_in(Arena *arena, Space space, const Type *element, unsigned qualifiers, Expr *address) {
    if (space != SPACE_GLOBAL)
        address = expr_builtin(arena, "cu_untag", address->type, EXPRS(arena, address));
    return expr_cast(arena, type_in_space(arena, type_pointer(arena, element, qualifiers), space), address);
}

// The spaces come in falling order, and global memory last, with no test. Tests for equality would be
// optimized into a switch with an unreachable default, on which PoCL fails in a kernel with barriers.
static void append_case(Arena *arena, Function *function, size_t address, Space space, Expr *result) {
    function->parameters.items[address]->name = "address";
    Stmt *leave = stmt_block(arena);
    if (result->type->kind == TYPE_VOID)
        block_append(arena, leave, stmt_expr(arena, result));
    block_append(arena, leave, stmt_return(arena, result->type->kind == TYPE_VOID ? NULL : result));
    if (space == SPACE_GLOBAL) {
        FOR_EACH (stmt, leave->children)
            block_append(arena, function->body, *stmt);
        return;
    }
    Expr *tag = expr_binary(arena, OP_SHIFT_RIGHT, parameter(arena, function, address), expr_int(arena, 62));
    block_append(arena, function->body,
                 stmt_if(arena,
                         expr_binary(arena, OP_GREATER_EQUAL, tag, expr_ulong(arena, space - SPACE_GLOBAL)),
                         leave, NULL));
}

Expr *access_load(Accessors *accessors, const Type *type, unsigned qualifiers, Expr *address) {
    Arena *arena = accessors->arena;
    qualifiers &= QUALIFIER_VOLATILE;
    Expr *call =
        call_accessor(accessors, qualifiers ? "load volatile" : "load", type, type, EXPRS(arena, address));
    Function *load = call->function;
    if (!load->body->children.count)
        for (Space space = SPACE_CONSTANT; space >= SPACE_GLOBAL; space--)
            append_case(arena, load, 0, space,
                        expr_dereference(
                            arena, pointer_in(arena, space, type, qualifiers, parameter(arena, load, 0))));
    return call;
}

Expr *access_store(Accessors *accessors, unsigned qualifiers, Expr *address, Expr *value) {
    Arena *arena = accessors->arena;
    qualifiers &= QUALIFIER_VOLATILE;
    Expr *call = call_accessor(accessors, qualifiers ? "store volatile" : "store", value->type, value->type,
                               EXPRS(arena, address, value));
    Function *store = call->function;
    if (store->body->children.count)
        return call;
    for (Space space = SPACE_PRIVATE; space >= SPACE_GLOBAL; space--) {
        Expr *target = expr_dereference(
            arena, pointer_in(arena, space, value->type, qualifiers, parameter(arena, store, 0)));
        append_case(arena, store, 0, space, expr_assign(arena, target, parameter(arena, store, 1)));
    }
    return call;
}

Expr *access_builtin(Accessors *accessors, const Expr *call, size_t index, const Type *element) {
    Arena *arena = accessors->arena;
    Expr *dispatch = call_accessor(accessors, arena_printf(arena, "generic %s", call->text), element,
                                   call->type, call->operands);
    Function *function = dispatch->function;
    if (function->body->children.count)
        return dispatch;
    for (Space space = text_starts_with(call->text, "vload") ? SPACE_CONSTANT : SPACE_PRIVATE;
         space >= SPACE_GLOBAL; space--) {
        Exprs arguments = {0};
        for (size_t i = 0; i < call->operands.count; i++) {
            Expr *argument = parameter(arena, function, i);
            VECTOR_PUSH(arena, &arguments,
                        i == index ? pointer_in(arena, space, element, 0, argument) : argument);
        }
        Expr *result = expr_builtin(arena, call->text, call->type, arguments);
        if (space == SPACE_PRIVATE && builtin_is_atomic(call))
            result = access_private_atomic(accessors, result);
        append_case(arena, function, index, space, result);
    }
    return dispatch;
}

static Expr *atomic_result(Arena *arena, const char *operation, const Function *function, Variable *old) {
    static const struct {
        const char *name;
        Operator op;
    } arithmetic[] = {
        {"add", OP_ADD}, {"sub", OP_SUBTRACT}, {"and", OP_BIT_AND}, {"or", OP_BIT_OR}, {"xor", OP_BIT_XOR}};
    if (function->parameters.count == 1)
        return expr_binary(arena, text_equal(operation, "inc") ? OP_ADD : OP_SUBTRACT,
                           expr_variable(arena, old), expr_integer(arena, old->type, 1));
    Expr *value = parameter(arena, function, 1);
    for (size_t i = 0; i < COUNT_OF(arithmetic); i++)
        if (text_equal(operation, arithmetic[i].name))
            return expr_binary(arena, arithmetic[i].op, expr_variable(arena, old), value);
    if (text_equal(operation, "cmpxchg"))
        return expr_conditional(arena, expr_binary(arena, OP_EQUAL, expr_variable(arena, old), value),
                                parameter(arena, function, 2), expr_variable(arena, old));
    return text_equal(operation, "xchg")
               ? value
               : expr_builtin(arena, operation, old->type, EXPRS(arena, expr_variable(arena, old), value));
}

Expr *access_private_atomic(Accessors *accessors, const Expr *call) {
    Arena *arena = accessors->arena;
    Expr *plain = call_accessor(accessors, arena_printf(arena, "private %s", call->text), call->type,
                                call->type, call->operands);
    Function *function = plain->function;
    if (function->body->children.count)
        return plain;
    function->parameters.items[0]->name = "address";
    Variable *old = variable_new(arena, "old", call->type);
    const char *operation = strchr(strstr(call->text, "atom"), '_') + 1;
    if (text_starts_with(call->text, "cu_"))
        operation = arena_printf(arena, "cu_%s", operation);
    Expr *result = atomic_result(arena, operation, function, old);
    block_append(arena, function->body,
                 stmt_declare(arena, old, expr_dereference(arena, parameter(arena, function, 0))));
    block_append(
        arena, function->body,
        stmt_expr(arena, expr_assign(arena, expr_dereference(arena, parameter(arena, function, 0)), result)));
    block_append(arena, function->body, stmt_return(arena, expr_variable(arena, old)));
    return plain;
}
