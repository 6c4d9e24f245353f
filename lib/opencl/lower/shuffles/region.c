// Decides what a region may hold, and finds how its values flow.
#include "opencl/lower/shuffles/region.h"

#include "support/text.h"

enum { MOST_PLACES = 64, FEWEST_SHUFFLES = 3, DEEPEST_CALL = 8 };

typedef uint64_t PlaceSet;

bool expr_is_exchange(const Expr *expr, void *unused) {
    (void)unused;
    return expr_is_builtin(expr, BUILTIN_WARP_EXCHANGE);
}

static bool is_number(const Type *type) {
    return type_is_integer(type) || type_is_float(type);
}

static bool is_coordinate(const Expr *expr) {
    return expr_is_builtin(expr->kind == EXPR_CAST ? operand(expr, 0) : expr, BUILTIN_THREAD_INDEX);
}

static bool is_own(const Expr *expr) {
    while (expr->kind == EXPR_MEMBER && !operand(expr, 0)->type->record->is_union)
        expr = operand(expr, 0);
    return expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_AUTOMATIC;
}

static bool is_place(const Expr *expr) {
    return is_coordinate(expr) || (is_number(expr->type) && expr_is_lvalue(expr));
}

static bool is_indirect(const Expr *place) {
    return !is_coordinate(place) && !is_own(place);
}

typedef struct {
    unsigned calls; // how deep: a callee may not shuffle, loop, or ask where it is
    bool in_loop;
    bool may_shuffle;
} Setting;

static bool admits_stmt(const Stmt *stmt, Setting setting);

// Lanes that take no part compute on zeros, so nothing may trap.
static bool may_trap(const Expr *expr) {
    bool divides = (expr->kind == EXPR_BINARY || expr->kind == EXPR_UPDATE) &&
                   (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER);
    if (!divides || !type_is_integer(operand(expr, 1)->type))
        return false;
    const Expr *divisor = operand(expr, 1);
    while (divisor->kind == EXPR_CAST && type_size(divisor->type) >= sizeof(int32_t))
        divisor = operand(divisor, 0);
    return divisor->kind != EXPR_INTEGER || (int32_t)divisor->integer <= 0;
}

static bool admits_operation(const Expr *expr, Setting setting) {
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
    case EXPR_CONDITIONAL:
    case EXPR_CAST:
        return !may_trap(expr);
    case EXPR_CALL:
        return setting.calls < DEEPEST_CALL && expr->function->body &&
               admits_stmt(expr->function->body, (Setting){.calls = setting.calls + 1});
    case EXPR_BUILTIN:
        if (expr_is_exchange(expr, NULL))
            return setting.may_shuffle && !expr_has_effects(operand(expr, 0));
        if (expr_is_builtin(expr, BUILTIN_LANE_ID))
            return setting.calls == 0;
        return builtin_is_pure(expr) && !text_ends_with(expr->text, "global_id");
    default:
        return false;
    }
}

static bool admits_expr(const Expr *expr, Setting setting) {
    if (!expr)
        return true;
    if (is_place(expr))
        return !expr_has_effects(expr) && (setting.calls == 0 || is_own(expr));
    if (!is_number(expr->type) || !admits_operation(expr, setting))
        return false;
    bool sequences =
        expr->kind == EXPR_CONDITIONAL ||
        (expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_COMMA));
    setting.may_shuffle &= !sequences;
    FOR_EACH (child, expr->operands)
        if (!admits_expr(*child, setting))
            return false;
    return true;
}

static bool is_other_store(const Expr *expr, void *root) {
    return expr != root && expr_is_store(expr);
}

static bool admits_stmt(const Stmt *stmt, Setting setting) {
    if (!stmt)
        return true;
    Setting simple = setting;
    switch (stmt->kind) {
    case STMT_DECLARE:
    case STMT_EXPR:
        // A statement's shuffles are done before the rest of it.
        simple.may_shuffle =
            setting.calls == 0 && stmt->expr && !expr_any(stmt->expr, is_other_store, stmt->expr);
        return (stmt->kind == STMT_EXPR ||
                (is_number(stmt->variable->type) && !stmt->variable->is_volatile)) &&
               admits_expr(stmt->expr, simple);
    case STMT_BLOCK:
        FOR_EACH (child, stmt->children)
            if (!admits_stmt(*child, setting))
                return false;
        return true;
    case STMT_IF:
        return admits_expr(stmt->expr, setting) && admits_stmt(stmt->body, setting) &&
               admits_stmt(stmt->otherwise, setting);
    case STMT_LOOP:
        simple.in_loop = true;
        return setting.calls == 0 && admits_stmt(stmt->init, setting) && admits_expr(stmt->expr, setting) &&
               admits_expr(stmt->step, setting) && admits_stmt(stmt->body, simple);
    case STMT_BREAK:
    case STMT_CONTINUE:
        return setting.in_loop;
    case STMT_RETURN:
        return setting.calls > 0 && admits_expr(stmt->expr, setting);
    default:
        return false;
    }
}

