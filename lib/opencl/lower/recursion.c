// OpenCL C has no recursion (section 6.9.i). The functions of a cycle become one, which keeps their variables
// in an array of frames and calls by goto. A call past the last frame fails the launch.
// Leaves: a call graph with no cycle.
#include "kernel/tree/builtins.h"
#include "kernel/tree/hoist.h"
#include "kernel/tree/initialize.h"
#include "kernel/tree/query.h"
#include "opencl/passes.h"

#include <string.h>

enum { FEWEST_FRAMES = 32, MOST_FRAMES = 256, STACK_SIZE = 32768 };

typedef struct {
    Function *clone;
    Label *entry;
    Field *result;
} Member;

typedef struct {
    Arena *arena;
    Map members; // by original function
    Map fields;  // by variable
    Record *record;
    Field *resume; // in a caller's frame: the number of the call to come back to
    Variable *frame;
    Label *leave;
    Stmt *returns; // the body of the switch that comes back
    Exprs depth_limits;
    Variable *stack;
    Label *overflow;
    const Member *current;
} Machine;

static Field *add_field(Machine *machine, const char *name, const Type *type, uint64_t align) {
    Record *record = machine->record;
    align = align > type_align(type) ? align : type_align(type);
    Field *field =
        record_add_field(machine->arena, record, name, type, (record->size + align - 1) / align * align);
    record->size = field->offset + type_size(type);
    record->align = align > record->align ? align : record->align;
    return field;
}

// `level` is 0 for the current frame, and 1 for a callee's.
static Expr *in_frame(Machine *machine, int level, Field *field) {
    Arena *arena = machine->arena;
    Expr *frame = expr_variable(arena, machine->frame);
    return expr_member(
        arena, level ? expr_index(arena, frame, expr_int(arena, level)) : expr_dereference(arena, frame),
        field);
}

static Expr *variable_in_frame(Machine *machine, int level, const Variable *variable) {
    Field *field = map_get_pointer(&machine->fields, variable);
    if (!field) {
        field = add_field(machine, variable->name, variable->type, variable->align);
        field->is_volatile = variable->is_volatile;
        map_put_pointer(machine->arena, &machine->fields, variable, field);
    }
    return in_frame(machine, level, field);
}

static void move_to_frame(Expr *expr, void *machine) {
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_AUTOMATIC)
        *expr = *variable_in_frame(machine, 0, expr->variable);
}

static bool is_recursive_call(const Expr *expr, void *machine) {
    return expr->kind == EXPR_CALL && map_get_pointer(&((Machine *)machine)->members, expr->function);
}

static Stmt *move_frame(Machine *machine, Operator op) {
    return stmt_expr(machine->arena,
                     expr_unary(machine->arena, op, expr_variable(machine->arena, machine->frame)));
}

static Expr *is_at_frame(Machine *machine, Expr *index) {
    Arena *arena = machine->arena;
    Expr *frame = expr_binary(arena, OP_ADD, expr_decay(arena, expr_variable(arena, machine->stack)), index);
    return expr_binary(arena, OP_EQUAL, expr_variable(arena, machine->frame), frame);
}

// Returns the call's value, or NULL.
static Expr *append_call(Machine *machine, Stmt *block, const Expr *call) {
    Arena *arena = machine->arena;
    const Member *callee = map_get_pointer(&machine->members, call->function);
    Label *back = label_new(arena, "back");
    int number = (int)machine->returns->children.count / 2;
    Stmt *choice = stmt_new(arena, STMT_CASE);
    choice->expr = expr_int(arena, number);
    block_append(arena, machine->returns, choice);
    block_append(arena, machine->returns, stmt_goto(arena, back));

    Expr *last = expr_int(arena, 0); // set when the frame's size is known
    VECTOR_PUSH(arena, &machine->depth_limits, last);
    block_append(arena, block,
                 stmt_if(arena, is_at_frame(machine, last), stmt_goto(arena, machine->overflow), NULL));
    for (size_t i = 0; i < call->operands.count; i++)
        block_append_initialization(arena, block,
                                    variable_in_frame(machine, 1, callee->clone->parameters.items[i]),
                                    operand(call, i));
    block_append_initialization(arena, block, in_frame(machine, 0, machine->resume), expr_int(arena, number));
    block_append(arena, block, move_frame(machine, OP_POST_INCREMENT));
    block_append(arena, block, stmt_goto(arena, callee->entry));
    block_append(arena, block, stmt_label(arena, back));
    return callee->result ? in_frame(machine, 1, callee->result) : NULL;
}

