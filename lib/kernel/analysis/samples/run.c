// Runs a kernel's statements for the sample warps. Loops are cut short. Later runs force each arm that no
// lane took, and put warps into each statement that too few reached, so no condition can hide an access.
#include "kernel/analysis/samples/samples.h"

enum {
    FEWEST_TURNS = 2,       // show a dependence from one turn on the last
    MOST_TURNS = 12,        // halve a block's size down to one
    STEPS_OF_LOOP = 4000,   // after which it gets no more than the fewest turns
    STEPS_OF_NEST = 100000, // after which it gets no more
    LARGEST_FOLLOWED = 200, // a larger function that makes no access is taken to compute data
    MOST_RUNS = 4,
    ENOUGH_WARPS = 4, // to see a statement with blocks and arguments that suit it
    LARGEST_ARGUMENT_ARRAY = 8,
};

enum { ARM_THEN = 1, ARM_OTHERWISE = 2 };

// Of a function, with those that it calls.
typedef struct {
    Sampler *sampler;
    uint64_t size;
    bool matters; // it reaches memory that other threads can, or orders accesses
    bool has_shared, has_volatiles, has_rows, stores;
} Weight;

static void run(Sampler *sampler, const Stmt *stmt);
static Weight weight_of(Sampler *sampler, const Function *function);

static void weigh(Expr *expr, void *data) {
    Weight *weight = data;
    Space space = lvalue_space(expr);
    bool orders = expr->kind == EXPR_BUILTIN && builtin_operation(expr->builtin)->effect == EFFECT_ORDERS;
    Weight own = {.size = 1,
                  .matters = orders || (space != SPACE_PRIVATE && space != SPACE_CONSTANT),
                  .has_shared = space == SPACE_LOCAL || space == SPACE_GENERIC,
                  .has_volatiles = ((expr_qualifiers(expr) & QUALIFIER_VOLATILE) && space != SPACE_PRIVATE) ||
                                   (orders && builtin_operation(expr->builtin)->waiters == WAITS_NOBODY),
                  .has_rows = expr_is_axis_query(expr, BUILTIN_THREAD_INDEX, 1),
                  .stores = expr_is_store(expr) && lvalue_space(operand(expr, 0)) != SPACE_PRIVATE};
    if (expr->kind == EXPR_CALL)
        own = weight_of(weight->sampler, expr->function);
    weight->size += weight->size > LARGEST_FOLLOWED ? 0 : own.size;
    weight->matters |= own.matters;
    weight->has_volatiles |= own.has_volatiles;
    weight->has_shared |= own.has_shared;
    weight->has_rows |= own.has_rows;
    weight->stores |= own.stores;
}

static Weight weight_of(Sampler *sampler, const Function *function) {
    Weight *weight = map_get_pointer(&sampler->weights, function);
    if (!weight) {
        map_put_pointer(sampler->arena, &sampler->weights, function,
                        weight = ARENA_NEW(sampler->arena, Weight));
        weight->sampler = sampler;
        walk_exprs(function->body, weigh, weight);
    }
    return *weight;
}

static void park(Sampler *sampler, const void *place, Lanes lanes) {
    Lanes *waiting = map_get_pointer(&sampler->waiting, place);
    if (!waiting)
        map_put_pointer(sampler->arena, &sampler->waiting, place, waiting = ARENA_NEW(sampler->arena, Lanes));
    lanes_add(waiting, &lanes);
    lanes_remove(&sampler->active, &lanes);
}

static bool is_awaited(const Sampler *sampler, const void *place) {
    const Lanes *waiting = map_get_pointer(&sampler->waiting, place);
    return waiting && lanes_any(waiting);
}

static void join(Sampler *sampler, const void *place) {
    if (!is_awaited(sampler, place))
        return;
    Lanes *waiting = map_get_pointer(&sampler->waiting, place);
    lanes_add(&sampler->active, waiting);
    *waiting = (Lanes){0};
}

