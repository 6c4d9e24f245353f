// Runs a loop twice, along every path, as a thread that is alone would: what it polls does not change. Values
// are symbols, and equal symbols are equal values. The loop only retries if no path comes to a third turn,
// or if each such path tried to claim a new place with a value of its own, as in a hash table.
#include "kernel/analysis/spins.h"

#include "kernel/tree/type.h"
#include "support/text.h"

enum { MOST_CHOICES = 12, MOST_STEPS = 4000, MOST_INNER_TURNS = 3 };

typedef uint64_t Symbol;

enum { SYMBOL_FALSE, SYMBOL_TRUE };

typedef enum { GOES_ON, CONTINUES, BREAKS, RETURNS } Course;

typedef struct {
    Polls *polls;
    Arena *arena;
    Map values;       // of the thread's own memory, by address
    unsigned path;    // a bit for each choice
    unsigned choices; // made so far
    Symbol tests[MOST_CHOICES];
    unsigned steps;
    const Label *skipping_to;
    Symbol returned;
    Symbol claimed; // the addresses of this turn's compare-and-swaps
    bool polls_otherwise;
    bool is_beyond; // the loop holds something that is not followed here
} Run;

static Symbol combine(Symbol a, Symbol b) {
    Symbol mixed = (a ^ (b + 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U) * 0x94d049bb133111ebU;
    return (mixed ^ mixed >> 29) | 2;
}

static bool holds(Run *run, Symbol test) {
    if (test <= SYMBOL_TRUE)
        return test;
    for (unsigned earlier = 0; earlier < run->choices; earlier++)
        if (run->tests[earlier] == test)
            return run->path >> earlier & 1;
    run->is_beyond |= run->choices == MOST_CHOICES;
    if (run->is_beyond)
        return false;
    run->tests[run->choices] = test;
    return run->path >> run->choices++ & 1;
}

static void set(Run *run, Symbol address, Symbol value) {
    map_put_bytes(run->arena, &run->values, &address, sizeof address,
                  arena_copy(run->arena, &value, sizeof value));
}

static Symbol content_at(const Run *run, Symbol address) {
    const Symbol *value = map_get_bytes(&run->values, &address, sizeof address);
    return value ? *value : combine(address, EXPR_DEREFERENCE);
}

static Symbol address_of_variable(const Variable *variable) {
    return combine(EXPR_VARIABLE, (uintptr_t)variable);
}

static Symbol evaluate(Run *run, const Expr *expr);
static Course execute(Run *run, const Stmt *stmt);

// A member of the thread's own goes with its record's value, so that a store to the whole replaces it.
static Symbol locate(Run *run, const Expr *place) {
    if (place->kind == EXPR_VARIABLE)
        return address_of_variable(place->variable);
    if (place->kind == EXPR_DEREFERENCE)
        return evaluate(run, operand(place, 0));
    if (place->kind == EXPR_INDEX) {
        Symbol start = evaluate(run, operand(place, 0)), index = evaluate(run, operand(place, 1));
        return index ? combine(combine(OP_ADD, start), index) : start;
    }
    if (place->kind != EXPR_MEMBER)
        return combine(run->steps, expr_is_lvalue(place) ? 0 : evaluate(run, place));
    Symbol record = locate(run, operand(place, 0));
    return combine(lvalue_space(place) == SPACE_PRIVATE ? content_at(run, record) : record,
                   place->field->offset);
}

// A record is never known to equal another, since its members are stored to apart.
static Symbol load(Run *run, const Expr *place) {
    Symbol value = content_at(run, locate(run, place));
    return type_is_scalar(place->type) ? value : combine(value, run->steps);
}

static Symbol evaluate_operands(Run *run, const Expr *expr) {
    Symbol symbol = combine(expr->kind, expr->op);
    for (const char *letter = expr->kind == EXPR_BUILTIN ? expr->text : ""; *letter; letter++)
        symbol = combine(symbol, (Symbol)*letter);
    FOR_EACH (part, expr->operands)
        symbol = combine(symbol, evaluate(run, *part));
    return symbol;
}

// A long function that neither polls nor can change its caller's variables only computes.
static Symbol evaluate_call(Run *run, const Expr *call) {
    Stmts body = call->function->body->children;
    bool is_followed =
        expr_is_poll(run->polls, call) || (body.count == 1 && body.items[0]->kind == STMT_RETURN);
    Symbol result = combine(EXPR_CALL, (uintptr_t)call->function);
    Symbol *arguments = ARENA_ARRAY(run->arena, Symbol, call->operands.count + 1);
    for (size_t i = 0; i < call->operands.count; i++) {
        result = combine(result, arguments[i] = evaluate(run, operand(call, i)));
        is_followed |= operand(call, i)->type->space == SPACE_PRIVATE;
    }
    if (!is_followed)
        return result;
    for (size_t i = 0; i < call->operands.count; i++)
        set(run, address_of_variable(call->function->parameters.items[i]), arguments[i]);
    execute(run, call->function->body);
    run->is_beyond |= run->skipping_to != NULL;
    return run->returned;
}

static Symbol evaluate_builtin(Run *run, const Expr *call) {
    if (text_starts_with(call->text, "as_"))
        return evaluate(run, operand(call, 0));
    if (!builtin_is_atomic(call))
        return evaluate_operands(run, call);
    Symbol address = evaluate(run, operand(call, 0));
    for (size_t i = 1; i < call->operands.count; i++)
        evaluate(run, operand(call, i));
    if (builtin_compares_and_swaps(call) && expr_is_computed(operand(call, 2)))
        run->claimed = combine(run->claimed, address);
    else
        run->polls_otherwise = true;
    return content_at(run, address);
}

static Symbol evaluate_binary(Run *run, const Expr *expr) {
    if (expr->op == OP_AND || expr->op == OP_OR)
        return holds(run, evaluate(run, operand(expr, 0))) == (expr->op == OP_OR)
                   ? expr->op == OP_OR
                   : holds(run, evaluate(run, operand(expr, 1)));
    Symbol left = evaluate(run, operand(expr, 0)), right = evaluate(run, operand(expr, 1));
    if (expr->op == OP_COMMA)
        return right;
    bool is_decided = left == right || (left <= SYMBOL_TRUE && right <= SYMBOL_TRUE);
    if ((expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL) && is_decided)
        return (left == right) == (expr->op == OP_EQUAL);
    return combine(combine(expr->op, left), right);
}

static Symbol evaluate_store(Run *run, const Expr *store) {
    const Expr *target = operand(store, 0);
    Symbol value =
        store->kind == EXPR_ASSIGN ? evaluate(run, operand(store, 1)) : evaluate_operands(run, store);
    Symbol address = locate(run, target);
    if (lvalue_space(target) == SPACE_PRIVATE)
        set(run, address, value);
    return value;
}

static Symbol evaluate(Run *run, const Expr *expr) {
    run->is_beyond |= ++run->steps > MOST_STEPS;
    if (run->is_beyond)
        return SYMBOL_FALSE;
    run->polls_otherwise |= expr_is_lvalue(expr) && expr_is_poll(run->polls, expr);
    if (expr_is_store(expr))
        return evaluate_store(run, expr);
    switch (expr->kind) {
    case EXPR_INTEGER:
        return expr->integer <= SYMBOL_TRUE ? expr->integer : combine(EXPR_INTEGER, expr->integer);
    case EXPR_VARIABLE:
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
    case EXPR_MEMBER:
        return load(run, expr);
    case EXPR_ADDRESS:
    case EXPR_DECAY:
        return locate(run, operand(expr, 0));
    case EXPR_CAST:
        return evaluate(run, operand(expr, 0));
    case EXPR_UNARY:
        return expr->op == OP_NOT ? !holds(run, evaluate(run, operand(expr, 0)))
                                  : evaluate_operands(run, expr);
    case EXPR_BINARY:
        return evaluate_binary(run, expr);
    case EXPR_CONDITIONAL:
        return evaluate(run, operand(expr, holds(run, evaluate(run, operand(expr, 0))) ? 1 : 2));
    case EXPR_CALL:
        return evaluate_call(run, expr);
    case EXPR_BUILTIN:
        return evaluate_builtin(run, expr);
    default:
        return combine(evaluate_operands(run, expr), (uintptr_t)expr);
    }
}

static bool passes_test(Run *run, const Stmt *loop) {
    return !loop->expr || holds(run, evaluate(run, loop->expr));
}

// From the start of the body to its next start. CONTINUES if it gets there.
static Course take_turn(Run *run, const Stmt *loop) {
    Course course = execute(run, loop->body);
    if (course == RETURNS || course == BREAKS || run->skipping_to)
        return course == RETURNS ? RETURNS : BREAKS;
    if (loop->step)
        evaluate(run, loop->step);
    return passes_test(run, loop) ? CONTINUES : BREAKS;
}

static Course execute_loop(Run *run, const Stmt *loop) {
    execute(run, loop->init);
    Course course = loop->tests_last || passes_test(run, loop) ? CONTINUES : BREAKS;
    for (int turn = 0; course == CONTINUES && turn < MOST_INNER_TURNS; turn++)
        course = take_turn(run, loop);
    run->is_beyond |= course == CONTINUES;
    return course == RETURNS ? RETURNS : GOES_ON;
}

static Course execute(Run *run, const Stmt *stmt) {
    if (!stmt || run->is_beyond)
        return GOES_ON;
    FOR_EACH (child, stmt->children) {
        Course course = execute(run, *child);
        if (course != GOES_ON)
            return course;
    }
    if (run->skipping_to) {
        run->is_beyond |= stmt->body && stmt_holds(stmt, STMT_LABEL);
        run->skipping_to =
            stmt->kind == STMT_LABEL && stmt->label == run->skipping_to ? NULL : run->skipping_to;
        return GOES_ON;
    }
    if (stmt->kind == STMT_LOOP)
        return execute_loop(run, stmt);
    run->is_beyond |= stmt->kind == STMT_SWITCH;
    Symbol value = stmt->expr ? evaluate(run, stmt->expr) : combine(run->steps, STMT_DECLARE);
    if (stmt->kind == STMT_DECLARE)
        set(run, address_of_variable(stmt->variable), value);
    if (stmt->kind == STMT_GOTO)
        run->skipping_to = stmt->label;
    if (stmt->kind == STMT_IF)
        return execute(run, holds(run, value) ? stmt->body : stmt->otherwise);
    run->returned = value;
    return stmt->kind == STMT_RETURN     ? RETURNS
           : stmt->kind == STMT_BREAK    ? BREAKS
           : stmt->kind == STMT_CONTINUE ? CONTINUES
                                         : GOES_ON;
}

static bool turns_again(Run *run, const Stmt *loop) {
    run->claimed = 0;
    return take_turn(run, loop) == CONTINUES;
}

bool loop_only_retries(Polls *polls, const Stmt *loop) {
    bool retries = true;
    unsigned most_choices = 0;
    for (unsigned path = 0; retries && path < 1U << most_choices; path++) {
        Run run = {.polls = polls, .arena = arena_new(), .path = path};
        bool stays = (loop->tests_last || passes_test(&run, loop)) && turns_again(&run, loop);
        Symbol first_claim = run.claimed;
        stays = stays && turns_again(&run, loop);
        retries = !run.is_beyond && (!stays || (run.claimed != first_claim && !run.polls_otherwise));
        most_choices = run.choices > most_choices ? run.choices : most_choices;
        arena_free(run.arena);
    }
    return retries;
}
