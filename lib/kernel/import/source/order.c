// C++17 orders the operands of assignments, subscripts, shifts and calls of members, where C does not. An
// operand that comes first is evaluated into a temporary wherever the order could show.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"
#include "support/text.h"

// What is written beyond the function's own variables.
typedef enum { WRITES_NOTHING, WRITES_THROUGH_PARAMETERS, WRITES_ANYWHERE } Reach;

typedef struct {
    SourceImporter *importer;
    const Function *function;
    Variables used, written;
    bool uses_memory;
    bool is_partial; // it leaves out a function of a recursion that is still being read
    Reach reach;
} Effects;

static void note_value(Effects *effects, const Expr *expr);

static bool is_parameter(const Function *function, const Variable *variable) {
    FOR_EACH (parameter, function->parameters)
        if (*parameter == variable)
            return true;
    return false;
}

static void extend_reach(Effects *effects, Reach reach) {
    effects->uses_memory = true;
    effects->reach = reach > effects->reach ? reach : effects->reach;
}

static void note_access(Effects *effects, const Expr *lvalue, bool writes);

static void note_access_through(Effects *effects, const Expr *pointer, bool writes) {
    while (pointer->kind == EXPR_BINARY && pointer->op == OP_COMMA)
        pointer = operand(pointer, 1);
    if (pointer->kind == EXPR_ADDRESS || pointer->kind == EXPR_DECAY)
        note_access(effects, operand(pointer, 0), writes);
    else if (writes)
        extend_reach(effects, is_parameter(effects->function, pointer->variable) ? WRITES_THROUGH_PARAMETERS
                                                                                 : WRITES_ANYWHERE);
    else
        extend_reach(effects, WRITES_NOTHING);
}

static void note_access(Effects *effects, const Expr *lvalue, bool writes) {
    Arena *arena = effects->importer->arena;
    if (lvalue->kind == EXPR_MEMBER) {
        note_access(effects, operand(lvalue, 0), writes);
    } else if (lvalue->kind == EXPR_DEREFERENCE || lvalue->kind == EXPR_INDEX) {
        note_access_through(effects, operand(lvalue, 0), writes);
    } else if (lvalue->kind == EXPR_VARIABLE && lvalue->variable->storage == STORAGE_AUTOMATIC) {
        VECTOR_PUSH(arena, &effects->used, lvalue->variable);
        if (writes)
            VECTOR_PUSH(arena, &effects->written, lvalue->variable);
    } else if (lvalue->kind == EXPR_VARIABLE && lvalue->variable->storage != STORAGE_TABLE) {
        extend_reach(effects, writes ? WRITES_ANYWHERE : WRITES_NOTHING);
    }
}

// What finding the object takes, without reading it.
static void note_place(Effects *effects, const Expr *lvalue) {
    if (!expr_is_lvalue(lvalue))
        note_value(effects, lvalue);
    else if (lvalue->kind == EXPR_MEMBER)
        note_place(effects, operand(lvalue, 0));
    else
        FOR_EACH (part, lvalue->operands)
            note_value(effects, *part);
}

static void note_stmt(Stmt *stmt, void *effects) {
    if (stmt->expr)
        note_value(effects, stmt->expr);
    if (stmt->step)
        note_value(effects, stmt->step);
}

static const Effects *effects_of_function(SourceImporter *importer, const Function *function) {
    static const Effects unknown = {.uses_memory = true, .reach = WRITES_ANYWHERE};
    static const Effects open = {.is_partial = true};
    const Effects *known = map_get_pointer(&importer->effects, function);
    if (known || !is_imported(importer, function))
        return known ? known : &unknown;
    map_put_pointer(importer->arena, &importer->effects, function, &open);
    Effects effects = {.importer = importer, .function = function};
    walk_stmts(function->body, note_stmt, &effects);
    FOR_EACH (variable, effects.written)
        if (effects.reach && (*variable)->type->kind == TYPE_POINTER && is_parameter(function, *variable))
            effects.reach = WRITES_ANYWHERE;
    known = arena_copy(importer->arena, &effects, sizeof effects);
    map_put_pointer(importer->arena, &importer->effects, function, effects.is_partial ? NULL : known);
    return known;
}

static void note_call(Effects *effects, const Expr *call) {
    const Effects *callee = effects_of_function(effects->importer, call->function);
    effects->is_partial |= callee->is_partial;
    if (callee->uses_memory)
        extend_reach(effects, callee->reach == WRITES_ANYWHERE ? WRITES_ANYWHERE : WRITES_NOTHING);
    FOR_EACH (argument, call->operands)
        if ((*argument)->type->kind == TYPE_POINTER)
            note_access_through(effects, *argument,
                                callee->reach && !((*argument)->type->qualifiers & QUALIFIER_CONST));
}