static void assign(Sampler *sampler, const void *owner, const Type *type, const Value *value) {
    Value *address = value_new(sampler);
    memory_address_of(sampler, owner, SPACE_PRIVATE, address);
    memory_store(sampler, type, address, value);
    value_free(sampler, address);
}

static void forget(Sampler *sampler, const void *owner) {
    Value *address = value_new(sampler);
    memory_address_of(sampler, owner, SPACE_PRIVATE, address);
    memory_forget(sampler, address->array);
    value_free(sampler, address);
}

static void run_function(Sampler *sampler, const Function *function) {
    const Function *caller = sampler->function;
    Lanes entered = sampler->active;
    sampler->function = function;
    forget(sampler, function);
    run(sampler, function->body);
    sampler->function = caller;
    sampler->active = entered;
}

void sample_call(Sampler *sampler, const Expr *call, Value *result) {
    const Function *callee = call->function;
    Weight weight = weight_of(sampler, callee);
    bool is_followed = weight.matters || weight.size <= LARGEST_FOLLOWED;
    // An argument may itself call the function, so none is passed before all are known.
    for (size_t i = 0; i < call->operands.count; i++) {
        sample_expr(sampler, operand(call, i), result);
        forget(sampler, (const void *)&call->operands.items[i]);
        assign(sampler, (const void *)&call->operands.items[i], operand(call, i)->type, result);
        if (!is_followed && operand(call, i)->type->kind == TYPE_POINTER &&
            !(operand(call, i)->type->qualifiers & QUALIFIER_CONST))
            memory_forget(sampler, result->array);
    }
    for (size_t i = 0; is_followed && i < call->operands.count; i++) {
        const Variable *parameter = callee->parameters.items[i];
        memory_address_of(sampler, (const void *)&call->operands.items[i], SPACE_PRIVATE, result);
        memory_load(sampler, parameter->type, result);
        forget(sampler, parameter);
        assign(sampler, parameter, parameter->type, result);
    }
    if (is_followed)
        run_function(sampler, callee);
    memory_address_of(sampler, callee, SPACE_PRIVATE, result);
    memory_load(sampler, callee->result, result);
}

static unsigned *tally_of(Sampler *sampler, Map *tallies, const Stmt *stmt) {
    unsigned *tally = map_get_pointer(tallies, stmt);
    if (!tally)
        map_put_pointer(sampler->arena, tallies, stmt, tally = ARENA_NEW(sampler->arena, unsigned));
    return tally;
}

// The active lanes that take the first arm, or another turn.
static Lanes decide(Sampler *sampler, const Stmt *stmt, bool *is_guessed) {
    if (!stmt->expr || !lanes_any(&sampler->active))
        return sampler->active;
    Value *test = value_new(sampler);
    sample_expr(sampler, stmt->expr, test);
    bool is_exact = test->is_known && test->is_exact;
    *is_guessed = !test->is_known || test->is_guessed;
    Lanes taken = test->is_known || stmt->kind == STMT_IF ? value_test(sampler, test) : sampler->active;
    if (sampler->block)
        block_note_test(sampler, test, &taken);
    value_free(sampler, test);
    unsigned *seen = tally_of(sampler, &sampler->coverage, stmt);
    Lanes others = sampler->active;
    lanes_remove(&others, &taken);
    // The upper bits hold what earlier runs saw.
    unsigned missed = *seen >> 2 ? ~(*seen >> 2) & (ARM_THEN | ARM_OTHERWISE) : 0;
    *seen |= (lanes_any(&taken) ? ARM_THEN : 0) |
             (lanes_any(&others) || stmt->kind == STMT_LOOP ? ARM_OTHERWISE : 0);
    *seen |= is_exact ? ARM_THEN | ARM_OTHERWISE : 0;
    // Every other warp that came here is forced, so that one is however few came.
    for (unsigned warp = 0, arrived = 0; missed && warp < WARPS; warp++)
        if (sampler->active.of[warp] && arrived++ % 2 == 0)
            taken.of[warp] = missed == ARM_THEN ? sampler->active.of[warp] : 0;
    return taken;
}

