// Each integer variable and each function's result has an overall range: the join of all that is ever given
// to it, found by walking the program until none grows. A walk also keeps facts, which narrow a variable from
// a test or a store to the end of that branch, or to the next store that may come between.
#include "kernel/analysis/ranges.h"

#include "kernel/analysis/intervals.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/type.h"
#include "kernel/tree/walk.h"
#include "support/text.h"

enum { LARGEST_BLOCK = 1024, EXACT_GROWTHS = 3, MOST_ROUNDS = 48 };

typedef struct {
    Range overall, known;
    size_t known_at, stored_at; // `known` holds if it is the later
    unsigned growths, grew_in;  // in how many rounds it grew, and the last of them
    bool escapes;
} Cell;

// What a fact replaced.
typedef struct {
    Cell *cell;
    Range known;
    size_t known_at, replaced_at;
} Undo;

typedef struct {
    bool is_passed, is_reached_backward;
    size_t first_jump; // of those that the walk has seen and that are still to land; 0 if none
} Landing;

struct Ranges {
    Arena *arena;
    unsigned warp_size;
    Map cells, landings, values;
    VECTOR(Undo) trail;
    size_t clock, switched_at;
    unsigned round;
    bool grew;
    const Function *function;
};

Range range_of(const Ranges *ranges, const Expr *expr) {
    if (expr->kind == EXPR_INTEGER)
        return range_convert(expr->type, (Range){(int64_t)expr->integer, (int64_t)expr->integer});
    const Range *found = map_get_pointer(&ranges->values, expr);
    return found ? *found : range_of_type(expr->type);
}

static Cell *cell_of(Ranges *ranges, const void *owner) {
    Cell *cell = map_get_pointer(&ranges->cells, owner);
    if (!cell) {
        cell = ARENA_NEW(ranges->arena, Cell);
        cell->overall = RANGE_EMPTY;
        map_put_pointer(ranges->arena, &ranges->cells, owner, cell);
    }
    return cell;
}

// NULL unless every store to the variable can be seen.
static Cell *followed(Ranges *ranges, const Variable *variable) {
    if (!variable || variable->storage != STORAGE_AUTOMATIC || variable->is_volatile ||
        !type_is_integer(variable->type))
        return NULL;
    Cell *cell = cell_of(ranges, variable);
    return cell->escapes ? NULL : cell;
}

static Cell *named_by(Ranges *ranges, const Expr *expr) {
    return expr->kind == EXPR_VARIABLE ? followed(ranges, expr->variable) : NULL;
}

static Range overall(const Ranges *ranges, const Cell *cell, const Type *type) {
    return ranges->round > MOST_ROUNDS ? range_of_type(type) : cell->overall;
}

static Range current(const Ranges *ranges, const Cell *cell, const Type *type) {
    return cell->known_at > cell->stored_at ? cell->known : overall(ranges, cell, type);
}

// A range that keeps growing moves on to the next bound that matters to a shift, and then to its type's.
static void grow(Ranges *ranges, Cell *cell, const Type *type, Range value) {
    Range old = cell->overall;
    if (range_is_within(value, old.low, old.high))
        return;
    cell->growths += cell->grew_in != ranges->round;
    cell->grew_in = ranges->round;
    ranges->grew = true;
    Range whole = range_of_type(type);
    if (cell->growths > EXACT_GROWTHS && value.low < old.low)
        value.low = value.low >= 0 ? 0 : whole.low;
    if (cell->growths > EXACT_GROWTHS && value.high > old.high)
        value.high = value.high < 32 ? 31 : value.high < 64 ? 63 : whole.high;
    cell->overall = range_convert(type, range_join(old, value));
}

static void learn(Ranges *ranges, Cell *cell, Range range) {
    VECTOR_PUSH(ranges->arena, &ranges->trail, (Undo){cell, cell->known, cell->known_at, ++ranges->clock});
    cell->known = range;
    cell->known_at = ranges->clock;
}

static void leave_branch(Ranges *ranges, size_t mark) {
    while (ranges->trail.count > mark) {
        Undo undo = ranges->trail.items[--ranges->trail.count];
        undo.cell->known = undo.known;
        undo.cell->known_at = undo.known_at;
    }
}

