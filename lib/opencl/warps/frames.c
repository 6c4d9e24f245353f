// Turns a function that waits into one that can be left at each wait and entered there again. What it must
// remember lies in a frame, with the frames of the functions that it calls. It returns whether it has ended.
// lib/opencl/targets/stepping.cl has the scheduler.
#include "kernel/tree/gotos.h"
#include "opencl/warps/warps.h"

typedef struct {
    Stepper *stepper;
    Arena *arena;
    bool has_lockstep;
    Step *step;
    Variable *self, *place;
    Map fields;  // by variable, or by the Step of a callee
    Stmt *cases; // of the switch that resumes
} Builder;

static Field *add_field(Builder *builder, const char *name, const Type *type) {
    Record *frame = builder->step->frame;
    Field *field = record_add_field(builder->arena, frame, name, type, frame->size);
    frame->size += type_size(type);
    return field;
}

static Field *keep_variable(Builder *builder, const Variable *variable) {
    Field *field = add_field(builder, variable->name, variable->type);
    field->is_volatile = variable->is_volatile;
    field->align = variable->align;
    map_put_pointer(builder->arena, &builder->fields, variable, field);
    return field;
}

static Expr *in_frame(Builder *builder, Field *field) {
    Arena *arena = builder->arena;
    return expr_member(arena, expr_dereference(arena, expr_variable(arena, builder->self)), field);
}

static void append_assignment(Arena *arena, Stmt *out, Expr *target, Expr *value) {
    block_append(arena, out, stmt_expr(arena, expr_assign(arena, target, value)));
}

static Expr *private_address(Arena *arena, Expr *lvalue) {
    return expr_address_in(arena, lvalue, SPACE_PRIVATE);
}

Expr *scheduler_call(const KernelTree *tree, const char *name, const Type *result, Exprs operands) {
    Exprs arguments = EXPRS(tree->arena, expr_variable(tree->arena, tree->scratch));
    FOR_EACH (argument, operands)
        VECTOR_PUSH(tree->arena, &arguments, expr_clone(tree->arena, *argument));
    return expr_operation_named(tree->arena, BUILTIN_SCHEDULER, name, result, arguments);
}

static Expr *place_after(Builder *builder, uint32_t earlier) {
    return expr_binary(builder->arena, OP_ADD, expr_variable(builder->arena, builder->place),
                       expr_uint(builder->arena, earlier));
}

// Returns the label at which the next turn starts, for the caller to place.
static Stmt *append_resumption(Builder *builder, Stmt *out) {
    Arena *arena = builder->arena;
    int number = (int)builder->cases->children.count / 2 + 1;
    Label *label = label_new(arena, arena_printf(arena, "resume %d", number));
    Stmt *choice = stmt_new(arena, STMT_CASE);
    choice->expr = expr_int(arena, number);
    block_append(arena, builder->cases, choice);
    block_append(arena, builder->cases, stmt_goto(arena, label));
    append_assignment(arena, out, in_frame(builder, builder->step->resume), expr_int(arena, number));
    return stmt_label(arena, label);
}

static void append_pause_if(Arena *arena, Stmt *out, Expr *test) {
    block_append(arena, out, stmt_if(arena, test, stmt_return(arena, expr_bool(arena, false)), NULL));
}

// Each of the next two returns the wait's result, or NULL.
static Expr *append_builtin_wait(Builder *builder, Stmt *out, const Expr *wait) {
    static const char *const endings[BUILTIN_COUNT] = {
        [BUILTIN_BLOCK_SYNC] = "cu_met_barrier",   [BUILTIN_BLOCK_COUNT] = "cu_met_count",
        [BUILTIN_WARP_SYNC] = "cu_met_sync",       [BUILTIN_WARP_BALLOT] = "cu_met_ballot",
        [BUILTIN_WARP_SHUFFLE] = "cu_met_shuffle", [BUILTIN_WARP_MATCH] = "cu_met_match",
        [BUILTIN_WARP_REDUCE] = "cu_met_reduce"};
    Arena *arena = builder->arena;
    const KernelTree *tree = builder->stepper->tree;
    bool is_warps = builtin_operation(wait->builtin)->waiters == WAITS_WARP;
    Expr *offered = wait->operands.count > is_warps ? operand(wait, is_warps) : expr_int(arena, 0);
    const char *name = wait->builtin == BUILTIN_YIELD ? "cu_step_yields"
                       : is_warps                     ? "cu_step_meets"
                                                      : "cu_step_arrives";
    Exprs operands =
        wait->builtin == BUILTIN_YIELD ? EXPRS(arena, expr_variable(arena, tree->context))
        : is_warps ? EXPRS(arena, place_after(builder, ++builder->step->places), operand(wait, 0), offered)
                   : EXPRS(arena, offered);
    Stmt *resumption = append_resumption(builder, out);
    append_pause_if(arena, out, scheduler_call(tree, name, type_scalar(TYPE_BOOL), operands));
    block_append(arena, out, resumption);
    return endings[wait->builtin] ? scheduler_call(tree, endings[wait->builtin], wait->type, wait->operands)
                                  : NULL;
}

static Expr *append_call(Builder *builder, Stmt *out, const Expr *call, bool uses_result) {
    Arena *arena = builder->arena;
    const Step *callee = step_of(builder->stepper, call->function, builder->has_lockstep);
    Field *frame = map_get_pointer(&builder->fields, callee);
    if (!frame)
        map_put_pointer(arena, &builder->fields, callee,
                        frame = add_field(builder, call->function->name, type_record(arena, callee->frame)));
    for (size_t i = 0; i < call->operands.count; i++)
        append_assignment(arena, out,
                          expr_member(arena, in_frame(builder, frame), callee->parameters.items[i]),
                          operand(call, i));
    append_assignment(arena, out, expr_member(arena, in_frame(builder, frame), callee->resume),
                      expr_int(arena, 0));
    block_append(arena, out, append_resumption(builder, out));
    Exprs arguments = EXPRS(arena, private_address(arena, in_frame(builder, frame)),
                            place_after(builder, builder->step->places));
    builder->step->places += callee->places;
    append_pause_if(arena, out, expr_unary(arena, OP_NOT, expr_call(arena, callee->function, arguments)));
    return uses_result ? expr_member(arena, in_frame(builder, frame), callee->returned) : NULL;
}