static void run_if(Sampler *sampler, const Stmt *stmt) {
    bool is_guessed = false, splits = false;
    Lanes entered = sampler->active, others = entered, taken = decide(sampler, stmt, &is_guessed);
    lanes_remove(&others, &taken);
    for (unsigned warp = 0; is_guessed && warp < WARPS; warp++)
        splits |= taken.of[warp] && others.of[warp];
    sampler->guessed_splits += splits;
    sampler->active = taken;
    run(sampler, stmt->body);
    taken = sampler->active;
    sampler->active = others;
    if (stmt->otherwise) {
        access_start_other_arm(sampler);
        run(sampler, stmt->otherwise);
    }
    lanes_add(&sampler->active, &taken);
    // Lanes that leave a loop for good by a guess also go on, or its turns would leave too few to show
    // anything.
    if (splits && sampler->continues && (stmt_holds(stmt, STMT_RETURN) || stmt_holds(stmt, STMT_GOTO)))
        sampler->active = entered;
    sampler->guessed_splits -= splits;
}

// Returns whether the test rests on a guess.
static bool leave_unless_test_holds(Sampler *sampler, const Stmt *loop) {
    bool is_guessed = true;
    Lanes leaving = sampler->active, staying = decide(sampler, loop, &is_guessed);
    lanes_remove(&leaving, &staying);
    park(sampler, loop, leaving);
    return is_guessed;
}

static bool may_turn_again(const Sampler *sampler, unsigned turns, uint64_t first_step) {
    uint64_t spent = sampler->steps - first_step;
    return turns < MOST_TURNS && spent < (turns < FEWEST_TURNS ? STEPS_OF_NEST : STEPS_OF_LOOP);
}

static void run_clause(Sampler *sampler, const Stmt *stmt, const Expr *expr) {
    if (!lanes_any(&sampler->active))
        return;
    Value *value = value_new(sampler);
    if (expr)
        sample_expr(sampler, expr, value);
    if (stmt->kind == STMT_DECLARE)
        forget(sampler, stmt->variable);
    if (expr && (stmt->kind == STMT_DECLARE || stmt->kind == STMT_RETURN))
        assign(sampler, stmt->variable ? (const void *)stmt->variable : sampler->function, expr->type, value);
    value_free(sampler, value);
}

static void run_loop(Sampler *sampler, const Stmt *loop) {
    const Stmt *breaks = sampler->breaks, *continues = sampler->continues;
    sampler->breaks = sampler->continues = loop;
    if (loop->init)
        FOR_EACH (clause, loop->init->children)
            run_clause(sampler, *clause, (*clause)->expr);
    uint64_t first_step = sampler->steps;
    if (!loop->tests_last)
        leave_unless_test_holds(sampler, loop);
    unsigned turns = 0, guesses = sampler->guesses;
    do {
        run(sampler, loop->body);
        join(sampler, loop->body);
        run_clause(sampler, loop, loop->step);
        sampler->guesses += leave_unless_test_holds(sampler, loop);
    } while (lanes_any(&sampler->active) && may_turn_again(sampler, ++turns, first_step));
    join(sampler, loop);
    sampler->guesses = guesses;
    sampler->breaks = breaks;
    sampler->continues = continues;
}

static void list_cases(Sampler *sampler, Stmt *stmt, Stmts *cases) {
    if (stmt && stmt->kind == STMT_CASE)
        VECTOR_PUSH(sampler->arena, cases, stmt);
    if (!stmt || stmt->kind == STMT_SWITCH)
        return;
    list_cases(sampler, stmt->body, cases);
    list_cases(sampler, stmt->otherwise, cases);
    FOR_EACH (child, stmt->children)
        list_cases(sampler, *child, cases);
}