static void append_rewritten(Machine *machine, Stmt *block, Stmt *stmt) {
    Arena *arena = machine->arena;
    bool calls = stmt->expr && is_recursive_call(stmt->expr, machine);
    Expr *value = calls ? append_call(machine, block, stmt->expr) : stmt->expr;
    if (stmt->kind == STMT_DECLARE) {
        if (value)
            block_append_initialization(arena, block, variable_in_frame(machine, 0, stmt->variable), value);
    } else if (stmt->kind == STMT_RETURN) {
        if (value)
            block_append(
                arena, block,
                stmt_expr(arena,
                          machine->current->result
                              ? expr_assign(arena, in_frame(machine, 0, machine->current->result), value)
                              : value));
        block_append(arena, block, stmt_goto(arena, machine->leave));
    } else if (!calls) {
        block_append(arena, block, stmt);
    }
}

static void rewrite_block(Stmt *block, void *machine) {
    Stmts children = block->children;
    block->children = (Stmts){0};
    FOR_EACH (child, children) {
        size_t first = block->children.count;
        append_rewritten(machine, block, *child);
        if (first < block->children.count && block->children.items[first] != *child)
            stmt_move_comment(block->children.items[first], *child);
    }
}

static void append_member(Machine *machine, Stmt *body, const Member *member) {
    Arena *arena = machine->arena;
    machine->current = member;
    hoist_calls(&(Hoister){.arena = arena, .is_call = is_recursive_call, .data = machine}, member->clone);
    walk_exprs(member->clone->body, move_to_frame, machine);
    walk_stmts(member->clone->body, rewrite_block, machine);
    block_append(arena, body, stmt_label(arena, member->entry));
    FOR_EACH (stmt, member->clone->body->children)
        block_append(arena, body, *stmt);
    if (body->children.items[body->children.count - 1]->kind != STMT_GOTO)
        block_append(arena, body, stmt_goto(arena, machine->leave));
}

static void append_endings(Machine *machine, Stmt *body, const Member *first, unsigned depth) {
    Arena *arena = machine->arena;
    Expr *result = first->result ? in_frame(machine, 0, first->result) : NULL;
    Stmt *come_back = stmt_new(arena, STMT_SWITCH);
    come_back->expr = in_frame(machine, 0, machine->resume);
    come_back->body = machine->returns;
    block_append(arena, body, stmt_label(arena, machine->leave));
    block_append(arena, body,
                 stmt_if(arena, is_at_frame(machine, expr_int(arena, 0)), stmt_return(arena, result), NULL));
    block_append(arena, body, move_frame(machine, OP_POST_DECREMENT));
    block_append(arena, body, come_back);

    const char *text =
        arena_printf(arena, "cu2port: recursion is deeper than %u calls, the limit on OpenCL\n", depth);
    Expr *message = expr_decay(arena, expr_string(arena, text, strlen(text)));
    block_append(arena, body, stmt_label(arena, machine->overflow));
    block_append(
        arena, body,
        stmt_expr(arena, expr_operation(arena, BUILTIN_FAIL, type_scalar(TYPE_VOID), EXPRS(arena, message))));
    block_append(arena, body, stmt_return(arena, result ? expr_zero(arena, result->type) : NULL));
}

static unsigned size_stack(Machine *machine, Type *stack) {
    Record *record = machine->record;
    record->size = (record->size + record->align - 1) / record->align * record->align;
    uint64_t fitting = STACK_SIZE / record->size;
    stack->count = fitting < FEWEST_FRAMES ? FEWEST_FRAMES : fitting > MOST_FRAMES ? MOST_FRAMES : fitting;
    FOR_EACH (last, machine->depth_limits)
        (*last)->integer = stack->count - 1;
    return (unsigned)stack->count;
}

