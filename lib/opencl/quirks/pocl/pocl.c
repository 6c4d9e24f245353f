// Puts the marks into the kernels that have barriers. Needs: waits uniform.
#include "opencl/quirks/pocl/pocl.h"

#include "opencl/passes.h"
#include "support/text.h"

typedef struct {
    Uniformity uniformity;
    Map visited; // variants
    const Variant *variant;
    Map marked[2]; // the copy of each function that waits, by avoids_forks
    bool avoids_forks;
} Marker;

Expr *pocl_mark(Arena *arena, const char *name, const Type *result, Exprs operands) {
    return expr_operation_named(arena, BUILTIN_QUIRK, name, result, operands);
}

bool expr_is_pocl_mark(const Expr *expr, const char *name) {
    return expr_is_builtin(expr, BUILTIN_QUIRK) && text_equal(expr->text, name);
}

static void mark_loops_of(Marker *marker, const Variant *variant);

static void mark_loops_of_callee(Expr *expr, void *data) {
    Marker *marker = data;
    if (expr->kind == EXPR_CALL)
        mark_loops_of(marker, map_get_pointer(&marker->variant->callees, expr));
}

static void mark_loops_of(Marker *marker, const Variant *variant) {
    if (!variant || variant->function->has_frame || map_get_pointer(&marker->visited, variant))
        return;
    map_put_pointer(marker->uniformity.waits.arena, &marker->visited, variant, variant);
    pocl_mark_uneven_loops(&marker->uniformity.waits, variant, variant->function->body);
    const Variant *caller = marker->variant;
    marker->variant = variant;
    walk_exprs(variant->function->body, mark_loops_of_callee, marker);
    marker->variant = caller;
}

static void join_function(Marker *marker, Function *function);

static void join_callee(Expr *call, void *data) {
    Marker *marker = data;
    Waits *waits = &marker->uniformity.waits;
    if (call->kind != EXPR_CALL || !expr_waits(call, waits))
        return;
    Map *marked = &marker->marked[marker->avoids_forks];
    Function *copy = map_get_pointer(marked, call->function);
    if (!copy) {
        map_put_pointer(waits->arena, marked, call->function,
                        copy = function_clone(waits->arena, call->function));
        join_function(marker, copy);
    }
    call->function = copy;
}

static void join_function(Marker *marker, Function *function) {
    walk_exprs(function->body, join_callee, marker);
    pocl_add_joins(&marker->uniformity.waits, function, marker->avoids_forks);
}

void mark_for_pocl(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Marker marker = {.uniformity = {.waits = {.arena = tree->arena}, .warp_size = tree->warp_size}};
    Waits *waits = &marker.uniformity.waits;
    KernelTree waiting = {.arena = tree->arena};
    FOR_EACH (kernel, tree->kernels) {
        if (!stmt_holds_wait(waits, (*kernel)->body))
            continue;
        VECTOR_PUSH(tree->arena, &waiting.kernels, *kernel);
        mark_loops_of(&marker, uniformity_of_kernel(&marker.uniformity, *kernel));
    }
    pocl_unmark_below_frames(tree);
    FOR_EACH (kernel, waiting.kernels) {
        marker.avoids_forks = pocl_has_many_forks(waits, *kernel);
        join_function(&marker, *kernel);
    }
    Functions functions = tree_functions(&waiting);
    FOR_EACH (function, functions) {
        pocl_hide_dead_ends(tree->arena, *function);
        pocl_keep_nests_rolled(waits, *function);
    }
}