static void run_switch(Sampler *sampler, const Stmt *stmt) {
    const Stmt *breaks = sampler->breaks, *fallback = sampler->breaks = stmt;
    Stmts cases = {0};
    list_cases(sampler, stmt->body, &cases);
    Value *selector = value_new(sampler);
    if (lanes_any(&sampler->active))
        sample_expr(sampler, stmt->expr, selector);
    for (size_t k = 0; k < cases.count; k++) {
        const Expr *value = cases.items[k]->expr;
        Lanes taking = {0};
        EACH_LANE(sampler, i) {
            unsigned warp = i / sampler->lanes;
            bool takes = selector->is_known
                             ? value && value_at(sampler, selector, i) == (int64_t)value->integer
                             : sample_hash(sampler->steps, warp) % (cases.count + 1) == k;
            taking.of[warp] |= (uint64_t)(takes && lanes_have(sampler, &sampler->active, i))
                               << i % sampler->lanes;
        }
        park(sampler, cases.items[k], taking);
        fallback = value ? fallback : cases.items[k];
    }
    value_free(sampler, selector);
    park(sampler, fallback, sampler->active);
    run(sampler, stmt->body);
    join(sampler, stmt);
    sampler->breaks = breaks;
}

// Sees to it that enough warps run a statement of the block at hand. Those that are missing come from the
// statement around the block, whatever test or jump sent them elsewhere.
static void attend(Sampler *sampler, const Stmt *stmt) {
    const Visit *around = &sampler->visits.items[sampler->visits.count - 1];
    if (around->stmt->kind == STMT_IF && !expr_is_computed(around->stmt->expr))
        return;
    unsigned *warps = tally_of(sampler, &sampler->attendance, stmt);
    for (unsigned warp = 0; warp < WARPS; warp++) {
        uint64_t lanes = sampler->active.of[warp];
        // Code for a few lanes would race with itself if whole warps ran it.
        *warps |= !lanes ? 0 : lanes == around->lanes.of[warp] ? 1U << warp : ~0U;
    }
    for (unsigned i = 0; sampler->runs && i < WARPS && __builtin_popcount(*warps) < ENOUGH_WARPS; i++) {
        unsigned warp = (unsigned)(around->start + 5 * (uint64_t)i) % WARPS;
        if (!sampler->active.of[warp] && around->lanes.of[warp]) {
            sampler->active.of[warp] = around->lanes.of[warp];
            *warps |= 1U << warp;
        }
    }
    sampler->has_missed |= !sampler->runs && __builtin_popcount(*warps) < ENOUGH_WARPS;
}

// Where lanes wait to go on at a block's statement, or at its end.
static const void *place_in(const Stmt *block, size_t index) {
    if (index == block->children.count)
        return &block->children;
    const Stmt *stmt = block->children.items[index];
    return stmt->kind == STMT_LABEL ? (const void *)stmt->label : stmt;
}

// A goto back to an earlier label of the block makes a loop.
static void run_block(Sampler *sampler, const Stmt *block) {
    Stmts children = block->children;
    uint64_t first_step = sampler->steps;
    size_t first_label = children.count;
    unsigned turns = 0;
    for (size_t i = 0; i < children.count; i++) {
        const Stmt *child = children.items[i];
        join(sampler, place_in(block, i));
        if (child->kind != STMT_LABEL && child->kind != STMT_CASE && !stmt_is_jump(child))
            attend(sampler, child);
        run(sampler, child);
        first_label = child->kind == STMT_LABEL && i < first_label ? i : first_label;
        bool may_go_back = first_label < i && stmt_holds(child, STMT_GOTO);
        for (size_t back = first_label; may_go_back && back < i; back++) {
            const Label *label =
                children.items[back]->kind == STMT_LABEL ? children.items[back]->label : NULL;
            if (!label || !is_awaited(sampler, label) || !may_turn_again(sampler, ++turns, first_step))
                continue;
            park(sampler, place_in(block, i + 1), sampler->active);
            i = back - 1;
            break;
        }
    }
    join(sampler, place_in(block, children.count));
}