bool region_admits(const Stmt *stmt) {
    return admits_stmt(stmt, (Setting){0});
}

static bool same_expr(const Expr *a, const Expr *b) {
    if (a->kind != b->kind || a->op != b->op || a->integer != b->integer || a->real != b->real ||
        a->variable != b->variable || a->field != b->field || a->operands.count != b->operands.count ||
        !type_equal(a->type, b->type) || (a->kind == EXPR_BUILTIN && !text_equal(a->text, b->text)))
        return false;
    for (size_t i = 0; i < a->operands.count; i++)
        if (!same_expr(operand(a, i), operand(b, i)))
            return false;
    return true;
}

static size_t index_of(const Region *region, const Expr *expr) {
    size_t index = 0;
    while (index < region->places.count && !same_expr(region->places.items[index]->lvalue, expr))
        index++;
    return index;
}

Place *region_place(const Region *region, const Expr *expr) {
    size_t index = index_of(region, expr);
    return index < region->places.count ? region->places.items[index] : NULL;
}

// Adds the place if it is new. Returns the set that holds it alone.
static PlaceSet meet(Region *region, const Expr *expr, Place **place) {
    size_t index = index_of(region, expr);
    if (index == region->places.count) {
        Place *added = ARENA_ARRAY(region->arena, Place, 1);
        added->lvalue = expr_clone(region->arena, expr);
        VECTOR_PUSH(region->arena, &region->places, added);
    }
    *place = region->places.items[index];
    return index < MOST_PLACES ? (PlaceSet)1 << index : 0;
}

// Each takes and returns the places that have surely been given a value. Any other that is read comes in.
static PlaceSet trace_expr(Region *region, const Expr *expr, PlaceSet given) {
    Place *place = NULL;
    if (!expr)
        return given;
    if (is_place(expr)) {
        bool is_given = meet(region, expr, &place) & given;
        place->comes_in |= !is_given;
        return given;
    }
    for (size_t i = expr->kind == EXPR_ASSIGN || expr_is_exchange(expr, NULL); i < expr->operands.count; i++)
        trace_expr(region, operand(expr, i), given);
    if (expr_is_store(expr)) {
        given |= meet(region, operand(expr, 0), &place);
        place->is_written = true;
    }
    return given;
}

static PlaceSet trace_stmt(Region *region, const Stmt *stmt, PlaceSet given) {
    if (!stmt)
        return given;
    given = trace_stmt(region, stmt->init, given);
    if (!stmt->tests_last)
        given = trace_expr(region, stmt->expr, given);
    if (stmt->kind == STMT_DECLARE) {
        Place *place = NULL;
        given |= meet(region, expr_variable(region->arena, stmt->variable), &place);
        place->is_declared = place->is_written = true;
    }
    FOR_EACH (child, stmt->children)
        given = trace_stmt(region, *child, given);
    PlaceSet after_body = trace_stmt(region, stmt->body, given);
    if (stmt->kind != STMT_LOOP)
        return after_body & trace_stmt(region, stmt->otherwise, given);
    trace_expr(region, stmt->tests_last ? stmt->expr : stmt->step,
               stmt_holds(stmt->body, STMT_CONTINUE) ? given : after_body);
    return given;
}

typedef struct {
    const Variable *variable;
    size_t count;
} Uses;

static void count_use(Expr *expr, void *data) {
    Uses *uses = data;
    uses->count += expr->kind == EXPR_VARIABLE && expr->variable == uses->variable;
}

static bool is_used_outside(const Region *region, Function *function, const Place *place) {
    if (place->lvalue->kind != EXPR_VARIABLE || is_indirect(place->lvalue))
        return true;
    Uses all = {place->lvalue->variable, 0};
    Uses inside = all;
    walk_exprs(function->body, count_use, &all);
    FOR_EACH (stmt, region->statements)
        walk_exprs(*stmt, count_use, &inside);
    return all.count > inside.count;
}

typedef struct {
    const Region *region;
    const Place *place;
    bool found;
} Search;

static bool is_the_place(const Expr *expr, void *data) {
    return same_expr(expr, ((const Search *)data)->place->lvalue);
}

static bool shuffles_the_place(const Expr *expr, void *data) {
    return expr_is_exchange(expr, NULL) && expr_any(operand(expr, 1), is_the_place, data);
}

// Whether part of an address may be different within the region.
static bool is_unsettled(const Expr *expr, void *data) {
    const Search *search = data;
    const Place *place = region_place(search->region, expr);
    return place && place != search->place && place->is_written;
}