static void note_value(Effects *effects, const Expr *expr) {
    if (expr_is_lvalue(expr)) {
        note_place(effects, expr);
        note_access(effects, expr, false);
        return;
    }
    bool takes_place = expr_is_store(expr) || expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY;
    for (size_t i = 0; i < expr->operands.count; i++)
        (takes_place && i == 0 ? note_place : note_value)(effects, operand(expr, i));
    if (expr_is_store(expr))
        note_access(effects, operand(expr, 0), true);
    else if (expr->kind == EXPR_CALL)
        note_call(effects, expr);
    else if (expr->kind == EXPR_BUILTIN && !builtin_is_pure(expr))
        extend_reach(effects, WRITES_ANYWHERE);
}

bool changes_anything(SourceImporter *importer, const Expr *expr) {
    Effects effects = {.importer = importer, .function = importer->frame->function};
    note_value(&effects, expr);
    FOR_EACH (variable, effects.written)
        if (!text_equal((*variable)->name, TEMPORARY))
            return true;
    return effects.reach;
}

bool writes_elsewhere(SourceImporter *importer, bool but_through_parameters) {
    Effects effects = {.importer = importer, .function = importer->frame->function};
    walk_stmts(effects.function->body, note_stmt, &effects);
    FOR_EACH (variable, effects.written)
        if ((*variable)->type->kind == TYPE_POINTER && is_parameter(effects.function, *variable))
            return true;
    return effects.is_partial ||
           effects.reach > (but_through_parameters ? WRITES_THROUGH_PARAMETERS : WRITES_NOTHING);
}

typedef struct {
    SourceImporter *importer;
    Map escaped;
    Variables added;
} Orderer;

static void note_escape(Expr *lvalue, void *data) {
    Orderer *orderer = data;
    Variable *variable = expr_root_variable(lvalue);
    if (variable && !text_equal(variable->name, TEMPORARY)) // which only its own operand can reach
        map_put_pointer(orderer->importer->arena, &orderer->escaped, variable, variable);
}

static bool disturbs(const Orderer *orderer, const Effects *writer, const Effects *other) {
    if (writer->reach && other->uses_memory)
        return true;
    FOR_EACH (used, other->used)
        if (writer->reach && map_get_pointer(&orderer->escaped, *used))
            return true;
    FOR_EACH (written, writer->written) {
        if (other->uses_memory && map_get_pointer(&orderer->escaped, *written))
            return true;
        FOR_EACH (used, other->used)
            if (*used == *written)
                return true;
    }
    return false;
}

static bool order_shows(const Orderer *orderer, const Expr *expr, size_t first) {
    bool has_effects = false;
    FOR_EACH (part, expr->operands)
        has_effects = has_effects || expr_has_effects(*part);
    if (!has_effects)
        return false;
    Effects early = {.importer = orderer->importer, .function = orderer->importer->frame->function};
    Effects late = early;
    for (size_t i = 0; i < expr->operands.count; i++)
        (expr->kind == EXPR_ASSIGN && i == 0 ? note_place : note_value)(i == first ? &early : &late,
                                                                        operand(expr, i));
    return disturbs(orderer, &early, &late) || disturbs(orderer, &late, &early);
}

static const size_t *operand_that_leads(const SourceImporter *importer, const Expr *expr) {
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE)
        return &RIGHT_FIRST;
    if (expr->kind == EXPR_INDEX ||
        (expr->kind == EXPR_BINARY && (expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT)))
        return &LEFT_FIRST;
    return expr->kind == EXPR_CALL ? map_get_pointer(&importer->leads, expr) : NULL;
}

static void order_expr(Expr *expr, void *data) {
    Orderer *orderer = data;
    Arena *arena = orderer->importer->arena;
    const size_t *first = operand_that_leads(orderer->importer, expr);
    if (!first || !order_shows(orderer, expr, *first))
        return;
    Expr **value = &expr->operands.items[*first];
    Variable *kept = variable_new(arena, "first", (*value)->type);
    VECTOR_PUSH(arena, &orderer->added, kept);
    Expr *keeping = expr_assign(arena, expr_variable(arena, kept), *value);
    *value = expr_variable(arena, kept);
    Expr *rest = expr_detach(arena, expr);
    *expr = expr->kind == EXPR_INDEX
                ? *expr_dereference(arena, expr_binary(arena, OP_COMMA, keeping, expr_address(arena, rest)))
                : *expr_binary(arena, OP_COMMA, keeping, rest);
}

void order_operands(SourceImporter *importer) {
    Orderer orderer = {.importer = importer};
    Stmt *body = importer->frame->function->body;
    walk_escapes(body, note_escape, &orderer);
    walk_exprs(body, order_expr, &orderer);
    FOR_EACH (variable, orderer.added)
        block_prepend(importer->arena, body, stmt_declare(importer->arena, *variable, NULL));
}
