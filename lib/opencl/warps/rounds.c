// Makes a stepped kernel's body: rounds in which each thread takes a turn at its step function. A work-item
// runs CU_THREADS_EACH threads, so a block may have more than the device allows.
#include "opencl/lower/library.h"
#include "opencl/warps/warps.h"

#include <cu2port/abi.h>

enum { PLACE_WORDS = 13 }; // as lib/opencl/targets/stepping.cl fills them

static const Type *one_for_each_thread(Arena *arena, const Type *type) {
    Type *array = arena_copy(arena, type_array(arena, type, 1), sizeof *array);
    array->count_macro = "CU_THREADS_EACH";
    return array;
}

static Expr *first_of(Arena *arena, Expr *array) {
    Expr *first = expr_decay(arena, array);
    first->type = type_in_space(arena, first->type, SPACE_PRIVATE);
    return first;
}

// `all` is an array, or a pointer to one.
static Expr *own_element(Arena *arena, Variable *all, Variable *own) {
    Expr *base = expr_variable(arena, all);
    return expr_index(arena, all->type->kind == TYPE_ARRAY ? first_of(arena, base) : base,
                      expr_variable(arena, own));
}

static Stmt *for_each_thread(Arena *arena, Variable *own, Stmt *body) {
    Expr *count = expr_operation_named(arena, BUILTIN_SCHEDULER, "cu_threads_each", own->type, NO_EXPRS);
    return library_count_up(arena, own, count, body);
}

static Function *make_turn(Stepper *stepper, const Function *kernel, const Step *step) {
    const KernelTree *tree = stepper->tree;
    Arena *arena = tree->arena;
    Function *turn =
        function_new(arena, arena_printf(arena, "%s turn", kernel->name), type_scalar(TYPE_VOID));
    Variable *frame = function_add_parameter(arena, turn, "frame", step->function->parameters.items[0]->type);
    Expr *ends = expr_binary(
        arena, OP_AND, scheduler_call(tree, "cu_step_begins", type_scalar(TYPE_BOOL), NO_EXPRS),
        expr_call(arena, step->function, EXPRS(arena, expr_variable(arena, frame), expr_uint(arena, 0))));
    Expr *exits = scheduler_call(tree, "cu_step_exits", type_scalar(TYPE_VOID), NO_EXPRS);
    block_append(arena, turn->body, stmt_if(arena, ends, stmt_expr(arena, exits), NULL));
    return placed_version(stepper, turn);
}

// A function of its own, so that no branch of it lies between the kernel's barriers.
static Expr *call_turns(Stepper *stepper, const Function *kernel, const Step *step, Exprs arrays) {
    Arena *arena = stepper->tree->arena;
    Function *turns =
        function_new(arena, arena_printf(arena, "%s turns", kernel->name), type_scalar(TYPE_VOID));
    Variable *frames = function_add_parameter(arena, turns, "frames", arrays.items[0]->type);
    Variable *places = function_add_parameter(arena, turns, "places", arrays.items[1]->type);
    Variable *own = variable_new(arena, "own", type_scalar(TYPE_U64));
    Exprs arguments = EXPRS(arena, expr_address_in(arena, own_element(arena, frames, own), SPACE_PRIVATE),
                            first_of(arena, own_element(arena, places, own)));
    Expr *turn = expr_call(arena, make_turn(stepper, kernel, step), arguments);
    block_append(arena, turns->body, for_each_thread(arena, own, stmt_expr(arena, turn)));
    turns->attribute = step->function->attribute;
    return expr_call(arena, turns, arrays);
}

static Stmt *start_threads(Arena *arena, const Function *kernel, const Step *step, Variable *frames,
                           Variable *places) {
    Variable *own = variable_new(arena, "own", type_scalar(TYPE_U64));
    Stmt *body = stmt_block(arena);
    for (size_t i = 0; i <= kernel->parameters.count; i++) {
        bool is_parameter = i < kernel->parameters.count;
        Expr *field = expr_member(arena, own_element(arena, frames, own),
                                  is_parameter ? step->parameters.items[i] : step->resume);
        Expr *value = is_parameter ? expr_variable(arena, kernel->parameters.items[i]) : expr_int(arena, 0);
        block_append(arena, body, stmt_expr(arena, expr_assign(arena, field, value)));
    }
    Exprs arguments =
        EXPRS(arena, first_of(arena, own_element(arena, places, own)), expr_variable(arena, own));
    block_append(arena, body,
                 stmt_expr(arena, expr_operation_named(arena, BUILTIN_SCHEDULER, "cu_step_locate",
                                                       type_scalar(TYPE_VOID), arguments)));
    return for_each_thread(arena, own, body);
}

void step_kernel(Stepper *stepper, Function *kernel, bool has_lockstep) {
    const KernelTree *tree = stepper->tree;
    Arena *arena = tree->arena;
    const Step *step = step_of(stepper, kernel, has_lockstep);
    Stmt *body = kernel->body = stmt_block(arena);
    Variable *frames = function_add_local(arena, kernel, "frames",
                                          one_for_each_thread(arena, type_record(arena, step->frame)));
    Variable *places =
        function_add_local(arena, kernel, "places",
                           one_for_each_thread(arena, type_array(arena, type_scalar(TYPE_U32), PLACE_WORDS)));
    block_append(arena, body, start_threads(arena, kernel, step, frames, places));
    block_append(
        arena, body,
        stmt_expr(arena, expr_operation(arena, BUILTIN_STEP_START, type_scalar(TYPE_VOID), NO_EXPRS)));

    Stmt *round = stmt_block(arena);
    Exprs arrays = EXPRS(arena, first_of(arena, expr_variable(arena, frames)),
                         first_of(arena, expr_variable(arena, places)));
    block_append(arena, round, stmt_expr(arena, call_turns(stepper, kernel, step, arrays)));
    Variable *goes_on = variable_new(arena, "goes_on", type_scalar(TYPE_BOOL));
    Exprs failure =
        EXPRS(arena, expr_variable(arena, tree->context), expr_int(arena, CU2PORT_FAULT_DEADLOCK));
    block_append(
        arena, round,
        stmt_declare(arena, goes_on, expr_operation(arena, BUILTIN_STEP_ROUND, goes_on->type, failure)));
    block_append(arena, round,
                 stmt_if(arena, expr_unary(arena, OP_NOT, expr_variable(arena, goes_on)),
                         stmt_new(arena, STMT_BREAK), NULL));
    block_append(arena, body, stmt_loop(arena, NULL, round));
    kernel->comment =
        "// Its threads wait for each other, so they take turns at running the step function above.";
    kernel->facts->flags |= CU2PORT_KERNEL_STEPPED;
}
