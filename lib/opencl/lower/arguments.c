// OpenCL C 1.2 has no writable variables at file scope, and local memory only in a kernel's top scope
// (section 6.5). So kernels receive or declare them, and pass their addresses down. Gives kernels the
// parameters that cu2port/abi.h lists.
// Needs: spaces known. Leaves: a function uses only tables and what it declares.
#include "kernel/analysis/writes.h"
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

#include <cu2port/abi.h>

enum { DYNAMIC_SHARED_ALIGNMENT = 16 };

typedef struct {
    Variables hidden; // in the order of first use
    Map pointers;     // what stands for each of them, and for each extern __shared__ array
} Needs;

typedef struct {
    KernelTree *tree;
    Arena *arena;
    Variable *dynamic_shared;
    Map needs; // by function
    Function *function;
    Needs *own;
    Stmts prologue;
} Threader;

static const Type *pointer_type(Arena *arena, const Variable *variable) {
    if (variable->storage == STORAGE_RUNTIME)
        return variable->type;
    const Type *element = variable->type->kind == TYPE_ARRAY ? variable->type->element : variable->type;
    const Type *pointer = type_pointer(arena, element, variable->is_volatile ? QUALIFIER_VOLATILE : 0);
    return type_in_space(arena, pointer, variable->storage == STORAGE_SYMBOL ? SPACE_GLOBAL : SPACE_LOCAL);
}

// In a kernel, a __shared__ variable stands for itself.
static Variable *pointer_for(Threader *threader, Variable *variable) {
    Arena *arena = threader->arena;
    Variable *pointer = map_get_pointer(&threader->own->pointers, variable);
    if (pointer)
        return pointer;
    pointer = variable_new(arena, variable->name, pointer_type(arena, variable));
    pointer->is_dynamic_shared_base = variable == threader->dynamic_shared;
    if (variable->storage == STORAGE_DYNAMIC_SHARED) {
        Expr *base = expr_variable(arena, pointer_for(threader, threader->dynamic_shared));
        VECTOR_PUSH(arena, &threader->prologue,
                    stmt_declare(arena, pointer, expr_cast(arena, pointer->type, base)));
    } else {
        VECTOR_PUSH(arena, &threader->own->hidden, variable);
    }
    if (variable->storage == STORAGE_SHARED && threader->function->is_kernel)
        pointer = variable;
    map_put_pointer(arena, &threader->own->pointers, variable, pointer);
    return pointer;
}

static Expr *address_of(Threader *threader, Variable *variable) {
    Arena *arena = threader->arena;
    Variable *pointer = pointer_for(threader, variable);
    Expr *use = expr_variable(arena, pointer);
    if (pointer != variable)
        return use;
    Expr *address = variable->type->kind == TYPE_ARRAY ? expr_decay(arena, use) : expr_address(arena, use);
    address->type = pointer_type(arena, variable);
    return address;
}

static void replace_variable(Threader *threader, Expr *use) {
    Arena *arena = threader->arena;
    Variable *variable = use->variable;
    if (variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_TABLE ||
        pointer_for(threader, variable) == variable)
        return;
    Expr *address = address_of(threader, variable);
    if (variable->type->kind == TYPE_ARRAY) {
        const Type *whole = type_pointer(arena, variable->type, address->type->qualifiers);
        address = expr_cast(arena, type_in_space(arena, whole, address->type->space), address);
    }
    *use = variable->storage == STORAGE_RUNTIME ? *address : *expr_dereference(arena, address);
}

// Undoes what replace_variable did to an array, where only its first element's address was wanted.
static void simplify_address(Expr *expr) {
    if (operand(expr, 0)->kind != EXPR_DEREFERENCE)
        return;
    Expr *pointer = operand(operand(expr, 0), 0);
    if (expr->kind == EXPR_DECAY && pointer->kind == EXPR_CAST)
        pointer = operand(pointer, 0);
    if (pointer->kind == EXPR_VARIABLE && type_equal(pointer->type, expr->type) &&
        pointer->type->qualifiers == expr->type->qualifiers)
        *expr = *pointer;
}

static void thread(Expr *expr, void *data) {
    Threader *threader = data;
    if (expr->kind == EXPR_VARIABLE) {
        replace_variable(threader, expr);
    } else if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY) {
        simplify_address(expr);
    } else if (expr->kind == EXPR_CALL) {
        const Needs *needs = map_get_pointer(&threader->needs, expr->function);
        FOR_EACH (variable, needs->hidden)
            VECTOR_PUSH(threader->arena, &expr->operands, address_of(threader, *variable));
    }
}

static const Type *bytes_record(Arena *arena, const char *name, uint64_t size, uint64_t align) {
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.name = name, .size = size, .align = align};
    const Type *unit = type_integer(align, false);
    record_add_field(arena, record, "words", type_array(arena, unit, size / type_size(unit)), 0);
    return type_record(arena, record);
}