static void convert_block(Builder *builder, Stmt *block, bool lives_on);

// Lanes in step start each turn of a loop together.
static void wait_at_end_of_turn(Builder *builder, Stmt *loop) {
    if (!builder->has_lockstep || stmt_waiters(&builder->stepper->waits, loop) == WAITS_NOBODY)
        return;
    if (stmt_holds(loop->body, STMT_CONTINUE))
        continues_to_gotos(builder->arena, loop);
    block_append(builder->arena, loop->body, stmt_lockstep_wait(builder->arena));
}

// With `lives_on`, a wait comes later in the scope of what the statement declares.
static void append_converted(Builder *builder, Stmt *out, Stmt *stmt, bool lives_on) {
    Arena *arena = builder->arena;
    Waits *waits = &builder->stepper->waits;
    const Expr *wait = stmt_wait_call(waits, stmt);
    if (wait)
        stmt->expr = wait->kind == EXPR_CALL ? append_call(builder, out, wait, stmt->kind == STMT_DECLARE)
                                             : append_builtin_wait(builder, out, wait);
    if (stmt->kind == STMT_DECLARE && lives_on) {
        Field *field = keep_variable(builder, stmt->variable);
        if (stmt->expr)
            append_placed_initialization(arena, out, in_frame(builder, field), stmt->expr);
        return;
    }
    if (stmt->kind == STMT_RETURN) {
        if (stmt->expr && builder->step->returned)
            append_assignment(arena, out, in_frame(builder, builder->step->returned), stmt->expr);
        else if (stmt->expr)
            block_append(arena, out, stmt_expr(arena, stmt->expr));
        stmt->expr = expr_bool(arena, true);
    } else if (stmt->kind == STMT_LOOP) {
        wait_at_end_of_turn(builder, stmt);
        convert_block(builder, stmt->init, stmt_holds_wait(waits, stmt));
    }
    convert_block(builder, stmt->kind == STMT_BLOCK ? stmt : stmt->body, false);
    convert_block(builder, stmt->otherwise, false);
    if (stmt->kind != STMT_EXPR || stmt->expr)
        block_append(arena, out, stmt);
}

static void convert_block(Builder *builder, Stmt *block, bool lives_on) {
    if (!block)
        return;
    Stmts children = block->children;
    size_t before_wait = children.count;
    while (before_wait && !stmt_holds_wait(&builder->stepper->waits, children.items[before_wait - 1]))
        before_wait--;
    block->children = (Stmts){0};
    for (size_t i = 0; i < children.count; i++) {
        size_t first = block->children.count;
        append_converted(builder, block, children.items[i], lives_on || i + 1 < before_wait);
        if (first < block->children.count && block->children.items[first] != children.items[i])
            stmt_move_comment(block->children.items[first], children.items[i]);
    }
}

static void move_to_frame(Expr *expr, void *data) {
    Builder *builder = data;
    Field *field = expr->kind == EXPR_VARIABLE ? map_get_pointer(&builder->fields, expr->variable) : NULL;
    if (field)
        *expr = *in_frame(builder, field);
}

const Step *step_of(Stepper *stepper, const Function *original, bool has_lockstep) {
    Arena *arena = stepper->tree->arena;
    Step *step = map_get_pointer(&stepper->steps[has_lockstep], original);
    if (step)
        return step;
    map_put_pointer(arena, &stepper->steps[has_lockstep], original, step = ARENA_NEW(arena, Step));
    Function *function = step->function = function_clone(arena, original);
    step->frame = ARENA_NEW(arena, Record);
    *step->frame = (Record){.name = arena_printf(arena, "%s frame", function->name),
                            .align = 1,
                            .is_frame = true,
                            .is_users = !function->is_library};
    Builder builder = {stepper, arena, has_lockstep, step, .cases = stmt_block(arena)};
    step->resume = add_field(&builder, "resume", type_scalar(TYPE_I32));
    if (function->result->kind != TYPE_VOID)
        step->returned = add_field(&builder, "returned", function->result);
    FOR_EACH (parameter, function->parameters)
        VECTOR_PUSH(arena, &step->parameters, keep_variable(&builder, *parameter));
    function->parameters = (Variables){0};
    builder.self = function_add_parameter(
        arena, function, "self",
        type_in_space(arena, type_pointer(arena, type_record(arena, step->frame), 0), SPACE_PRIVATE));
    builder.place = function_add_parameter(arena, function, "place", type_scalar(TYPE_U32));

    convert_block(&builder, function->body, false);
    walk_exprs(function->body, move_to_frame, &builder);
    Stmt *resume = stmt_new(arena, STMT_SWITCH);
    resume->expr = in_frame(&builder, step->resume);
    resume->body = builder.cases;
    block_prepend(arena, function->body, resume);
    if (function->body->children.items[function->body->children.count - 1]->kind != STMT_RETURN)
        block_append(arena, function->body, stmt_return(arena, expr_bool(arena, true)));
    function->name = arena_printf(arena, "%s step", function->name);
    function->result = type_scalar(TYPE_BOOL);
    function->attribute = "CU_STEPPED";
    function->has_frame = true;
    function->is_kernel = function->never_inline = false;
    return step;
}
