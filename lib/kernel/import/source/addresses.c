// Follows an object's address through a function. One that is only used to reach the object cannot tell it
// from a copy, so the importer may move the object or make it again.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

typedef enum { UNRELATED, LIES_IN, POINTS_INTO } Relation;

enum { FATE_KNOWN = 1, FATE_KEPT = 2, FATE_RETURNED = 4 };

typedef struct {
    SourceImporter *importer;
    const Variable *object; // or NULL
    Map pointers;           // the variables that may point into it
    unsigned fate;
} Tracer;

static unsigned parameter_fate(SourceImporter *importer, Function *function, size_t index);

static Relation kept(Tracer *tracer) {
    tracer->fate |= FATE_KEPT;
    return UNRELATED;
}

static Relation stored_in(Tracer *tracer, Variable *variable) {
    if (!variable || variable->storage != STORAGE_AUTOMATIC)
        return kept(tracer);
    map_put_pointer(tracer->importer->arena, &tracer->pointers, variable, variable);
    return POINTS_INTO;
}

// What an expression is to the object, given that the operand points into it.
static Relation given_address(Tracer *tracer, const Expr *expr, size_t index) {
    switch (expr->kind) {
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
        return LIES_IN;
    case EXPR_CALL: {
        unsigned fate = parameter_fate(tracer->importer, expr->function, index);
        tracer->fate |= fate & FATE_KEPT;
        return fate & FATE_RETURNED ? POINTS_INTO : UNRELATED;
    }
    case EXPR_ASSIGN:
        return index ? stored_in(tracer, operand(expr, 0)->variable) : UNRELATED;
    case EXPR_BUILTIN:
        return UNRELATED;
    case EXPR_ADDRESS:
        return kept(tracer);
    default:
        if (expr->type->kind == TYPE_VOID || (expr->kind == EXPR_BINARY && expr->op == OP_COMMA && !index))
            return UNRELATED;
        return expr->type->kind == TYPE_POINTER ? POINTS_INTO : kept(tracer);
    }
}

static Relation trace(Tracer *tracer, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE && expr->variable == tracer->object)
        return LIES_IN;
    if (expr->kind == EXPR_VARIABLE)
        return map_get_pointer(&tracer->pointers, expr->variable) ? POINTS_INTO : UNRELATED;
    Relation whole = UNRELATED;
    for (size_t i = 0; i < expr->operands.count; i++) {
        Relation part = trace(tracer, operand(expr, i));
        if (part == POINTS_INTO)
            part = given_address(tracer, expr, i);
        else if (part == LIES_IN && (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY))
            part = POINTS_INTO;
        else if (expr->kind != EXPR_MEMBER)
            part = UNRELATED;
        whole = part > whole ? part : whole;
    }
    return whole;
}

static void trace_stmt(Stmt *stmt, void *data) {
    Tracer *tracer = data;
    if (stmt->step)
        trace(tracer, stmt->step);
    if (!stmt->expr || trace(tracer, stmt->expr) != POINTS_INTO)
        return;
    if (stmt->kind == STMT_DECLARE)
        stored_in(tracer, stmt->variable);
    tracer->fate |= stmt->kind == STMT_RETURN ? FATE_RETURNED : 0;
}

static unsigned fate_in(Tracer *tracer, const Function *function) {
    size_t known = 0;
    do {
        known = tracer->pointers.count;
        walk_stmts(function->body, trace_stmt, tracer);
    } while (tracer->pointers.count > known);
    return tracer->fate;
}

static unsigned parameter_fate(SourceImporter *importer, Function *function, size_t index) {
    Variable *parameter = function->parameters.items[index];
    unsigned *fate = map_get_pointer(&importer->fates, parameter);
    if (fate || !is_imported(importer, function))
        return fate && *fate ? *fate : FATE_KEPT; // which is all that can be said inside a recursion
    fate = ARENA_NEW(importer->arena, unsigned);
    map_put_pointer(importer->arena, &importer->fates, parameter, fate);
    Tracer tracer = {.importer = importer};
    stored_in(&tracer, parameter);
    *fate = FATE_KNOWN | fate_in(&tracer, function);
    return *fate;
}

bool is_address_kept(SourceImporter *importer, const Variable *object) {
    return fate_in(&(Tracer){.importer = importer, .object = object}, importer->frame->function);
}

bool keeps_own_address(SourceImporter *importer, Function *constructor) {
    return parameter_fate(importer, constructor, 0) & FATE_KEPT;
}

typedef struct {
    Arena *arena;
    const Variable *constant;
    Variable *copy;
} Copier;

static void copy_constant(Expr *expr, void *data) {
    const Copier *copier = data;
    Arena *arena = copier->arena;
    if (expr->kind != EXPR_ADDRESS || operand(expr, 0)->variable != copier->constant)
        return;
    Expr *value = expr_clone(arena, copier->constant->initializer);
    value->name = copier->constant->name;
    Expr *address = expr_convert(arena, expr->type, expr_address(arena, expr_variable(arena, copier->copy)));
    *expr =
        *expr_binary(arena, OP_COMMA, expr_assign(arena, expr_variable(arena, copier->copy), value), address);
}

void copy_borrowed_constants(SourceImporter *importer) {
    Function *function = importer->frame->function;
    FOR_EACH (constant, importer->frame->constants) {
        if (is_address_kept(importer, *constant))
            continue;
        Variable *copy = function_add_local(importer->arena, function, TEMPORARY, (*constant)->type);
        walk_exprs(function->body, copy_constant, &(Copier){importer->arena, *constant, copy});
    }
}