// Control may arrive here by a jump made at that time, which passed over the facts since.
static void forget_since(Ranges *ranges, size_t time) {
    for (size_t i = ranges->trail.count; i > 0 && ranges->trail.items[i - 1].replaced_at >= time; i--) {
        Undo *undo = &ranges->trail.items[i - 1];
        if (undo->cell->known_at >= time) {
            undo->cell->known = undo->known;
            undo->cell->known_at = undo->known_at;
        }
        if (undo->known_at >= time)
            undo->known_at = 0;
    }
}

static void store(Ranges *ranges, Cell *cell, const Type *type, Range value) {
    if (!cell)
        return;
    grow(ranges, cell, type, value);
    cell->stored_at = ++ranges->clock;
    learn(ranges, cell, value);
}

static void narrow(Ranges *ranges, const Expr *side, Operator op, Range other) {
    Range range = range_restrict(op, side->type, range_of(ranges, side), other);
    while (side->kind == EXPR_CAST && type_is_integer(operand(side, 0)->type)) {
        // A cast that loses no bits keeps each value that is not negative on either side of it.
        const Type *from = operand(side, 0)->type;
        Range inner = range_of(ranges, operand(side, 0));
        Range kept = range_of_type(side->type);
        bool keeps_all = range_is_within(inner, side->type->kind == TYPE_U64 ? 0 : kept.low, kept.high) &&
                         (from->kind != TYPE_U64 || inner.low >= 0);
        if (!keeps_all && (side->type->kind == TYPE_BOOL || type_size(side->type) < type_size(from) ||
                           !range_is_within(range, 0, range_of_type(from).high)))
            return;
        side = operand(side, 0);
    }
    Cell *cell = named_by(ranges, side);
    if (cell)
        learn(ranges, cell, range_meet(current(ranges, cell, side->type), range));
}

static void assume_of_steady(Ranges *ranges, const Expr *test, bool holds) {
    static const struct {
        Operator opposite, mirrored;
    } comparisons[] = {
        [OP_EQUAL] = {OP_NOT_EQUAL, OP_EQUAL},      [OP_NOT_EQUAL] = {OP_EQUAL, OP_NOT_EQUAL},
        [OP_LESS] = {OP_GREATER_EQUAL, OP_GREATER}, [OP_LESS_EQUAL] = {OP_GREATER, OP_GREATER_EQUAL},
        [OP_GREATER] = {OP_LESS_EQUAL, OP_LESS},    [OP_GREATER_EQUAL] = {OP_LESS, OP_LESS_EQUAL},
    };
    if (!type_is_integer(test->type))
        return;
    if (test->kind == EXPR_UNARY && test->op == OP_NOT) {
        assume_of_steady(ranges, operand(test, 0), !holds);
    } else if (test->kind == EXPR_CAST && test->type->kind == TYPE_BOOL) {
        assume_of_steady(ranges, operand(test, 0), holds);
    } else if (test->kind == EXPR_BINARY && test->op == (holds ? OP_AND : OP_OR)) {
        assume_of_steady(ranges, operand(test, 0), holds);
        assume_of_steady(ranges, operand(test, 1), holds);
    } else if (test->kind == EXPR_BINARY && test->op >= OP_EQUAL && test->op <= OP_GREATER_EQUAL &&
               type_is_integer(operand(test, 0)->type)) {
        Operator op = holds ? test->op : comparisons[test->op].opposite;
        narrow(ranges, operand(test, 0), op, range_of(ranges, operand(test, 1)));
        narrow(ranges, operand(test, 1), comparisons[op].mirrored, range_of(ranges, operand(test, 0)));
    } else {
        narrow(ranges, test, holds ? OP_NOT_EQUAL : OP_EQUAL, (Range){0, 0});
    }
}

static bool is_store(const Expr *expr, void *data) {
    (void)data;
    return expr_is_store(expr);
}

// The test must have been evaluated, and its variables be as they were then.
static void assume(Ranges *ranges, const Expr *test, bool holds) {
    if (test && !expr_any(test, is_store, NULL))
        assume_of_steady(ranges, test, holds);
}

static Range evaluate(Ranges *ranges, const Expr *expr);