// Section 6.9 bars bool and pointers to pointers from a kernel's parameters, and from records passed by
// value. And PoCL gives all threads one copy of a record, so a thread that may change it makes its own.
static void make_passable(Threader *threader, Variable **parameter) {
    Arena *arena = threader->arena;
    Variable *local = *parameter;
    const Type *type = local->type;
    const Type *passed = NULL;
    if (type->kind == TYPE_BOOL)
        passed = type_scalar(TYPE_U8);
    else if (type->kind == TYPE_POINTER && type_innermost(type->element)->kind == TYPE_POINTER)
        passed = type_in_space(arena, type_pointer(arena, type_scalar(TYPE_VOID), 0), SPACE_GLOBAL);
    else if (type->kind == TYPE_RECORD && (type_holds(type, TYPE_POINTER) || type_holds(type, TYPE_BOOL)))
        passed = bytes_record(arena, arena_printf(arena, "%s bytes", type->record->name), type_size(type),
                              type_align(type));
    else if (type->kind == TYPE_RECORD && parameter_may_change(threader->function, local))
        passed = type;
    if (!passed)
        return;
    *parameter = variable_new(arena, arena_printf(arena, "%s_argument", local->name), passed);
    Expr *value = expr_variable(arena, *parameter);
    if (type->kind == TYPE_RECORD && passed != type) {
        Expr *address = expr_address_in(arena, value, SPACE_PRIVATE);
        value = expr_dereference(
            arena,
            expr_cast(arena, type_in_space(arena, type_pointer(arena, type, 0), SPACE_PRIVATE), address));
    }
    VECTOR_PUSH(arena, &threader->prologue, stmt_declare(arena, local, expr_convert(arena, type, value)));
}

static bool receive(Threader *threader, const Variable *variable) {
    Variable *pointer = map_get_pointer(&threader->own->pointers, variable);
    if (pointer) {
        VECTOR_PUSH(threader->arena, &threader->function->parameters, pointer);
        make_passable(threader,
                      &threader->function->parameters.items[threader->function->parameters.count - 1]);
    }
    return pointer != NULL;
}

static void finish_kernel(Threader *threader) {
    Arena *arena = threader->arena;
    KernelFacts *facts = threader->function->facts;
    FOR_EACH (parameter, threader->function->parameters)
        make_passable(threader, parameter);
    FOR_EACH (entry, threader->own->hidden) {
        Variable *variable = *entry;
        if (variable->storage == STORAGE_SYMBOL) {
            receive(threader, variable);
            VECTOR_PUSH(arena, &facts->symbols, variable->symbol_index);
        } else if (variable->storage == STORAGE_SHARED) {
            VECTOR_PUSH(arena, &threader->prologue, stmt_declare(arena, variable, NULL));
            facts->static_shared_size += type_size(variable->type);
        }
    }
    facts->flags |= receive(threader, threader->tree->context) ? CU2PORT_KERNEL_CONTEXT : 0;
    facts->flags |= receive(threader, threader->dynamic_shared) ? CU2PORT_KERNEL_DYNAMIC_SHARED : 0;
    if (receive(threader, threader->tree->scratch)) {
        facts->flags |= CU2PORT_KERNEL_SCRATCH;
        Exprs scratch = EXPRS(arena, address_of(threader, threader->tree->scratch));
        VECTOR_PUSH(
            arena, &threader->prologue,
            stmt_expr(arena, expr_builtin(arena, "CU_FIND_SCRATCH", type_scalar(TYPE_VOID), scratch)));
    }
}

void pass_hidden_arguments(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Arena *arena = tree->arena;
    const Type *aligned =
        bytes_record(arena, "$aligned_bytes", DYNAMIC_SHARED_ALIGNMENT, DYNAMIC_SHARED_ALIGNMENT);
    Threader threader = {.tree = tree, .arena = arena};
    threader.dynamic_shared = variable_new(
        arena, "$dynamic_shared", type_in_space(arena, type_pointer(arena, aligned, 0), SPACE_LOCAL));
    threader.dynamic_shared->storage = STORAGE_RUNTIME;
    Functions functions = tree_functions(tree);
    FOR_EACH (entry, functions) {
        Function *function = threader.function = *entry;
        threader.own = ARENA_NEW(arena, Needs);
        threader.prologue = (Stmts){0};
        map_put_pointer(arena, &threader.needs, function, threader.own);
        walk_exprs(function->body, thread, &threader);
        if (function->is_kernel)
            finish_kernel(&threader);
        else
            FOR_EACH (variable, threader.own->hidden)
                VECTOR_PUSH(arena, &function->parameters, pointer_for(&threader, *variable));
        FOR_EACH (stmt, function->body->children)
            VECTOR_PUSH(arena, &threader.prologue, *stmt);
        function->body->children = threader.prologue;
    }
}
