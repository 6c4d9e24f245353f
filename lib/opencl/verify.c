#include "opencl/verify.h"

#include "kernel/analysis/uniformity.h"
#include "kernel/tree/query.h"
#include "kernel/tree/type.h"
#include "kernel/tree/walk.h"

typedef struct {
    Arena *arena;
    unsigned invariants;
    uint8_t round;
    const Function *function;
    Map finished; // functions
    Map visible, labels;
    Uniformity uniformity;
    const Variant *variant;
    Map uniform; // variants that were checked
    const char *fault;
} Verifier;

static void require(Verifier *verifier, bool holds, const char *fault) {
    if (!holds && !verifier->fault)
        verifier->fault = fault;
}

static void check_call(Verifier *verifier, const Expr *call) {
    const Function *callee = call->function;
    require(verifier, call->operands.count == callee->parameters.count,
            "a call has the wrong number of arguments");
    for (size_t i = 0; i < call->operands.count && i < callee->parameters.count; i++)
        require(verifier, type_equal(operand(call, i)->type, callee->parameters.items[i]->type),
                "an argument has the wrong type");
    if (verifier->invariants & HOLDS_NO_RECURSION)
        require(verifier, map_get_pointer(&verifier->finished, callee), "a call is recursive");
}

static void check_variable(Verifier *verifier, const Expr *use) {
    Storage storage = use->variable->storage;
    require(verifier, type_equal(use->type, use->variable->type), "a variable is used with another type");
    if (storage == STORAGE_AUTOMATIC ||
        (storage != STORAGE_TABLE && (verifier->invariants & HOLDS_ALL_DECLARED)))
        require(verifier, map_get_pointer(&verifier->visible, use->variable),
                "a variable is used outside its scope");
}

