// Chooses the kernels that get the stepped form: those whose threads spin, or may meet from different places.
// Where they cannot if each warp takes a branch as one, that is checked when the kernel runs.
// Needs: waits isolated. Leaves: no yield, and no meeting from different places.
#include "kernel/analysis/meetings.h"
#include "opencl/passes.h"
#include "opencl/warps/warps.h"

#include <cu2port/abi.h>

typedef struct {
    Map seen; // variants
    Arena *arena;
    const Expr *yield;
    bool has_lockstep;
    const Variant *variant;
} Survey;

static void survey_variant(Survey *survey, const Variant *variant);

static void survey_stmt(Stmt *stmt, void *data) {
    Survey *survey = data;
    const Expr *call = stmt->expr;
    if (call && expr_is_builtin(call, BUILTIN_YIELD))
        survey->yield = survey->yield ? survey->yield : call;
    else if (call && call->kind == EXPR_BUILTIN && builtin_operation(call->builtin)->waiters == WAITS_WARP)
        survey->has_lockstep |= !(variant_facts(survey->variant, stmt)->mask & MAY_BE_NONZERO);
    else if (call && call->kind == EXPR_CALL)
        survey_variant(survey, map_get_pointer(&survey->variant->callees, call));
}

static void survey_variant(Survey *survey, const Variant *variant) {
    if (map_get_pointer(&survey->seen, variant))
        return;
    map_put_pointer(survey->arena, &survey->seen, variant, variant);
    const Variant *caller = survey->variant;
    survey->variant = variant;
    walk_stmts(variant->function->body, survey_stmt, survey);
    survey->variant = caller;
}

static void note_stepping(Diagnostics *diags, const Function *kernel, Location location, const char *reason) {
    Diagnostic *note = diag_note(diags, RULE_STEPPED_KERNEL, location.path ? location : kernel->location,
                                 "%s, so the threads of '%s' take turns on devices other than NVIDIA's",
                                 reason, kernel->facts->written_name);
    diag_advise(diags, note,
                "it runs faster if threads wait only at barriers and warp operations that all reach");
}

// Returns whether it did.
static bool step_if_needed(Stepper *stepper, Meetings *meetings, Function *kernel, bool may_assume,
                           Diagnostics *diags) {
    if (!stmt_holds_wait(&stepper->waits, kernel->body))
        return false;
    Survey survey = {.arena = stepper->tree->arena};
    survey_variant(&survey, uniformity_of_kernel(meetings->uniformity, kernel));
    Meeting meeting = meetings_find(meetings, kernel);
    if (survey.yield)
        note_stepping(diags, kernel, survey.yield->location, "this loop may wait for another thread");
    else if (meeting.wait || (meeting.assumes && !may_assume))
        note_stepping(diags, kernel, meeting.wait ? meeting.wait->location : kernel->location,
                      "threads may meet here from different branches");
    else if (!stepper->tree->steps_all)
        return false;
    step_kernel(stepper, kernel, survey.has_lockstep);
    return true;
}

static void check_agreement(const KernelTree *tree, Stmt *branch) {
    Arena *arena = tree->arena;
    const Type *truth = type_scalar(TYPE_BOOL);
    if (!expr_is_builtin(branch->expr, BUILTIN_WARP_AGREED))
        branch->expr = expr_operation(arena, BUILTIN_WARP_AGREED, truth,
                                      EXPRS(arena, expr_variable(arena, tree->context),
                                            expr_int(arena, CU2PORT_FAULT_DIVIDED_WARP),
                                            expr_cast(arena, truth, branch->expr)));
}

void step_kernels(KernelTree *tree, Diagnostics *diags) {
    Uniformity uniformity = {.waits = {.arena = tree->arena}, .warp_size = tree->warp_size};
    Meetings meetings = {.uniformity = &uniformity};
    Stepper stepper = {.tree = tree, .waits = {.arena = tree->arena}};
    FOR_EACH (kernel, tree->kernels)
        if (stmt_holds_wait(&stepper.waits, (*kernel)->body))
            meetings_find(&meetings, *kernel);
    // Kernels share functions, so a check must hold for all of them.
    bool may_assume = true;
    FOR_EACH (branch, meetings.assumed)
        may_assume &= !map_get_pointer(&meetings.divided, *branch);
    KernelTree unstepped = {.arena = tree->arena};
    FOR_EACH (kernel, tree->kernels)
        if (!step_if_needed(&stepper, &meetings, *kernel, may_assume, diags))
            VECTOR_PUSH(tree->arena, &unstepped.kernels, *kernel);
    if (!may_assume || !meetings.assumed.count)
        return;
    FOR_EACH (branch, meetings.assumed)
        check_agreement(tree, *branch);
    isolate_waits(&unstepped, diags);
}