// A body for the first function of the cycle, which runs the others too.
static Stmt *build_machine(Arena *arena, Functions cycle, Diagnostics *diags) {
    const Function *first = cycle.items[0];
    Machine machine = {.arena = arena,
                       .record = ARENA_NEW(arena, Record),
                       .leave = label_new(arena, "leave"),
                       .returns = stmt_block(arena),
                       .overflow = label_new(arena, "overflow")};
    machine.record->name = arena_printf(arena, "%s frame", first->name);
    machine.record->is_users = !first->is_library;
    machine.resume = add_field(&machine, "resume", type_scalar(TYPE_I32), 0);
    Type *stack = ARENA_NEW(arena, Type);
    *stack = *type_array(arena, type_record(arena, machine.record), 0);
    machine.stack = variable_new(arena, "stack", stack);
    machine.frame = variable_new(arena, "frame", type_pointer(arena, stack->element, 0));
    Member *members = ARENA_ARRAY(arena, Member, cycle.count);
    for (size_t i = 0; i < cycle.count; i++) {
        const Function *function = cycle.items[i];
        members[i] = (Member){function_clone(arena, function),
                              label_new(arena, arena_printf(arena, "enter %s", function->name)),
                              function->result->kind == TYPE_VOID
                                  ? NULL
                                  : add_field(&machine, "returned", function->result, 0)};
        map_put_pointer(arena, &machine.members, function, &members[i]);
    }

    Stmt *body = stmt_block(arena);
    block_append(arena, body, stmt_declare(arena, machine.stack, NULL));
    block_append(arena, body,
                 stmt_declare(arena, machine.frame, expr_decay(arena, expr_variable(arena, machine.stack))));
    for (size_t i = 0; i < first->parameters.count; i++)
        block_append_initialization(arena, body,
                                    variable_in_frame(&machine, 0, members->clone->parameters.items[i]),
                                    expr_variable(arena, first->parameters.items[i]));
    for (size_t i = 0; i < cycle.count; i++)
        append_member(&machine, body, &members[i]);
    unsigned depth = size_stack(&machine, stack);
    append_endings(&machine, body, members, depth);

    Diagnostic *note =
        diag_note(diags, RULE_RECURSION, first->location,
                  "'%s' is recursive: on OpenCL a launch fails past %u calls", first->name, depth);
    diag_advise(diags, note, "to go deeper, rewrite it as a loop with an explicit stack");
    return body;
}

typedef struct {
    Arena *arena;
    Map reached; // by at least one call
} Reach;

static void reach_callee(Expr *expr, void *data) {
    Reach *reach = data;
    if (expr->kind != EXPR_CALL || map_get_pointer(&reach->reached, expr->function))
        return;
    map_put_pointer(reach->arena, &reach->reached, expr->function, expr);
    walk_exprs(expr->function->body, reach_callee, reach);
}

static bool calls_later_function(const Expr *expr, void *finished) {
    return expr->kind == EXPR_CALL && !map_get_pointer(finished, expr->function);
}

static bool has_cycle(Arena *arena, Functions callees_first) {
    Map finished = {0};
    FOR_EACH (function, callees_first) {
        if (stmt_any((*function)->body, calls_later_function, &finished))
            return true;
        map_put_pointer(arena, &finished, *function, *function);
    }
    return false;
}

// The function, then the others that it calls and that call it. Empty when it is not recursive.
static Functions cycle_of(Arena *arena, Functions functions, const Reach *reaches, size_t index) {
    Functions cycle = {0};
    Function *function = functions.items[index];
    if (map_get_pointer(&reaches[index].reached, function))
        VECTOR_PUSH(arena, &cycle, function);
    for (size_t i = 0; i < functions.count; i++)
        if (i != index && map_get_pointer(&reaches[index].reached, functions.items[i]) &&
            map_get_pointer(&reaches[i].reached, function))
            VECTOR_PUSH(arena, &cycle, functions.items[i]);
    return cycle;
}

void lower_recursion(KernelTree *tree, Diagnostics *diags) {
    Arena *arena = tree->arena;
    Functions functions = tree_functions(tree);
    if (!has_cycle(arena, functions))
        return;
    Reach *reaches = ARENA_ARRAY(arena, Reach, functions.count);
    for (size_t i = 0; i < functions.count; i++) {
        reaches[i].arena = arena;
        walk_exprs(functions.items[i]->body, reach_callee, &reaches[i]);
    }
    // Each machine is built from the original bodies, so none is replaced before all are built.
    Function *lowered = ARENA_ARRAY(arena, Function, functions.count);
    for (size_t i = 0; i < functions.count; i++) {
        Functions cycle = cycle_of(arena, functions, reaches, i);
        lowered[i] = *functions.items[i];
        if (!cycle.count)
            continue;
        lowered[i].body = build_machine(arena, cycle, diags);
        lowered[i].never_inline = lowered[i].has_frame = true;
        FOR_EACH (member, cycle)
            lowered[i].ignores_aliasing |= (*member)->ignores_aliasing;
    }
    for (size_t i = 0; i < functions.count; i++)
        *functions.items[i] = lowered[i];
}