static void check_binary(Verifier *verifier, const Expr *expr) {
    const Type *left = operand(expr, 0)->type;
    const Type *right = operand(expr, 1)->type;
    bool is_shift = expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT;
    if (expr->op < OP_AND && !is_shift && left->kind != TYPE_POINTER)
        require(verifier, type_equal(left, right), "the operands of an operator differ in type");
    if (expr->op < OP_AND && left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        require(verifier, left->space == right->space, "pointers to different spaces meet");
}

static void check_expr(Expr *expr, void *data) {
    Verifier *verifier = data;
    require(verifier, expr->verified_in != verifier->round, "an expression is in two places");
    expr->verified_in = verifier->round;
    if (expr->type->kind == TYPE_POINTER && (verifier->invariants & HOLDS_SPACES_KNOWN))
        require(verifier, expr->type->space != SPACE_UNKNOWN, "a pointer has no address space");
    if (verifier->invariants & HOLDS_NO_GENERIC_POINTERS)
        require(verifier, expr->type->space != SPACE_GENERIC, "a generic pointer is left");
    if (verifier->invariants & HOLDS_NO_YIELDS)
        require(verifier, !expr_is_builtin(expr, BUILTIN_YIELD), "a spin is not stepped");
    if (expr_is_store(expr) || expr->kind == EXPR_ADDRESS)
        require(verifier, expr_is_lvalue(operand(expr, 0)), "an lvalue is needed");
    if (expr->kind == EXPR_ASSIGN)
        require(verifier, type_equal(operand(expr, 0)->type, operand(expr, 1)->type),
                "an assignment changes type");
    else if (expr->kind == EXPR_CALL)
        check_call(verifier, expr);
    else if (expr->kind == EXPR_VARIABLE)
        check_variable(verifier, expr);
    else if (expr->kind == EXPR_BINARY)
        check_binary(verifier, expr);
}

static void end_scope(Verifier *verifier, const Stmt *block) {
    if (block)
        FOR_EACH (child, block->children)
            if ((*child)->kind == STMT_DECLARE)
                map_put_pointer(verifier->arena, &verifier->visible, (*child)->variable, NULL);
}

static void check_isolation(Verifier *verifier, const Stmt *stmt) {
    Waits *waits = &verifier->uniformity.waits;
    const Expr *call = stmt_wait_call(waits, stmt);
    bool is_mixed = (!call && expr_any(stmt->expr, expr_waits, waits)) ||
                    expr_any(stmt->step, expr_waits, waits) ||
                    stmt_holds_wait(waits, stmt->kind == STMT_SWITCH ? stmt->body : stmt->init);
    if (call)
        FOR_EACH (argument, call->operands)
            is_mixed |= expr_any(*argument, expr_waits, waits);
    require(verifier, !is_mixed, "a wait is part of another statement");
}

static void check_variant(Verifier *verifier, const Variant *variant);

static void check_arrival(Stmt *stmt, void *data) {
    Verifier *verifier = data;
    const Facts *facts = variant_facts(verifier->variant, stmt);
    Waits *waits = &verifier->uniformity.waits;
    if (!expr_any(stmt->expr, expr_waits, waits))
        return;
    require(verifier, !facts->is_divergent && !facts->is_flattened, "some threads miss a wait");
    if (stmt->expr->kind == EXPR_CALL)
        check_variant(verifier, map_get_pointer(&verifier->variant->callees, stmt->expr));
}

static void check_variant(Verifier *verifier, const Variant *variant) {
    if (map_get_pointer(&verifier->uniform, variant))
        return;
    map_put_pointer(verifier->arena, &verifier->uniform, variant, variant);
    const Variant *caller = verifier->variant;
    verifier->variant = variant;
    walk_stmts(variant->function->body, check_arrival, verifier);
    verifier->variant = caller;
}

static void check_stmt(Verifier *verifier, const Stmt *stmt) {
    if (!stmt)
        return;
    if (verifier->invariants & HOLDS_WAITS_ISOLATED)
        check_isolation(verifier, stmt);
    if (stmt->kind == STMT_DECLARE)
        map_put_pointer(verifier->arena, &verifier->visible, stmt->variable, stmt);
    if (stmt->init)
        FOR_EACH (clause, stmt->init->children)
            check_stmt(verifier, *clause);
    walk_expr(stmt->expr, check_expr, verifier);
    walk_expr(stmt->step, check_expr, verifier);
    check_stmt(verifier, stmt->body);
    check_stmt(verifier, stmt->otherwise);
    FOR_EACH (child, stmt->children)
        check_stmt(verifier, *child);
    end_scope(verifier, stmt->init);
    end_scope(verifier, stmt);
    if (stmt->kind == STMT_GOTO)
        require(verifier, map_get_pointer(&verifier->labels, stmt->label), "a goto has no label");
    if (stmt->kind == STMT_RETURN && stmt->expr)
        require(verifier, type_equal(stmt->expr->type, verifier->function->result),
                "a result has the wrong type");
}

static void note_label(Stmt *stmt, void *data) {
    Verifier *verifier = data;
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(verifier->arena, &verifier->labels, stmt->label, stmt);
}

void kernel_tree_verify(KernelTree *tree, unsigned invariants, const char *pass, Diagnostics *diags) {
    Verifier verifier = {.arena = arena_new(), .invariants = invariants, .round = ++tree->verifications};
    verifier.uniformity = (Uniformity){.waits = {.arena = verifier.arena}, .warp_size = tree->warp_size};
    Functions functions = tree_functions(tree);
    FOR_EACH (entry, functions) {
        const Function *function = verifier.function = *entry;
        verifier.visible = verifier.labels = (Map){0};
        verifier.fault = NULL;
        FOR_EACH (parameter, function->parameters)
            map_put_pointer(verifier.arena, &verifier.visible, *parameter, function);
        walk_stmts(function->body, note_label, &verifier);
        check_stmt(&verifier, function->body);
        if ((invariants & HOLDS_WAITS_UNIFORM) && function->is_kernel &&
            stmt_holds_wait(&verifier.uniformity.waits, function->body))
            check_variant(&verifier, uniformity_of_kernel(&verifier.uniformity, *entry));
        map_put_pointer(verifier.arena, &verifier.finished, function, function);
        if (!verifier.fault)
            continue;
        Diagnostic *error = diag_error(diags, RULE_INTERNAL, function->location,
                                       "after the %s pass, %s in '%s'", pass, verifier.fault, function->name);
        diag_advise(diags, error, "report this with the source; --lowering ir may avoid it");
    }
    arena_free(verifier.arena);
}