static void note_escape(Expr *lvalue, void *data) {
    Search *search = data;
    FOR_EACH (place, search->region->places)
        search->found |=
            *place != search->place && expr_root_variable((*place)->lvalue) == expr_root_variable(lvalue);
}

static bool is_surely_shuffled(const Stmt *stmt, Search *search) {
    if (stmt->kind == STMT_EXPR || stmt->kind == STMT_DECLARE)
        return stmt_any(stmt, shuffles_the_place, search);
    FOR_EACH (child, stmt->children)
        if (is_surely_shuffled(*child, search))
            return true;
    return stmt->kind == STMT_LOOP && is_surely_shuffled(stmt->body, search);
}

// It is read before the region and written after, so the region must do so anyway, and reach it no other way.
static bool can_carry_indirect(const Region *region, Function *function, const Place *place) {
    Search search = {region, place, false};
    FOR_EACH (other, region->places)
        search.found |= *other != place && is_indirect((*other)->lvalue);
    walk_escapes(function->body, note_escape, &search);
    if (search.found || expr_any(place->lvalue, is_unsettled, &search))
        return false;
    FOR_EACH (stmt, region->statements)
        if (is_surely_shuffled(*stmt, &search))
            return true;
    return false;
}

static bool is_varying_leaf(const Expr *expr, void *region) {
    const Place *place = region_place(region, expr);
    return (place && place->is_varying) || expr_is_exchange(expr, NULL) ||
           expr_is_builtin(expr, BUILTIN_LANE_ID);
}

bool region_varies(const Region *region, const Expr *expr) {
    return expr && expr_any(expr, is_varying_leaf, (void *)region);
}

bool region_is_per_lane(const Region *region, const Stmt *stmt) {
    if (stmt->kind == STMT_DECLARE && region_varies(region, expr_variable(region->arena, stmt->variable)))
        return true;
    return region_varies(region, stmt->expr) || region_varies(region, stmt->step);
}

typedef struct {
    Region *region;
    bool has_changed, is_irregular;
    size_t shuffles;
} Spread;

static void make_varying(Spread *spread, const Expr *lvalue) {
    Place *place = region_place(spread->region, lvalue);
    spread->has_changed |= place && !place->is_varying;
    if (place)
        place->is_varying = true;
}

static void vary_stored(Expr *expr, void *spread) {
    if (expr_is_store(expr))
        make_varying(spread, operand(expr, 0));
}

static void vary_declared(Stmt *stmt, void *data) {
    Spread *spread = data;
    if (stmt->kind == STMT_DECLARE)
        make_varying(spread, expr_variable(spread->region->arena, stmt->variable));
    spread->is_irregular |= stmt->kind == STMT_LOOP || stmt_is_jump(stmt);
}

static void spread_variation(Stmt *stmt, void *data) {
    Spread *spread = data;
    if (stmt->kind == STMT_LOOP && stmt_any(stmt->body, expr_is_exchange, NULL))
        spread->shuffles += FEWEST_SHUFFLES;
    if (!region_is_per_lane(spread->region, stmt))
        return;
    walk_exprs(stmt, vary_stored, spread);
    walk_stmts(stmt, vary_declared, spread);
    if (stmt_any(stmt, expr_is_exchange, NULL)) {
        spread->shuffles++;
        spread->is_irregular |= stmt->kind == STMT_IF;
    }
}

static unsigned rounded_up(unsigned bytes, unsigned unit) {
    return (bytes + unit - 1) / unit * unit;
}

bool region_analyze(Region *region, Function *function) {
    PlaceSet given = 0;
    FOR_EACH (stmt, region->statements)
        given = trace_stmt(region, *stmt, given);
    if (region->places.count > MOST_PLACES)
        return false;
    unsigned bytes = 0;
    for (size_t i = 0; i < region->places.count; i++) {
        Place *place = region->places.items[i];
        if (is_indirect(place->lvalue) && !can_carry_indirect(region, function, place))
            return false;
        // What comes in goes out again, for a loop around the region.
        place->goes_out = place->is_written && (place->comes_in || is_used_outside(region, function, place));
        place->comes_in |= place->goes_out && !(given >> i & 1) && !place->is_declared;
        place->is_varying = place->comes_in || place->goes_out;
        if (place->is_varying) {
            unsigned size = (unsigned)type_size(place->lvalue->type);
            place->offset = rounded_up(bytes, size);
            bytes = place->offset + size;
        }
    }
    region->column_bytes = rounded_up(bytes, sizeof(uint64_t));
    Spread spread;
    do {
        spread = (Spread){.region = region};
        FOR_EACH (stmt, region->statements)
            walk_stmts(*stmt, spread_variation, &spread);
    } while (spread.has_changed);
    return !spread.is_irregular && spread.shuffles >= FEWEST_SHUFFLES && bytes <= REGION_COLUMN_BYTES;
}