static Range evaluate_if(Ranges *ranges, const Expr *test, bool holds, const Expr *expr) {
    size_t mark = ranges->trail.count;
    assume(ranges, test, holds);
    Range range = evaluate(ranges, expr);
    leave_branch(ranges, mark);
    return range;
}

static Range evaluate_choice(Ranges *ranges, const Expr *choice) {
    const Expr *test = operand(choice, 0);
    evaluate(ranges, test);
    bool is_conditional = choice->kind == EXPR_CONDITIONAL;
    Range first = evaluate_if(ranges, test, is_conditional || choice->op == OP_AND, operand(choice, 1));
    return is_conditional ? range_join(first, evaluate_if(ranges, test, false, operand(choice, 2)))
                          : (Range){0, 1};
}

static Range evaluate_store(Ranges *ranges, const Expr *expr) {
    const Expr *target = operand(expr, 0);
    Range value = expr->kind == EXPR_UNARY ? (Range){1, 1} : evaluate(ranges, operand(expr, 1));
    Range old = evaluate(ranges, target);
    if (expr->kind == EXPR_UNARY) {
        bool rises = expr->op == OP_PRE_INCREMENT || expr->op == OP_POST_INCREMENT;
        value = range_apply(rises ? OP_ADD : OP_SUBTRACT, target->type, old, value);
    } else if (expr->kind == EXPR_UPDATE) {
        const Type *type = target->type->kind < TYPE_I32 ? type_scalar(TYPE_I32) : target->type;
        if (expr->op != OP_SHIFT_LEFT && expr->op != OP_SHIFT_RIGHT &&
            operand(expr, 1)->type->kind > type->kind)
            type = operand(expr, 1)->type;
        value = type_is_integer(type)
                    ? range_apply(expr->op, type, range_convert(type, old), range_convert(type, value))
                    : range_of_type(type);
    }
    value = range_convert(target->type, value);
    store(ranges, named_by(ranges, target), target->type, value);
    return expr->kind == EXPR_UNARY && expr->op >= OP_POST_INCREMENT ? old : value;
}

static Range range_of_call(Ranges *ranges, const Expr *call) {
    for (size_t i = 0; i < call->operands.count; i++) {
        Cell *parameter = followed(ranges, call->function->parameters.items[i]);
        if (parameter)
            grow(ranges, parameter, operand(call, i)->type, range_of(ranges, operand(call, i)));
    }
    return overall(ranges, cell_of(ranges, call->function), call->type);
}

static Range range_of_builtin(const Ranges *ranges, const Expr *call) {
    if (call->builtin == BUILTIN_THREAD_INDEX)
        return (Range){0, LARGEST_BLOCK - 1};
    if (call->builtin == BUILTIN_BLOCK_SIZE)
        return (Range){1, LARGEST_BLOCK};
    if (call->builtin == BUILTIN_LANE_ID)
        return (Range){0, ranges->warp_size - 1};
    if (!call->operands.count || !type_is_integer(operand(call, 0)->type))
        return range_of_type(call->type);
    Range a = range_of(ranges, operand(call, 0));
    Range b = range_of(ranges, operand(call, call->operands.count - 1));
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    int64_t width = 8 * (int64_t)type_size(call->type);
    if (text_equal(call->text, "popcount") || text_equal(call->text, "clz"))
        return (Range){0, width - (text_equal(call->text, "clz") && a.low > 0)};
    if (!text_equal(call->text, "min") && !text_equal(call->text, "max"))
        return range_of_type(call->type);
    Operator op = text_equal(call->text, "min") ? OP_LESS_EQUAL : OP_GREATER_EQUAL;
    return range_join(range_restrict(op, call->type, a, b), range_restrict(op, call->type, b, a));
}

static Range range_of_initializer(const Ranges *ranges, const Expr *value) {
    if (value->kind != EXPR_AGGREGATE)
        return range_of(ranges, value);
    Range range = value->operands.count < value->type->count ? (Range){0, 0} : RANGE_EMPTY;
    FOR_EACH (element, value->operands)
        range = range_join(range, range_of_initializer(ranges, *element));
    return range;
}

