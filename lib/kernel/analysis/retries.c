// Runs a loop twice, along every path, as a thread that is alone would: what it polls does not change. Values
// are symbols, and equal symbols are equal values. The loop only retries if no path comes to a third turn,
// or if each such path tried to claim a new place with a value of its own, as in a hash table.
#include "kernel/analysis/spins.h"

#include "kernel/tree/type.h"

enum { MOST_CHOICES = 10 };

typedef uint64_t Symbol;

enum { SYMBOL_FALSE, SYMBOL_TRUE };

typedef enum { GOES_ON, CONTINUES, LEAVES } Course;

typedef struct {
    Polls *polls;
    Arena *arena;
    Map values;       // of variables
    unsigned path;    // a bit for each choice
    unsigned choices; // made so far
    const Label *skipping_to;
    Symbol claimed; // the address of this turn's compare-and-swap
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
    run->is_beyond |= run->choices == MOST_CHOICES;
    return !run->is_beyond && run->path >> run->choices++ & 1;
}

static void set(Run *run, const Variable *variable, Symbol value) {
    map_put_pointer(run->arena, &run->values, variable, arena_copy(run->arena, &value, sizeof value));
}

static Symbol evaluate(Run *run, const Expr *expr);

static Symbol evaluate_operands(Run *run, const Expr *expr) {
    Symbol symbol = combine(combine(expr->kind, expr->op), expr->integer ^ (uintptr_t)expr->field);
    symbol = combine(symbol, (uintptr_t)expr->function);
    for (const char *letter = expr->kind == EXPR_BUILTIN ? expr->text : ""; *letter; letter++)
        symbol = combine(symbol, (Symbol)*letter);
    FOR_EACH (part, expr->operands) {
        run->is_beyond |= expr->kind == EXPR_CALL && (*part)->type->space == SPACE_PRIVATE &&
                          !((*part)->type->qualifiers & QUALIFIER_CONST);
        symbol = combine(symbol, evaluate(run, *part));
    }
    return symbol;
}

static Symbol content_at(Symbol address) {
    return combine(address, EXPR_DEREFERENCE);
}

static Symbol evaluate_builtin(Run *run, const Expr *call) {
    if (!builtin_is_atomic(call))
        return evaluate_operands(run, call);
    Symbol address = evaluate(run, operand(call, 0));
    for (size_t i = 1; i < call->operands.count; i++)
        evaluate(run, operand(call, i));
    bool swaps = call->builtin == BUILTIN_ATOMIC_COMPARE_EXCHANGE ||
                 call->builtin == BUILTIN_ATOMIC_COMPARE_EXCHANGE_64;
    if (swaps && expr_is_computed(operand(call, 2)))
        run->claimed = combine(run->claimed, address);
    else
        run->polls_otherwise = true;
    return content_at(address);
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
    Symbol value =
        store->kind == EXPR_ASSIGN ? evaluate(run, operand(store, 1)) : evaluate_operands(run, store);
    const Expr *target = operand(store, 0);
    const Variable *root = expr_root_variable(target);
    run->is_beyond |= !root && lvalue_space(target) == SPACE_PRIVATE;
    if (root && lvalue_space(target) == SPACE_PRIVATE)
        set(run, root,
            target->kind == EXPR_VARIABLE ? value : combine(evaluate_operands(run, target), value));
    return value;
}

static Symbol evaluate(Run *run, const Expr *expr) {
    run->polls_otherwise |= expr->kind != EXPR_BUILTIN && expr_is_poll(run->polls, expr);
    if (expr_is_store(expr))
        return evaluate_store(run, expr);
    switch (expr->kind) {
    case EXPR_INTEGER:
        return expr->integer <= SYMBOL_TRUE ? expr->integer : combine(EXPR_INTEGER, expr->integer);
    case EXPR_VARIABLE: {
        const Symbol *value = map_get_pointer(&run->values, expr->variable);
        return value ? *value : combine(EXPR_VARIABLE, (uintptr_t)expr->variable);
    }
    case EXPR_CAST:
        return evaluate(run, operand(expr, 0));
    case EXPR_DEREFERENCE:
        return content_at(evaluate(run, operand(expr, 0)));
    case EXPR_UNARY:
        return expr->op == OP_NOT ? !holds(run, evaluate(run, operand(expr, 0)))
                                  : evaluate_operands(run, expr);
    case EXPR_BINARY:
        return evaluate_binary(run, expr);
    case EXPR_CONDITIONAL:
        return evaluate(run, operand(expr, holds(run, evaluate(run, operand(expr, 0))) ? 1 : 2));
    case EXPR_BUILTIN:
        return evaluate_builtin(run, expr);
    default:
        return evaluate_operands(run, expr);
    }
}

static Course execute(Run *run, const Stmt *stmt) {
    if (!stmt)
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
    run->is_beyond |= stmt->kind == STMT_LOOP || stmt->kind == STMT_SWITCH;
    Symbol value = stmt->expr ? evaluate(run, stmt->expr) : 0;
    if (stmt->kind == STMT_DECLARE && stmt->expr)
        set(run, stmt->variable, value);
    if (stmt->kind == STMT_GOTO)
        run->skipping_to = stmt->label;
    if (stmt->kind == STMT_IF)
        return execute(run, holds(run, value) ? stmt->body : stmt->otherwise);
    if (stmt->kind == STMT_BREAK || stmt->kind == STMT_RETURN)
        return LEAVES;
    return stmt->kind == STMT_CONTINUE ? CONTINUES : GOES_ON;
}

static bool passes_test(Run *run, const Stmt *loop) {
    return !loop->expr || holds(run, evaluate(run, loop->expr));
}

// From the start of the body to its next start.
static bool turns_again(Run *run, const Stmt *loop) {
    run->claimed = 0;
    if (execute(run, loop->body) == LEAVES || run->skipping_to)
        return false;
    if (loop->step)
        evaluate(run, loop->step);
    return passes_test(run, loop);
}

bool loop_only_retries(Polls *polls, const Stmt *loop) {
    Arena *arena = arena_new();
    bool retries = true;
    unsigned most_choices = 0;
    for (unsigned path = 0; retries && path < 1U << most_choices; path++) {
        Run run = {.polls = polls, .arena = arena, .path = path};
        bool stays = (loop->tests_last || passes_test(&run, loop)) && turns_again(&run, loop);
        Symbol first_claim = run.claimed;
        stays = stays && turns_again(&run, loop);
        retries = !run.is_beyond && (!stays || (run.claimed != first_claim && !run.polls_otherwise));
        most_choices = run.choices > most_choices ? run.choices : most_choices;
    }
    arena_free(arena);
    return retries;
}
