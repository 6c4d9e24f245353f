// Takes an index apart into the terms of its sum that differ between neighbouring lanes.
#include "opencl/warps/accesses.h"

// An index has few terms. The cap also ends the search where variables are defined by each other.
enum { MOST_TERMS = 8, MOST_STEPS = 400 };

typedef struct {
    const Expr *value;
    const Expr *factor; // or NULL
} Term;

typedef struct {
    const AccessFinder *finder;
    const Variable *pointer;
    Term terms[MOST_TERMS];
    unsigned count, steps;
    bool is_unknown;
} Index;

static const Expr *definition_of(Index *index, const Variable *variable) {
    index->is_unknown |= map_get_pointer(&index->finder->redefined, variable) || ++index->steps > MOST_STEPS;
    return index->is_unknown ? NULL : map_get_pointer(&index->finder->definitions, variable);
}

static bool is_lane_source(const Expr *expr, void *index) {
    if (expr->kind != EXPR_VARIABLE)
        return expr_is_axis_query(expr, BUILTIN_THREAD_INDEX, 0);
    const Expr *value = definition_of(index, expr->variable);
    return value && expr_any(value, is_lane_source, index);
}

static bool depends_on_lane(Index *index, const Expr *expr) {
    return expr_any(expr, is_lane_source, index);
}

static void add_terms(Index *index, const Expr *expr, const Expr *factor) {
    if (!depends_on_lane(index, expr) || index->is_unknown)
        return;
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CAST) {
        const Expr *value = expr->kind == EXPR_CAST ? operand(expr, 0) : definition_of(index, expr->variable);
        if (value)
            add_terms(index, value, factor);
        return;
    }
    if (expr->kind == EXPR_BINARY) {
        const Expr *left = operand(expr, 0), *right = operand(expr, 1);
        bool is_right_common = !depends_on_lane(index, right);
        if (expr->op == OP_ADD || (expr->op == OP_SUBTRACT && is_right_common)) {
            add_terms(index, left, factor);
            add_terms(index, right, factor);
            return;
        }
        if (expr->op == OP_MULTIPLY || (expr->op == OP_SHIFT_LEFT && is_right_common)) {
            add_terms(index, is_right_common ? left : right, is_right_common ? right : left);
            return;
        }
        // Neighbours share a quotient, such as the number of their warp.
        if (expr->op == OP_DIVIDE || expr->op == OP_SHIFT_RIGHT)
            return;
    }
    index->is_unknown |= index->count == MOST_TERMS;
    if (!index->is_unknown)
        index->terms[index->count++] = (Term){expr, factor};
}

static Index index_of(const AccessFinder *finder, const Expr *place) {
    Index index = {.finder = finder};
    for (; place->operands.count && place->kind != EXPR_CALL; place = operand(place, 0))
        if (place->kind == EXPR_INDEX || place->kind == EXPR_BINARY)
            add_terms(&index, operand(place, 1), NULL);
    index.pointer = place->variable;
    index.is_unknown |= place->kind != EXPR_VARIABLE;
    return index;
}

static bool terms_are_alike(const Term *a, const Term *b) {
    return expr_reads_alike(a->value, b->value) &&
           (a->factor && b->factor ? expr_reads_alike(a->factor, b->factor) : a->factor == b->factor);
}

bool indices_differ_by_lane(const AccessFinder *finder, const Access *store, const Access *load) {
    Index stored = index_of(finder, store->place), loaded = index_of(finder, load->place);
    if (stored.is_unknown || loaded.is_unknown || stored.pointer != loaded.pointer)
        return false;
    for (unsigned i = 0; i < stored.count; i++)
        for (unsigned k = 0; k < loaded.count; k++)
            if (terms_are_alike(&stored.terms[i], &loaded.terms[k]))
                return false;
    return stored.count > 0;
}