static Range range_of_element(Ranges *ranges, const Expr *element) {
    const Variable *table = expr_root_variable(element);
    if (!table || table->storage != STORAGE_TABLE || !type_equal(type_innermost(table->type), element->type))
        return range_of_type(element->type);
    Cell *cell = cell_of(ranges, table);
    if (range_is_empty(cell->overall))
        cell->overall = range_of_initializer(ranges, table->initializer);
    return cell->overall;
}

// Its operands have been evaluated.
static Range range_of_node(Ranges *ranges, const Expr *expr) {
    Range first = expr->operands.count ? range_of(ranges, operand(expr, 0)) : RANGE_EMPTY;
    switch (expr->kind) {
    case EXPR_VARIABLE: {
        const Cell *cell = named_by(ranges, expr);
        return cell ? current(ranges, cell, expr->type) : range_of_element(ranges, expr);
    }
    case EXPR_INDEX:
        return range_of_element(ranges, expr);
    case EXPR_CAST:
        return first;
    case EXPR_UNARY: {
        int64_t from = expr->op == OP_NEGATE ? 0 : -1;
        return expr->op == OP_NOT ? (Range){0, 1}
                                  : range_apply(OP_SUBTRACT, expr->type, (Range){from, from}, first);
    }
    case EXPR_BINARY: {
        Range second = range_of(ranges, operand(expr, 1));
        return expr->op == OP_COMMA ? second : range_apply(expr->op, expr->type, first, second);
    }
    case EXPR_BUILTIN:
        return range_of_builtin(ranges, expr);
    default:
        return range_of_type(expr->type);
    }
}

static Range evaluate(Ranges *ranges, const Expr *expr) {
    if (!expr)
        return RANGE_EMPTY;
    if (expr->kind == EXPR_INTEGER)
        return range_of(ranges, expr);
    Range range = RANGE_EMPTY;
    if (expr_is_choice(expr)) {
        range = evaluate_choice(ranges, expr);
    } else if (expr_is_store(expr)) {
        range = evaluate_store(ranges, expr);
    } else {
        FOR_EACH (child, expr->operands)
            evaluate(ranges, *child);
        if (expr->kind == EXPR_CALL)
            range = range_of_call(ranges, expr);
        else if (type_is_integer(expr->type))
            range = range_of_node(ranges, expr);
    }
    range = range_convert(expr->type, range);
    if (!type_is_integer(expr->type))
        return range;
    Range *kept = map_get_pointer(&ranges->values, expr);
    if (kept)
        *kept = range;
    else
        map_put_pointer(ranges->arena, &ranges->values, expr,
                        arena_copy(ranges->arena, &range, sizeof range));
    return range;
}

static Landing *landing_of(Ranges *ranges, const Label *label) {
    Landing *landing = map_get_pointer(&ranges->landings, label);
    if (!landing)
        map_put_pointer(ranges->arena, &ranges->landings, label, landing = ARENA_NEW(ranges->arena, Landing));
    return landing;
}

static void admit_jumps(Stmt *stmt, void *data) {
    Ranges *ranges = data;
    const Landing *landing = stmt->kind == STMT_LABEL ? landing_of(ranges, stmt->label) : NULL;
    if (landing && (landing->is_reached_backward || landing->first_jump))
        forget_since(ranges, landing->is_reached_backward ? 1 : landing->first_jump);
    if (stmt->kind == STMT_CASE && ranges->switched_at)
        forget_since(ranges, ranges->switched_at);
}

static void forget_target(Expr *expr, void *data) {
    Ranges *ranges = data;
    Cell *cell = expr_is_store(expr) ? named_by(ranges, operand(expr, 0)) : NULL;
    if (cell)
        cell->stored_at = ++ranges->clock;
}

static bool follow(Ranges *ranges, Stmt *stmt);

static bool follow_if(Ranges *ranges, const Expr *test, bool holds, Stmt *branch) {
    size_t mark = ranges->trail.count;
    assume(ranges, test, holds);
    bool goes_on = follow(ranges, branch);
    leave_branch(ranges, mark);
    return goes_on;
}

static bool follow_branches(Ranges *ranges, Stmt *stmt) {
    evaluate(ranges, stmt->expr);
    bool then_goes_on = follow_if(ranges, stmt->expr, true, stmt->body);
    bool otherwise_goes_on = follow_if(ranges, stmt->expr, false, stmt->otherwise);
    if (then_goes_on != otherwise_goes_on && !(then_goes_on ? stmt->body : stmt->otherwise))
        assume(ranges, stmt->expr, then_goes_on);
    return then_goes_on || otherwise_goes_on;
}