static void run(Sampler *sampler, const Stmt *stmt) {
    if (stmt->kind == STMT_BLOCK) {
        run_block(sampler, stmt);
        return;
    }
    if (!lanes_any(&sampler->active) && !stmt_holds(stmt, STMT_LABEL) && !stmt_holds(stmt, STMT_CASE))
        return;
    access_enter(sampler, stmt);
    if (stmt->kind == STMT_IF)
        run_if(sampler, stmt);
    else if (stmt->kind == STMT_LOOP)
        run_loop(sampler, stmt);
    else if (stmt->kind == STMT_SWITCH)
        run_switch(sampler, stmt);
    else if (stmt->kind != STMT_CASE)
        run_clause(sampler, stmt, stmt->expr);
    if (stmt->kind == STMT_RETURN)
        sampler->active = (Lanes){0};
    else if (stmt_is_jump(stmt))
        park(sampler,
             stmt->kind == STMT_GOTO    ? (const void *)stmt->label
             : stmt->kind == STMT_BREAK ? sampler->breaks
                                        : sampler->continues->body,
             sampler->active);
    sampler->visits.count--;
}

static void invent_argument(Sampler *sampler, const Variable *parameter, const Type *type, uint64_t offset) {
    if (type->kind == TYPE_RECORD)
        FOR_EACH (field, type->record->fields)
            invent_argument(sampler, parameter, (*field)->type, offset + (*field)->offset);
    for (uint64_t i = 0; type->kind == TYPE_ARRAY && i < type->count && i < LARGEST_ARGUMENT_ARRAY; i++)
        invent_argument(sampler, parameter, type->element, offset + i * type_size(type->element));
    if (!type_is_scalar(type))
        return;
    Value *address = value_new(sampler), *value = value_new(sampler);
    memory_address_of(sampler, parameter, SPACE_PRIVATE, address);
    value_set(value, (int64_t)offset);
    value_operate(sampler, OP_ADD, type_scalar(TYPE_I64), address, value);
    value_copy(sampler, value, address);
    value_invent(sampler, value, type);
    memory_store(sampler, type, address, value);
    value_free(sampler, address);
    value_free(sampler, value);
}

void sample_kernel(Sampler *sampler, const Function *kernel) {
    sampler->waiting = (Map){0};
    access_start_kernel(sampler);
    FOR_EACH (parameter, kernel->parameters)
        invent_argument(sampler, *parameter, (*parameter)->type, 0);
    access_enter(sampler, kernel->body);
    run_function(sampler, kernel);
    sampler->visits.count--;
}

static void close_coverage(Stmt *stmt, void *data) {
    Sampler *sampler = data;
    unsigned *seen = map_get_pointer(&sampler->coverage, stmt);
    if (!seen)
        return;
    sampler->has_missed |= !(*seen >> 2) && *seen != (ARM_THEN | ARM_OTHERWISE);
    *seen |= (*seen & (ARM_THEN | ARM_OTHERWISE)) << 2;
}

void exchanges_find(Exchanges *exchanges, Function *kernel) {
    Sampler sampler = {.exchanges = exchanges,
                       .arena = arena_new(),
                       .lanes = exchanges->warp_size,
                       .count = WARPS * exchanges->warp_size};
    Weight weight = weight_of(&sampler, kernel);
    sampler.has_rows = weight.has_rows;
    sampler.has_volatiles = weight.has_volatiles;
    sampler.has_missed = weight.stores;
    Functions functions = function_reachable(sampler.arena, kernel);
    int most_runs = weight.has_shared || weight.has_volatiles ? MOST_RUNS : 1;
    for (; sampler.runs < most_runs && sampler.has_missed; sampler.runs++) {
        sampler.guesses = sampler.runs > 0;
        for (unsigned warp = 0; warp < WARPS; warp++)
            sampler.active.of[warp] = UINT64_MAX >> (MOST_LANES - sampler.lanes);
        sampler.has_missed = false;
        sample_kernel(&sampler, kernel);
        FOR_EACH (function, functions)
            walk_stmts((*function)->body, close_coverage, &sampler);
    }
    arena_free(sampler.arena);
}