static void follow_loop(Ranges *ranges, Stmt *loop) {
    follow(ranges, loop->init);
    walk_expr(loop->expr, forget_target, ranges);
    walk_expr(loop->step, forget_target, ranges);
    walk_exprs(loop->body, forget_target, ranges);
    walk_stmts(loop->body, admit_jumps, ranges);
    size_t mark = ranges->trail.count;
    if (!loop->tests_last) {
        evaluate(ranges, loop->expr);
        assume(ranges, loop->expr, true);
    }
    follow_if(ranges, NULL, true, loop->body); // a `continue` passes over the body's facts
    evaluate(ranges, loop->tests_last ? loop->expr : loop->step);
    leave_branch(ranges, mark);
}

static void follow_switch(Ranges *ranges, Stmt *stmt) {
    evaluate(ranges, stmt->expr);
    size_t outer = ranges->switched_at;
    ranges->switched_at = ++ranges->clock;
    follow_if(ranges, NULL, true, stmt->body);
    ranges->switched_at = outer;
}

// Returns whether control may leave the statement at its end.
static bool follow(Ranges *ranges, Stmt *stmt) {
    if (!stmt)
        return true;
    bool goes_on = !stmt_is_jump(stmt);
    switch (stmt->kind) {
    case STMT_BLOCK:
        FOR_EACH (child, stmt->children)
            goes_on = follow(ranges, *child);
        break;
    case STMT_DECLARE:
        if (stmt->expr)
            store(ranges, followed(ranges, stmt->variable), stmt->variable->type,
                  evaluate(ranges, stmt->expr));
        break;
    case STMT_IF:
        return follow_branches(ranges, stmt);
    case STMT_LOOP:
        follow_loop(ranges, stmt);
        break;
    case STMT_SWITCH:
        follow_switch(ranges, stmt);
        break;
    case STMT_RETURN:
        grow(ranges, cell_of(ranges, ranges->function), ranges->function->result,
             evaluate(ranges, stmt->expr));
        break;
    case STMT_GOTO:
        if (!landing_of(ranges, stmt->label)->first_jump)
            landing_of(ranges, stmt->label)->first_jump = ++ranges->clock;
        break;
    case STMT_LABEL:
        admit_jumps(stmt, ranges);
        landing_of(ranges, stmt->label)->first_jump = 0;
        break;
    case STMT_CASE:
        admit_jumps(stmt, ranges);
        break;
    default:
        evaluate(ranges, stmt->expr);
    }
    return goes_on;
}

static void note_escape(Expr *lvalue, void *ranges) {
    if (lvalue->kind == EXPR_VARIABLE)
        cell_of(ranges, lvalue->variable)->escapes = true;
}

static void note_direction(Stmt *stmt, void *ranges) {
    if (stmt->kind != STMT_LABEL && stmt->kind != STMT_GOTO)
        return;
    Landing *landing = landing_of(ranges, stmt->label);
    landing->is_reached_backward |= stmt->kind == STMT_GOTO && landing->is_passed;
    landing->is_passed |= stmt->kind == STMT_LABEL;
}

const Ranges *ranges_find(Arena *arena, const KernelTree *tree) {
    Ranges *ranges = ARENA_NEW(arena, Ranges);
    *ranges = (Ranges){.arena = arena, .warp_size = tree->warp_size, .grew = true};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        walk_escapes((*function)->body, note_escape, ranges);
        walk_stmts((*function)->body, note_direction, ranges);
    }
    FOR_EACH (kernel, tree->kernels)
        FOR_EACH (parameter, (*kernel)->parameters)
            cell_of(ranges, *parameter)->overall = range_of_type((*parameter)->type);
    // The round after the last trusts no overall range, so it needs no other.
    while (ranges->grew && ranges->round++ <= MOST_ROUNDS) {
        ranges->grew = false;
        for (size_t i = functions.count; i-- > 0;) {
            ranges->function = functions.items[i];
            follow_if(ranges, NULL, true, functions.items[i]->body);
        }
    }
    return ranges;
}
